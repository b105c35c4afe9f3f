//! What a reader of another modelling language needs: rules in pieces, and errors in place of panics.
#![allow(dead_code, reason = "a build without such a reader uses none of it")]

use std::panic::Location;
use std::sync::Arc;

use super::lower::Lowering;
use super::{BOOLEAN_NAMES, Expr, Label, Model, Rule, Variable};
use crate::domain::{Domain, Var};

impl Model {
    /// A new variable, with a `domain` that is known to be sound.
    pub(crate) fn declare_as(
        &mut self,
        name: &str,
        domain: Domain,
        is_bool: bool,
        is_helper: bool,
    ) -> Var {
        let value_names = if is_bool { BOOLEAN_NAMES } else { &[] };
        Arc::make_mut(&mut self.parts).declare(Variable {
            name: name.into(),
            domain,
            value_names,
            is_helper,
        })
    }

    /// Names the values of `vars` from 1 on. The names last as long as the process.
    pub(crate) fn name_values(&mut self, vars: impl Iterator<Item = Var>, names: Vec<String>) {
        let names = names.into_iter().map(|name| &*name.leak());
        let names = Vec::from_iter(["0"].into_iter().chain(names)).leak();
        let variables = &mut Arc::make_mut(&mut self.parts).variables;
        vars.for_each(|var| variables[var.index()].value_names = names);
    }

    /// Adds a rule that says nothing yet, and gives its number.
    pub(crate) fn begin_rule(&mut self, name: String) -> u32 {
        self.add_label(Label::new(Some(name), Location::caller()))
    }

    /// Makes `part` a part of the rule numbered `rule`, or says why it cannot be used.
    pub(crate) fn extend_rule(&mut self, rule: u32, part: &Rule) -> Result<(), String> {
        Lowering::new(Arc::make_mut(&mut self.parts), rule).post(part, true)
    }
}

impl Expr {
    pub(crate) fn wide(constant: i128) -> Self {
        Self { constant, ..Self::default() }
    }
}
