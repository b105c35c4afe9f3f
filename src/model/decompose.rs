//! Other forms of some constraints, with helpers that give learnt clauses more to speak of.
//!
//! A clause about which of two tasks comes first, or which state a machine is in, holds in many more
//! branches than one about the values behind that. Only a search that learns gains from them.

use std::sync::Arc;

use super::lower::Lowering;
use super::{BOOLEAN_NAMES, Model, Posted, Rule, Variable};
use crate::domain::{Domain, Var};

/// Given the scope of a constraint, a rule that means the same; or `None` if that would be too large.
/// Each helper that it adds must be a function of the scope, wherever the constraint holds.
pub(crate) type Decompose = dyn Fn(&[Var], &mut Helpers<'_>) -> Option<Rule> + Send + Sync;

pub(crate) struct Helpers<'a>(&'a mut Model);

impl Helpers<'_> {
    pub fn model(&self) -> &Model {
        self.0
    }

    pub fn int(&mut self, name: String, domain: Domain) -> Var {
        self.declare(name, domain, &[])
    }

    pub fn bool(&mut self, name: String) -> Var<bool> {
        self.declare(name, (0..=1).into(), BOOLEAN_NAMES).cast()
    }

    fn declare(
        &mut self,
        name: String,
        domain: Domain,
        value_names: &'static [&'static str],
    ) -> Var {
        let variable = Variable { name: name.into(), domain, value_names, is_helper: true };
        Arc::make_mut(&mut self.0.parts).declare(variable)
    }
}

impl Model {
    /// The same variables, rules and solutions, with each constraint decomposed that can be.
    pub(crate) fn decomposed(&self) -> Self {
        self.decomposed_if(true)
    }

    /// Either way, the result has no decompositions left.
    pub(crate) fn decomposed_if(&self, is_wanted: bool) -> Self {
        let mut model = self.clone();
        if self.constraints().iter().all(|posted| posted.decompose.is_none()) {
            return model;
        }
        Arc::make_mut(&mut model.parts).private_from = Some(self.common_vars());
        for Posted { rule, form, decompose, is_definition } in
            std::mem::take(&mut Arc::make_mut(&mut model.parts).constraints)
        {
            let other = decompose
                .filter(|_| is_wanted)
                .and_then(|decompose| decompose(&form.scope(), &mut Helpers(&mut model)));
            let parts = Arc::make_mut(&mut model.parts);
            match other {
                Some(other) => {
                    Lowering::new(parts, rule).post(&other, true).expect("its values are in range")
                }
                None => parts.constraints.push(Posted { is_definition, ..Posted::new(rule, form) }),
            }
        }
        model
    }
}
