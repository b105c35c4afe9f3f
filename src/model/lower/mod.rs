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

use std::collections::HashMap;
use std::ops::Not;
use std::sync::Arc;

use smallvec::SmallVec;

use super::expr::Call;
use super::rule::Identity;
use super::{Form, Kind, Parts, Posted, Rule, RuleSet, Variable};
use crate::domain::{Atom, Domain, Relation, Var};

/// The error says why the rule cannot be used.
pub(super) type Lowered<T> = Result<T, String>;

/// A helper's name is cut to about this many characters.
const LONGEST_NAME: usize = 60;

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

    fn name(&self, var: Var) -> &str {
        self.parts.name(var)
    }

    fn helper(
        &mut self,
        name: String,
        domain: Domain,
        value_names: &'static [&'static str],
    ) -> Var {
        let name = shortened(name);
        self.parts.declare(Variable::new(name, domain, value_names, Kind::Helper))
    }

    /// A new helper for a part that reads as `name`, and has a value within `bounds`.
    fn integer_helper(&mut self, name: String, bounds: (i128, i128)) -> Lowered<Var> {
        let (min, max) = storable(&name, bounds)?;
        Ok(self.helper(name, (min..=max).into(), &[]))
    }

    fn constant(&mut self, value: i128) -> Lowered<Var> {
        if let Some(&var) = self.parts.constants.get(&value) {
            return Ok(var);
        }
        let var = self.integer_helper(value.to_string(), (value, value))?;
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

fn storable(name: &str, (min, max): (i128, i128)) -> Lowered<(i64, i64)> {
    let limit = i128::from(Domain::LIMIT);
    if min < -limit || max > limit {
        return Err(format!("{name} could overflow: values must stay within ±2^61"));
    }
    Ok((min as i64, max as i64))
}

/// `name`, or if that is too long its first words, with the brackets closed that they open.
fn shortened(mut name: String) -> String {
    let Some((limit, _)) = name.char_indices().nth(LONGEST_NAME) else { return name };
    let end = name[..limit].rfind(' ').unwrap_or(limit);
    name.replace_range(end.., " …");
    let mut closers = Vec::new();
    for c in name.chars() {
        match c {
            '(' => closers.push(')'),
            '[' => closers.push(']'),
            _ if closers.last() == Some(&c) => _ = closers.pop(),
            '|' => closers.push('|'),
            _ => {}
        }
    }
    name.extend(closers.iter().rev());
    name
}
