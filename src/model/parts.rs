//! What a model is made of once its rules are lowered.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::lower::Meaning;
use super::names::{Definition, Helper, Names};
use super::soft::SoftRule;
use super::{Cost, Grid, Label, Posted, RuleSets};
use crate::domain::{Domain, Var};

#[derive(Clone, Default)]
pub(super) struct Parts {
    pub vars: Vec<Var>,
    pub variables: Vec<Variable>,
    pub names: Arc<Names>,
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
    /// The indices of the helpers that no rule mentions and no brancher sees, for a search to give a meaning.
    pub spares: Range<usize>,
    /// The spare that counts the detours which keep the order of tasks, if there are tasks.
    pub detour_counter: Option<Var>,
    pub is_decomposed: bool,
    /// Where the variables begin that only a store that learns gives a meaning, if there are any.
    pub private_from: Option<usize>,
    pub grids: usize,
    /// The first grid, which traces draw.
    pub board: Option<Grid>,
}

#[derive(Clone)]
pub(super) struct Variable {
    pub domain: Domain,
    /// Its index among the [`Names`].
    entry: u32,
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
    pub fn is_removable(&self) -> bool {
        self.kind == Kind::Auxiliary && !self.is_held
    }
}

impl Parts {
    pub fn declare(&mut self, name: &str, domain: Domain, value_names: &[&str], kind: Kind) -> Var {
        let entry = u32::try_from(self.names.len()).expect("fewer than 2³² variables");
        let var = Var::fresh(self.vars.len() as u32);
        self.names_mut().push(name, value_names);
        self.vars.push(var);
        self.variables.push(Variable { domain, entry, kind, is_held: kind == Kind::Declared });
        var
    }

    pub fn declare_spare(&mut self, name: &str) -> Var {
        let first = *self.private_from.get_or_insert(self.vars.len());
        self.spares = first..self.vars.len() + 1;
        self.declare(name, (0..=Domain::LIMIT).into(), &[], Kind::Helper)
    }

    /// Notes what a helper stands for in `rule`.
    pub fn note_definition(&mut self, helper: Var, rule: u32, definition: Definition) {
        let declared = |var: Var| var.moved(self.entry(var) as u32);
        let definition = match definition {
            same if self.vars.len() == self.names.len() => same,
            Definition::Truth(form) => Definition::Truth(form.renumbered(declared)),
            Definition::Result(form) => Definition::Result(form.renumbered(declared)),
            Definition::Written(_) => return,
            Definition::Before(a, b) => Definition::Before(declared(a), declared(b)),
            Definition::StateAfter(var) => Definition::StateAfter(declared(var)),
        };
        let index = self.entry(helper) as u32;
        self.names_mut().define(Helper { index, rule, definition });
    }

    pub fn names_mut(&mut self) -> &mut Names {
        Arc::make_mut(&mut self.names)
    }

    pub fn entry(&self, var: Var) -> usize {
        self.variables[var.index()].entry as usize
    }

    pub fn has_auxiliaries(&self) -> bool {
        self.variables.iter().any(Variable::is_removable)
    }

    #[inline]
    pub fn owns<T>(&self, var: Var<T>) -> bool {
        self.vars.get(var.index()).is_some_and(|own| own.stamp() == var.stamp())
    }

    pub fn name(&self, var: Var) -> &str {
        self.names.name(self.entry(var))
    }

    pub fn bounds(&self, var: Var) -> (i64, i64) {
        self.variables[var.index()].domain.bounds().expect("no declared domain is empty")
    }
}
