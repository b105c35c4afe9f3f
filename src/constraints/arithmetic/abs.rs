//! `|x| = y`, to bounds consistency.

use super::interval::Interval;
use super::operands::{self, X, Y, confine, confine_to_either};
use crate::domain::{Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};

#[derive(Clone)]
pub(crate) struct Abs([Var; 2]);

impl Abs {
    pub fn new(x: Var, magnitude: Var) -> Self {
        Self([x, magnitude])
    }
}

impl Constraint for Abs {
    fn scope(&self) -> Vec<Var> {
        self.0.into()
    }

    fn holds(&self, values: &[i64]) -> bool {
        values[0].checked_abs() == Some(values[1])
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.wake(self.0, Wake::Bounds).priority(Priority::High).checks_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let [x, y] = self.0;
        confine(y, Interval::of(x, domains).magnitudes(), X, domains)?;
        let magnitudes = Interval::of(y, domains);
        if Interval::of(x, domains).magnitudes() != magnitudes {
            confine_to_either(x, [-magnitudes, magnitudes], Y, domains)?;
        }
        if Interval::of(x, domains).magnitudes() == magnitudes {
            domains.at_fixpoint();
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        operands::explain(&self.0, inference)
    }
}
