//! The format, line by line after the header. Version 2 only adds to version 1, so one reader serves both. It skips
//! the fields that it does not know, and from version 2 on such kinds of line too.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::domain::{Atom, Relation};
use crate::propagation::{Pattern, Reason};
use crate::search::{Limit, Pass};
use crate::trace::{End, Ending, Event, Grounds, Header, Inferred, LearntClause, Visit};

/// A table of names that serves both ways.
pub(super) struct Names<T: 'static>(pub &'static str, pub &'static [(T, &'static str)]);

impl<T: Copy + PartialEq> Names<T> {
    pub fn name(&self, value: T) -> Option<Cow<'static, str>> {
        self.1.iter().find(|entry| entry.0 == value).map(|entry| entry.1.into())
    }

    pub fn value(&self, name: Option<&str>) -> Result<T, String> {
        let name = name.ok_or_else(|| missing(self.0))?;
        let found = self.1.iter().find(|entry| entry.1 == name);
        found.map(|entry| entry.0).ok_or_else(|| format!("{name:?} is no known {}", self.0))
    }
}

const PASSES: Names<Pass> = Names(
    "pass",
    &[
        (Pass::Solutions, "solutions"),
        (Pass::Smallest, "smallest"),
        (Pass::Optimum, "optimum"),
        (Pass::Common, "common"),
        (Pass::Conflict, "conflict"),
    ],
);
const CAUSES: Names<Grounds> = Names(
    "cause",
    &[
        (Grounds::Decision, "decision"),
        (Grounds::Refutation, "refutation"),
        (Grounds::Assumption, "assumption"),
        (Grounds::Objective, "objective"),
    ],
);
const ENDINGS: Names<Ending> = Names(
    "ending",
    &[
        (Ending::Answered, "answered"),
        (Ending::Exhausted, "exhausted"),
        (Ending::Stopped(Limit::Time), "time-limit"),
        (Ending::Stopped(Limit::Nodes), "node-limit"),
        (Ending::Stopped(Limit::Solutions), "solution-limit"),
        (Ending::Stopped(Limit::Gap), "gap-limit"),
        (Ending::Stopped(Limit::Cancelled), "cancelled"),
    ],
);

