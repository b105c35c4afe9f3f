//! The steps from a root to a node, and which of them make an atom true.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::domain::{Atom, Domain, Relation};
use crate::propagation::Reason;
use crate::trace::{Grounds, Header, Inferred, Trace};

/// A decision or a change, and its node.
pub(super) struct Step<'a> {
    pub node: usize,
    pub atom: Atom,
    pub inferred: Cow<'a, Inferred>,
}

/// A variable's bounds after one of its steps.
struct Bounds {
    step: usize,
    min: i64,
    max: i64,
}

pub(super) struct Branch<'a> {
    header: &'a Header,
    pub steps: Vec<Step<'a>>,
    /// By variable. Bounds only tighten, so these can be bisected.
    bounds: Vec<Vec<Bounds>>,
    /// The step `x ≠ v`, by variable and value.
    removals: HashMap<(usize, i64), usize>,
}

impl<'a> Branch<'a> {
    /// The steps up to the end of `last`.
    pub fn to(trace: &'a Trace, last: usize) -> Self {
        let (header, nodes) = (trace.header(), trace.nodes());
        let bounds = header.variables.iter().map(|_| Vec::new()).collect();
        let mut branch = Self { header, steps: Vec::new(), bounds, removals: HashMap::new() };
        let mut domains = header.declared_domains();
        let lineage = Vec::from_iter(std::iter::successors(Some(last), |&node| nodes[node].parent));
        for &node in lineage.iter().rev() {
            let grounds =
                if nodes[node].is_refutation { Grounds::Refutation } else { Grounds::Decision };
            let decision = Inferred {
                atom: nodes[node].choice(),
                grounds,
                other_rules: Vec::new(),
                reason: Reason::default(),
            };
            let changes = trace.changes(node).iter().map(Cow::Borrowed);
            for inferred in std::iter::once(Cow::Owned(decision)).chain(changes) {
                let Some(atom) = inferred.atom else { continue };
                let (var, step) = (atom.var(), branch.steps.len());
                domains.impose(atom).expect("reading the trace replayed every change");
                let (min, max) = (domains.min(var), domains.max(var));
                branch.bounds[var.index()].push(Bounds { step, min, max });
                if atom.relation() == Relation::NotEqual {
                    branch.removals.entry((var.index(), atom.value())).or_insert(step);
                }
                branch.steps.push(Step { node, atom, inferred });
            }
        }
        branch
    }

    /// The step after which `atom` was first true, if the declared domain does not say it already.
    pub fn completing(&self, atom: Atom) -> Option<usize> {
        let (history, value) = (&self.bounds[atom.var().index()], atom.value());
        let is_true = |&Bounds { min, max, .. }: &Bounds| match atom.relation() {
            Relation::NotEqual => value < min || max < value,
            _ => atom.accepts(min) && atom.accepts(max),
        };
        let by_bounds = history.get(history.partition_point(|bounds| !is_true(bounds)));
        let by_removal = self.removals.get(&(atom.var().index(), value));
        let by_removal = by_removal.filter(|_| atom.relation() == Relation::NotEqual);
        by_bounds.map(|bounds| bounds.step).into_iter().chain(by_removal.copied()).min()
    }

    /// What else must be true for `step`, which completes `atom`, to imply it.
    pub fn remainder(&self, atom: Atom, step: usize) -> Vec<Atom> {
        let (var, value, last) = (atom.var(), atom.value(), self.steps[step].atom);
        // The bound came to rest past holes, which earlier steps had made.
        let holes = |low: i64, high: i64| {
            let declared = self.header.declared(atom).ranges();
            let within = declared.flat_map(move |run| low.max(*run.start())..=high.min(*run.end()));
            within.map(move |hole| Atom::not_equal(var, hole))
        };
        let edge = last.value();
        let mut remainder = match (atom.relation(), last.relation()) {
            (Relation::NotEqual, _) | (_, Relation::Equal) => vec![],
            (Relation::Equal, _) => vec![Atom::at_least(var, value), Atom::at_most(var, value)],
            (Relation::AtLeast, Relation::NotEqual) => {
                holes(edge + 1, value - 1).chain([Atom::at_least(var, edge)]).collect()
            }
            (Relation::AtMost, Relation::NotEqual) => {
                holes(value + 1, edge - 1).chain([Atom::at_most(var, edge)]).collect()
            }
            (Relation::AtLeast, _) => holes(edge, value - 1).collect(),
            (Relation::AtMost, _) => holes(value + 1, edge).collect(),
        };
        remainder.retain(|&part| !self.header.declares(part));
        remainder
    }
}

impl Header {
    pub(super) fn declared(&self, atom: Atom) -> &Domain {
        &self.variables[atom.var().index()].domain
    }

    /// Whether `atom` is true of all the values that its variable was declared with.
    pub(super) fn declares(&self, atom: Atom) -> bool {
        let domain = self.declared(atom);
        match atom.relation() {
            Relation::NotEqual => !domain.contains(atom.value()),
            _ => domain.bounds().is_some_and(|(min, max)| atom.accepts(min) && atom.accepts(max)),
        }
    }
}
