//! From a rule as written to the normal form.
//!
//! A part of a rule that no constraint can take directly gets a *helper* variable. Each helper is a
//! total function of the user's variables, so it never makes a solution repeat or vanish. Where the
//! part may have no value, as `x / y`, the helper has a stand-in value there, and a *guard* makes
//! the nearest comparison false.

mod calls;
mod formula;
mod globals;
mod logic;
mod shared;
mod substitute;
mod sums;

pub(super) use shared::Meaning;
pub(super) use substitute::{Substitute, View};

pub(crate) use sums::gcd;

use std::collections::HashMap;
use std::ops::Not;
use std::sync::Arc;

use smallvec::SmallVec;

use self::logic::Test;
use super::expr::Call;
use super::names::Definition;
use super::rule::Identity;
use super::text::spell_briefly;
use super::{BOOLEAN_NAMES, Expr, Form, Kind, Parts, Posted, Rule, RuleSet};
use crate::domain::{Atom, Domain, Relation, Var};

/// The error says why the rule cannot be used.
pub(super) type Lowered<T> = Result<T, String>;

/// A condition that needs no propagator.
#[derive(Clone, Copy)]
enum Literal {
    Constant(bool),
    Atom(Atom),
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Constant(truth) => Self::Constant(!truth),
            Self::Atom(atom) => Self::Atom(!atom),
        }
    }
}

type Flags = SmallVec<[Literal; 1]>;

/// Where the conditions go under which an expression has a value.
enum Guards {
    /// It must have one, so its propagators may insist.
    Required,
    Collected(Vec<Literal>),
}

pub(super) struct Lowering<'a> {
    parts: &'a mut Parts,
    rule: u32,
    /// That rule, and any others that what it adds rests on.
    pub rules: RuleSet,
    /// Later rules may use the helpers that it makes.
    pub shares: bool,
    /// The helper and the guard of each call so far, since one may be shared many times over. The
    /// `Arc` keeps its address from being used again.
    lowered: HashMap<*const Call, (Arc<Call>, Var, Literal)>,
    /// The same for the calls that are sums of flags.
    flagged: HashMap<*const Call, (Arc<Call>, Flags, Literal)>,
    /// The shared rules that it has met, each with its literal once that has been needed.
    met: HashMap<Identity, (Rule, Option<Literal>)>,
    /// The shared rules that it has made hold, or fail to.
    posted: HashMap<(Identity, bool), Rule>,
    /// The literals of the rules that count as numbers.
    truths: HashMap<Identity, (Arc<Rule>, Literal)>,
}

impl<'a> Lowering<'a> {
    /// Adds constraints under the label numbered `rule`.
    pub fn new(parts: &'a mut Parts, rule: u32) -> Self {
        let (lowered, flagged, met, posted, truths) = Default::default();
        let rules = RuleSet::One(rule);
        Self { parts, rule, rules, shares: true, lowered, flagged, met, posted, truths }
    }

    fn add(&mut self, form: Form) {
        self.add_under(None, form);
    }

    fn add_under(&mut self, premise: Option<Atom>, form: Form) {
        self.parts.constraints.push(Posted { premise, ..Posted::new(self.rule, self.rules, form) });
    }

    fn own(&self, var: Var) -> Lowered<Var> {
        if self.parts.owns(var) {
            Ok(var)
        } else {
            Err("it uses a variable of another model".to_owned())
        }
    }

    fn domain(&self, var: Var) -> &Domain {
        &self.parts.variables[var.index()].domain
    }

    fn bounds(&self, var: Var) -> (i64, i64) {
        self.parts.bounds(var)
    }

    /// A new helper, which is a Boolean if it has no `domain`. The caller adds its constraints.
    fn helper(&mut self, domain: Option<Domain>) -> Var {
        match domain {
            Some(domain) => self.parts.declare("", domain, &[], Kind::Helper),
            None => self.parts.declare("", (0..=1).into(), BOOLEAN_NAMES, Kind::Helper),
        }
    }

    /// Adds `form`, which determines `helper`.
    fn add_definition(&mut self, helper: Var, form: Form) -> Var {
        self.parts.note_definition(helper, self.rule, Definition::Result(form.clone()));
        self.enforce(Test::Form(form), None);
        helper
    }

    /// The values within `bounds`, unless a variable cannot hold them. They are those of `part`.
    fn storable(&self, (min, max): (i128, i128), part: impl FnOnce() -> Expr) -> Lowered<Domain> {
        let limit = i128::from(Domain::LIMIT);
        if min < -limit || max > limit {
            let part = spell_briefly(&self.parts.names, &part());
            return Err(format!("{part} could overflow: values must stay within ±2^61"));
        }
        Ok((min as i64..=max as i64).into())
    }

    fn constant(&mut self, value: i128) -> Lowered<Var> {
        if let Some(&var) = self.parts.constants.get(&value) {
            return Ok(var);
        }
        let domain =
            self.storable((value, value), || Expr { constant: value, ..Expr::default() })?;
        let var = self.parts.declare(&value.to_string(), domain, &[], Kind::Helper);
        self.parts.constants.insert(value, var);
        Ok(var)
    }

    /// The atom, or its truth if the declared domain settles it.
    fn simplified(&self, atom: Atom) -> Literal {
        let (min, max) = self.bounds(atom.var());
        match atom.relation() {
            Relation::Equal | Relation::NotEqual
                if min < max && self.domain(atom.var()).contains(atom.value()) =>
            {
                Literal::Atom(atom)
            }
            Relation::AtMost | Relation::AtLeast if atom.accepts(min) != atom.accepts(max) => {
                Literal::Atom(atom)
            }
            _ => Literal::Constant(atom.accepts(min)),
        }
    }
}
