//! All-different by removing the value of each fixed term from its peers.

use super::{AllDifferent, Term, means_its_rule};
use crate::domain::{Conflict, Domains, Reversible, ones};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};

#[derive(Clone)]
pub(super) struct Forward {
    rule: AllDifferent,
    /// A bit for each term whose value has yet to be removed from its peers, 64 to a cell.
    pending: Vec<Reversible<u64>>,
    /// A sum that any number of terms may have.
    shared: Option<i64>,
}

impl Forward {
    pub fn new(rule: AllDifferent) -> Self {
        Self { rule, pending: Vec::new(), shared: None }
    }

    pub fn sharing(self, sum: i64) -> Self {
        Self { shared: Some(sum), ..self }
    }

    /// Removes `sum` from the pending terms, and tells whether that fixed one.
    fn take(&self, sum: i64, domains: &mut Domains) -> Result<bool, Conflict> {
        if self.shared == Some(sum) {
            return Ok(false);
        }
        let mut fixed_one = false;
        for (block, &cell) in self.pending.iter().enumerate() {
            for position in ones(domains.get(cell)).map(|bit| block * 64 + bit) {
                let Term { var, offset } = self.rule.terms[position];
                if domains.contains(var, sum - offset) {
                    domains.hint(position as u32).remove(var, sum - offset)?;
                    fixed_one |= domains.is_fixed(var);
                }
            }
        }
        Ok(fixed_one)
    }
}

impl Constraint for Forward {
    means_its_rule!();

    fn setup(&mut self, setup: &mut Setup<'_>) {
        let blocks = self.rule.terms.chunks(64);
        self.pending =
            blocks.map(|block| setup.reversible(u64::MAX >> (64 - block.len()))).collect();
        setup.wake(self.scope(), Wake::Fixed).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let mut again = true;
        while std::mem::take(&mut again) {
            for (terms, &cell) in self.rule.terms.chunks(64).zip(&self.pending) {
                for bit in ones(domains.get(cell)) {
                    if let Some(value) = domains.value(terms[bit].var) {
                        domains.set(cell, domains.get(cell) & !(1 << bit));
                        again |= self.take(value + terms[bit].offset, domains)?;
                    }
                }
            }
        }
        domains.at_fixpoint();
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        self.rule.explain_taken(inference, inference.atom().expect("it fails only by removing"))
    }
}
