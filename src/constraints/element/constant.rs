//! Element of an array of constants.

use std::sync::Arc;

use super::{INDEX, Index, RESULT};
use crate::constraints::unsupported::Unsupported;
use crate::domain::{Atom, Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup};

#[derive(Clone)]
pub(crate) struct ConstantElement {
    index: Index,
    values: Arc<[i64]>,
    result: Var,
    unsupported: Unsupported,
}

impl ConstantElement {
    pub fn new(index: Index, values: Arc<[i64]>, result: Var) -> Self {
        Self { index, values, result, unsupported: Unsupported::default() }
    }

    fn select_wide(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { index, result, .. } = *self;
        let exact = self.unsupported.load(result, domains);
        let (mut min, mut max) = (i64::MAX, i64::MIN);
        index.retain(domains, |position, domains| {
            let value = self.values[position];
            let is_possible = domains.contains(result, value);
            if is_possible {
                (min, max) = (min.min(value), max.max(value));
                if exact {
                    self.unsupported.support(value);
                }
            }
            is_possible
        })?;
        domains.hint(RESULT).set_min(result, min)?;
        domains.set_max(result, max)?;
        if exact {
            domains.at_fixpoint();
        }
        self.unsupported.remove_from(result, domains)
    }
}

impl Constraint for ConstantElement {
    fn scope(&self) -> Vec<Var> {
        vec![self.index.var, self.result]
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.values.get(self.index.position(values[0])) == Some(&values[1])
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { index, result, .. } = *self;
        index.cut_to_range(self.values.len(), domains)?;
        if domains.is_word(result) {
            let offers = |position, domains: &Domains| domains.bit(result, self.values[position]);
            index.select_by_words(result, domains, offers)?;
            domains.at_fixpoint();
        } else {
            self.select_wide(domains)?;
        }
        if domains.is_fixed(result) && index.var.index() != result.index() {
            domains.entailed();
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let atom = inference.needed().expect("it fails only by narrowing");
        match inference.hint() {
            INDEX => [Atom::not_equal(self.result, self.values[self.index.position(atom.value())])]
                .into(),
            RESULT => {
                let against = (0..self.values.len()).filter(|&at| !atom.accepts(self.values[at]));
                self.index.ruled_out(against, inference.past())
            }
            _ => Reason::default(),
        }
    }
}
