//! Rules as values, before they are added to a model.

use super::Form;
use crate::constraints::all_different::{AllDifferent, Strength, Term};
use crate::domain::Var;
use crate::propagation::Constraint;

/// A condition on variables. Any [`Constraint`] converts into one.
#[derive(Clone)]
#[must_use = "a rule does nothing until it is given to `Model::rule` or `Model::require`"]
pub struct Rule(pub(super) Form);

impl<C: Constraint> From<C> for Rule {
    fn from(constraint: C) -> Self {
        Self(Form::Other(Box::new(constraint)))
    }
}

/// No two of `vars` are equal. The search's [`Strategy`](crate::Strategy) chooses the strength.
pub fn all_different(vars: impl IntoIterator<Item: Into<Var>>) -> Rule {
    distinct(vars, None)
}

/// [`all_different`] at a chosen strength.
pub fn all_different_with(vars: impl IntoIterator<Item: Into<Var>>, strength: Strength) -> Rule {
    distinct(vars, Some(strength))
}

fn distinct(vars: impl IntoIterator<Item: Into<Var>>, strength: Option<Strength>) -> Rule {
    let terms = vars.into_iter().map(|var| Term { var: var.into(), offset: 0 }).collect();
    Rule(Form::AllDifferent(AllDifferent { terms, strength }))
}