fn missing(field: &str) -> String {
    format!("the field {field:?} is missing")
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Pass,
    #[default]
    Node,
    Change,
    Failure,
    Solution,
    Restart,
    Cut,
    End,
    Learnt,
    Tactic,
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(remote = "Relation")]
enum WireRelation {
    #[serde(rename = "=")]
    Equal,
    #[serde(rename = "!=")]
    NotEqual,
    #[serde(rename = "<=")]
    AtMost,
    #[serde(rename = ">=")]
    AtLeast,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum WirePattern {
    Taken,
    TakenTwice,
    OnlyPlace(i64),
    NoPlace(i64),
    Confined(i64),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct WireAtom(usize, #[serde(with = "WireRelation")] Relation, i64);

impl WireAtom {
    pub fn new(atom: Atom) -> Self {
        Self(atom.var().index(), atom.relation(), atom.value())
    }

    pub fn checked(self, header: &Header) -> Result<Atom, String> {
        let Self(var, relation, value) = self;
        if var >= header.variables.len() {
            return Err(format!("it names variable {var}, and there is none"));
        }
        Ok(Atom::new(header.var(var), relation, value))
    }
}

/// Declares a struct whose fields, after the first, are left out of the JSON when they are `None`.
macro_rules! sparse_line {
    ($($field:ident: $type:ty,)*) => {
        /// Any line but the header. One flat struct reads several times faster than a tagged enum.
        #[derive(Default, Serialize, Deserialize)]

        pub(super) struct Line<'a> {
            r#type: Kind,
            $(#[serde(skip_serializing_if = "Option::is_none")] $field: Option<$type>,)*
        }
    };
}

sparse_line! {
    pass: Cow<'a, str>,
    id: u64,
    parent: u64,
    decision: WireAtom,
    refutation: bool,
    assertion: bool,
    atom: WireAtom,
    cause: Cow<'a, str>,
    rule: usize,
    partner: usize,
    clause: u64,
    reason: SmallVec<[WireAtom; 4]>,
    pattern: WirePattern,
    argument: Cow<'a, str>,
    definition: bool,
    values: Cow<'a, [i64]>,
    nodes: u64,
    failures: u64,
    solutions: u64,
    max_depth: u64,
    ending: Cow<'a, str>,
    atoms: SmallVec<[WireAtom; 4]>,
    rules: Cow<'a, [usize]>,
    clauses: Cow<'a, [u64]>,
    tactic: Cow<'a, str>,
}

impl<'a> Line<'a> {
    pub fn new(event: &'a Event) -> Self {
        let of = |r#type| Self { r#type, ..Self::default() };
        match event {
            Event::Pass(pass) => Self { pass: PASSES.name(*pass), ..of(Kind::Pass) },
            Event::Node(visit) => Self {
                id: Some(visit.id),
                parent: visit.parent,
                decision: visit.decision.map(WireAtom::new),
                refutation: visit.is_refutation.then_some(true),
                assertion: visit.is_assertion.then_some(true),
                ..of(Kind::Node)
            },
            Event::Change(change) => Self::inferred(Kind::Change, change),
            Event::Failure(failure) => Self::inferred(Kind::Failure, failure),
            Event::Solution(values) => Self { values: Some(values.into()), ..of(Kind::Solution) },
            Event::Learnt(LearntClause { atoms, rules, clauses }) => Self {
                atoms: Some(atoms.iter().copied().map(WireAtom::new).collect()),
                rules: (!rules.is_empty()).then(|| rules.into()),
                clauses: (!clauses.is_empty()).then(|| clauses.into()),
                ..of(Kind::Learnt)
            },
            Event::Tactic(tactic) => {
                Self { tactic: Some(tactic.name().into()), ..of(Kind::Tactic) }
            }
            Event::Restart => of(Kind::Restart),
            Event::Cut => of(Kind::Cut),
            Event::End(end) => Self {
                nodes: Some(end.nodes),
                failures: Some(end.failures),
                solutions: Some(end.solutions),
                max_depth: Some(end.max_depth),
                ending: ENDINGS.name(end.ending),
                ..of(Kind::End)
            },
        }
    }

    fn inferred(
        r#type: Kind,
        Inferred { atom, grounds, other_rules, reason, argument, is_definition, .. }: &'a Inferred,
    ) -> Self {
        let pattern = reason.pattern().map(|pattern| match pattern {
            Pattern::Taken => WirePattern::Taken,
            Pattern::TakenTwice => WirePattern::TakenTwice,
            Pattern::OnlyPlace(value) => WirePattern::OnlyPlace(value),
            Pattern::NoPlace(value) => WirePattern::NoPlace(value),
            Pattern::Confined(value) => WirePattern::Confined(value),
        });
        Self {
            r#type,
            atom: atom.map(WireAtom::new),
            cause: CAUSES.name(*grounds),
            rule: grounds.rules().next(),
            partner: grounds.rules().nth(1),
            rules: (!other_rules.is_empty()).then(|| other_rules.into()),
            clause: if let Grounds::Learnt(node) = *grounds { Some(node) } else { None },
            reason: (!reason.is_empty())
                .then(|| reason.iter().copied().map(WireAtom::new).collect()),
            pattern,
            argument: argument.as_deref().map(Cow::from),
            definition: is_definition.then_some(true),
            ..Self::default()
        }
    }

    /// The event, if the line is whole and names only what `header` has; `None` for an unknown kind.
    pub fn checked(self, header: &Header) -> Result<Option<Event>, String> {
        let need = |field: Option<u64>, name| field.ok_or_else(|| missing(name));
        Ok(Some(match self.r#type {
            Kind::Unknown => return Ok(None),
            Kind::Pass => Event::Pass(PASSES.value(self.pass.as_deref())?),
            Kind::Node if self.parent.is_some() != self.decision.is_some() => {
                return Err("a node has both a parent and a decision, or neither".to_owned());
            }
            Kind::Node => Event::Node(Visit {
                id: need(self.id, "id")?,
                parent: self.parent,
                decision: self.decision.map(|atom| atom.checked(header)).transpose()?,
                is_refutation: self.refutation == Some(true),
                is_assertion: self.assertion == Some(true),
            }),
            Kind::Change if self.atom.is_none() => return Err(missing("atom")),
            Kind::Change => Event::Change(self.checked_inference(header)?),
            Kind::Failure => Event::Failure(self.checked_inference(header)?),
            Kind::Solution => match self.values {
                Some(values) if values.len() == header.variables.len() => {
                    Event::Solution(values.into())
                }
                _ => return Err("a solution needs one value for each variable".to_owned()),
            },
            Kind::Restart => Event::Restart,
            Kind::Cut => Event::Cut,
            Kind::End => Event::End(End {
                nodes: need(self.nodes, "nodes")?,
                failures: need(self.failures, "failures")?,
                solutions: need(self.solutions, "solutions")?,
                max_depth: need(self.max_depth, "max_depth")?,
                ending: ENDINGS.value(self.ending.as_deref())?,
            }),
            Kind::Learnt => Event::Learnt(LearntClause {
                atoms: checked_atoms(&self.atoms.ok_or_else(|| missing("atoms"))?, header)?
                    .to_vec(),
                rules: self
                    .rules
                    .iter()
                    .flat_map(|rules| &**rules)
                    .map(|&rule| check_rule(rule, header).map(|()| rule))
                    .collect::<Result<_, _>>()?,
                clauses: self.clauses.unwrap_or_default().into(),
            }),
            Kind::Tactic => {
                let name = self.tactic.ok_or_else(|| missing("tactic"))?;
                return Ok(name.parse().ok().map(Event::Tactic));
            }
        }))
    }

    fn checked_inference(&self, header: &Header) -> Result<Inferred, String> {
        let grounds = match (self.rule, self.partner) {
            (Some(rule), Some(partner)) => Grounds::Rules(rule, partner),
            (Some(rule), None) => Grounds::Rule(rule),
            (None, _) => match self.clause {
                Some(node) => Grounds::Learnt(node),
                None => CAUSES.value(self.cause.as_deref())?,
            },
        };
        let other_rules = self.rules.as_deref().unwrap_or_default().to_vec();
        grounds
            .rules()
            .chain(other_rules.iter().copied())
            .try_for_each(|rule| check_rule(rule, header))?;
        let reason = checked_atoms(self.reason.as_deref().unwrap_or_default(), header)?;
        let reason = match self.pattern {
            None => reason,
            Some(WirePattern::Taken) => reason.shaped(Pattern::Taken),
            Some(WirePattern::TakenTwice) => reason.shaped(Pattern::TakenTwice),
            Some(WirePattern::OnlyPlace(value)) => reason.shaped(Pattern::OnlyPlace(value)),
            Some(WirePattern::NoPlace(value)) => reason.shaped(Pattern::NoPlace(value)),
            Some(WirePattern::Confined(value)) => reason.shaped(Pattern::Confined(value)),
        };
        let atom = self.atom.map(|atom| atom.checked(header)).transpose()?;
        Ok(Inferred {
            other_rules,
            reason,
            argument: self.argument.as_deref().map(Box::from),
            is_definition: self.definition == Some(true),
            ..Inferred::new(atom, grounds)
        })
    }
}

fn check_rule(rule: usize, header: &Header) -> Result<(), String> {
    header
        .rules
        .get(rule)
        .map(drop)
        .ok_or_else(|| format!("it names rule {rule}, and there is none"))
}

fn checked_atoms(atoms: &[WireAtom], header: &Header) -> Result<Reason, String> {
    atoms.iter().map(|atom| atom.checked(header)).collect()
}
