//! Element of an array of constants.

use std::sync::Arc;

use super::unsupported::Unsupported;
use super::{INDEX, RESULT, cut_to_range, ruled_out};
use crate::domain::{Atom, Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup};

#[derive(Clone)]
pub(crate) struct ConstantElement {
    index: Var,
    values: Arc<[i64]>,
    result: Var,
    unsupported: Unsupported,
}

impl ConstantElement {
    pub fn new(index: Var, values: Arc<[i64]>, result: Var) -> Self {
        Self { index, values, result, unsupported: Unsupported::default() }
    }
}

impl Constraint for ConstantElement {
    fn scope(&self) -> Vec<Var> {
        vec![self.index, self.result]
    }

    fn holds(&self, values: &[i64]) -> bool {
        usize::try_from(values[0]).is_ok_and(|index| self.values.get(index) == Some(&values[1]))
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.checks_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { index, result, .. } = *self;
        cut_to_range(index, self.values.len(), domains)?;
        let exact = self.unsupported.load(result, domains);
        let (mut min, mut max) = (i64::MAX, i64::MIN);
        let mut next = Some(domains.min(index));
        while let Some(position) = next {
            let value = self.values[position as usize];
            if domains.contains(result, value) {
                (min, max) = (min.min(value), max.max(value));
                if exact {
                    self.unsupported.support(value);
                }
            } else {
                domains.hint(INDEX).remove(index, position)?;
            }
            next = domains.next_value(index, position + 1);
        }
        domains.hint(RESULT).set_min(result, min)?;
        domains.set_max(result, max)?;
        self.unsupported.remove_from(result, domains)?;
        if min == max {
            domains.entailed();
        } else if exact {
            domains.at_fixpoint();
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let atom = inference.atom().expect("it fails only by narrowing");
        match inference.hint() {
            INDEX => [Atom::not_equal(self.result, self.values[atom.value() as usize])].into(),
            RESULT => {
                let against = (0..self.values.len()).filter(|&at| !atom.accepts(self.values[at]));
                ruled_out(self.index, against, inference.past())
            }
            _ => Reason::default(),
        }
    }
}
