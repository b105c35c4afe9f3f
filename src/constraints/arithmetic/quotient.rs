//! `x / y = z`, rounded towards zero, by interval reasoning. The divisor is never zero.
//!
//! The formulas are for a positive divisor; `x / -y = -z` gives the other case.

use super::interval::Interval;
use super::operands::{self, X, Y, Z, confine_to_either};
use crate::domain::{Atom, Conflict, Domain, Domains, Relation, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};

#[derive(Clone)]
pub(crate) struct Quotient([Var; 3]);

impl Quotient {
    pub fn new(x: Var, y: Var, z: Var) -> Self {
        Self([x, y, z])
    }

    /// Bounds that would imply the inference if the divisor is positive and nothing is negative.
    fn shorter_reason(&self, inference: &Inference<'_>) -> Option<Reason> {
        let ([x, y, z], past, bound) = (self.0, inference.past(), inference.needed()?);
        let (at_least, at_most, value) = (Atom::at_least, Atom::at_most, bound.value());
        let (least, most) = (past.min(y), past.max(y));
        let (small, large) = ([at_least(y, 1), at_most(y, most)], at_least(y, least));
        Some(match (inference.hint() & (X | Y | Z), bound.relation()) {
            _ if least < 1 || !(0..=Domain::LIMIT).contains(&value) => return None,
            (read, Relation::AtLeast) if read == X | Y => {
                [at_least(x, value.checked_mul(most)?), small[0], small[1]].into()
            }
            (read, Relation::AtMost) if read == X | Y => {
                [at_most(x, (value + 1).checked_mul(least)? - 1), large].into()
            }
            (read, Relation::AtLeast) if read == Y | Z && value > 0 => {
                [at_least(z, (value - 1) / least + 1), large].into()
            }
            (read, Relation::AtMost) if read == Y | Z => {
                [at_most(z, (value + 1) / most - 1), small[0], small[1]].into()
            }
            _ => return None,
        })
    }
}

pub(super) fn quotients(dividend: Interval, divisor: Interval) -> Interval {
    divisor.positive().map(|Interval { min, max }| {
        let largest = |dividend: i64| dividend / if dividend < 0 { max } else { min };
        Interval::new(-largest(-dividend.min), largest(dividend.max))
    })
}

fn dividends(divisor: Interval, quotient: Interval) -> Interval {
    divisor.positive().map(|Interval { min, max }| {
        let largest = |quotient: i64| match quotient {
            ..0 => quotient.saturating_mul(min).max(-i64::MAX),
            0.. => (quotient + 1).saturating_mul(max) - 1,
        };
        Interval::new(-largest(-quotient.min), largest(quotient.max))
    })
}

fn divisors(dividend: Interval, quotient: Interval) -> Interval {
    // The divisors that take `dividend` to `least` or more.
    let reaching = |dividend: i64, least: i64| match least {
        1.. => Interval::at_most(dividend / least),
        ..1 => Interval::at_least(dividend / (least - 1) + 1),
    };
    (reaching(dividend.max, quotient.min) & reaching(-dividend.min, -quotient.max)).positive()
}

impl Constraint for Quotient {
    fn scope(&self) -> Vec<Var> {
        self.0.into()
    }

    fn holds(&self, values: &[i64]) -> bool {
        values[0].checked_div(values[1]) == Some(values[2])
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.wake(self.0, Wake::Bounds).priority(Priority::High).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let [x, y, z] = self.0;
        domains.remove(y, 0)?;
        let (dividend, divisor) = (Interval::of(x, domains), Interval::of(y, domains));
        let parts = [quotients(dividend, divisor), -quotients(dividend, -divisor)];
        confine_to_either(z, parts, X | Y, domains)?;
        let quotient = Interval::of(z, domains);
        let parts = [dividends(divisor, quotient), dividends(-divisor, -quotient)];
        confine_to_either(x, parts, Y | Z, domains)?;
        let dividend = Interval::of(x, domains);
        let parts = [divisors(dividend, quotient), -divisors(dividend, -quotient)];
        confine_to_either(y, parts, X | Z, domains)
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        operands::explain_by(self.shorter_reason(inference), &self.0, inference)
    }
}
