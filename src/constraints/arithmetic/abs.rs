//! `|x| = y`, to bounds consistency.

use super::interval::Interval;
use super::operands::{self, X, Y, confine, confine_to_either};
use crate::domain::{Atom, Conflict, Domains, Relation, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};

#[derive(Clone)]
pub(crate) struct Abs([Var; 2]);

impl Abs {
    pub fn new(x: Var, magnitude: Var) -> Self {
        Self([x, magnitude])
    }

    fn shorter_reason(&self, inference: &Inference<'_>) -> Option<Reason> {
        let ([x, y], past, bound) = (self.0, inference.past(), inference.needed()?);
        let (at_least, at_most, value) = (Atom::at_least, Atom::at_most, bound.value());
        Some(match (inference.hint() == X, bound.relation()) {
            (true, Relation::AtMost) => [at_least(x, -value), at_most(x, value)].into(),
            (true, _) if past.min(x) >= value => [at_least(x, value)].into(),
            (true, _) => [at_most(x, -value)].into(),
            (false, Relation::AtMost) if value >= 0 => [at_most(y, value)].into(),
            (false, Relation::AtMost) => {
                [at_least(y, past.min(y).max(-value)), at_most(x, past.min(y) - 1)].into()
            }
            (false, _) if value <= 0 => [at_most(y, -value)].into(),
            (false, _) => {
                [at_least(y, past.min(y).max(value)), at_least(x, 1 - past.min(y))].into()
            }
        })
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
        setup.wake(self.0, Wake::Bounds).priority(Priority::High).checks_itself().explains_itself();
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
        operands::explain_by(self.shorter_reason(inference), &self.0, inference)
    }
}
