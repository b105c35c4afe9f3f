//! What a model is made of once its rules are lowered.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::lower::Meaning;
use super::soft::SoftRule;
use super::{Cost, Grid, Label, Posted, RuleSets};
use crate::domain::{Atom, Domain, Relation, Var};

#[derive(Clone, Default)]
pub(super) struct Parts {
    pub vars: Vec<Var>,
    pub variables: Vec<Variable>,
    pub labels: Vec<Label>,
    pub constraints: Vec<Posted>,
    pub rule_sets: RuleSets,
    /// The constraints that presolve found to be redundant. Without some rules they may not be.
    pub set_aside: Vec<Posted>,
    /// What presolve makes of it, if that is anything else.
    pub presolved: OnceLock<Option<Arc<Parts>>>,
    /// The helpers that stand for numbers.
    pub constants: HashMap<i128, Var>,
    /// The helpers that stand for parts which always have a value.
    pub shared: HashMap<Meaning, Var>,
    /// The variables that were made by `define`.
    pub defined: Vec<Var>,
    pub soft_rules: Vec<SoftRule>,
    /// The objective, where that is a sum.
    pub cost: Option<Arc<Cost>>,
    pub is_decomposed: bool,
    /// Where the variables begin that only a store that learns gives a meaning, if there are any.
    pub private_from: Option<usize>,
    pub grids: usize,
    /// The first grid, which traces draw.
    pub board: Option<Grid>,
}

#[derive(Clone)]
pub(super) struct Variable {
    pub name: Box<str>,
    pub domain: Domain,
    /// The names of its values from 0 on, if they have any.
    pub value_names: &'static [&'static str],
    pub kind: Kind,
    /// Something outside the normal form refers to it, so presolve leaves it where it is.
    pub is_held: bool,
}

/// Who knows of a variable. The declared ones determine the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Declared,
    /// Lowering made it.
    Helper,
    /// The user made it, and lets presolve take it out.
    Auxiliary,
}

impl Variable {
    pub fn new(
        name: impl Into<Box<str>>,
        domain: Domain,
        value_names: &'static [&'static str],
        kind: Kind,
    ) -> Self {
        Self { name: name.into(), domain, value_names, kind, is_held: kind == Kind::Declared }
    }

    pub fn is_removable(&self) -> bool {
        self.kind == Kind::Auxiliary && !self.is_held
    }
}

impl Parts {
    pub fn declare(&mut self, variable: Variable) -> Var {
        let var = Var::fresh(u32::try_from(self.vars.len()).expect("fewer than 2³² variables"));
        self.vars.push(var);
        self.variables.push(variable);
        var
    }

    pub fn has_auxiliaries(&self) -> bool {
        self.variables.iter().any(Variable::is_removable)
    }

    #[inline]
    pub fn owns<T>(&self, var: Var<T>) -> bool {
        self.vars.get(var.index()).is_some_and(|own| own.stamp() == var.stamp())
    }

    pub fn name(&self, var: Var) -> &str {
        &self.variables[var.index()].name
    }

    pub fn bounds(&self, var: Var) -> (i64, i64) {
        self.variables[var.index()].domain.bounds().expect("no declared domain is empty")
    }

    pub fn describe(&self, atom: Atom) -> String {
        let Variable { name, value_names, .. } = &self.variables[atom.var().index()];
        describe_atom(name, value_names, atom)
    }
}

/// `atom` in words, for a variable called `name` whose values from 0 on have `value_names`.
pub(crate) fn describe_atom(name: &str, value_names: &[impl fmt::Display], atom: Atom) -> String {
    let named = |accepted: bool| {
        let mut names =
            (0..).zip(value_names).filter(|&(value, _)| atom.accepts(value) == accepted);
        names.next().filter(|_| names.next().is_none()).map(|(_, name)| name)
    };
    let value_name = usize::try_from(atom.value()).ok().and_then(|value| value_names.get(value));
    match (named(true), named(false), value_name) {
        (Some(only), ..) => format!("{name} {} {only}", Relation::Equal),
        (_, Some(excluded), _) => format!("{name} {} {excluded}", Relation::NotEqual),
        (.., Some(value)) => format!("{name} {} {value}", atom.relation()),
        _ => format!("{name} {} {}", atom.relation(), atom.value()),
    }
}
