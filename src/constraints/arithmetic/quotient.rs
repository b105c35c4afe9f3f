//! `x / y = z`, rounded towards zero, by interval reasoning. The divisor is never zero.
//!
//! The formulas are for a positive divisor; `x / -y = -z` gives the other case.

use super::interval::Interval;
use super::operands::{self, X, Y, Z, confine_to_either};
use crate::domain::{Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};

#[derive(Clone)]
pub(crate) struct Quotient([Var; 3]);

impl Quotient {
    pub fn new(x: Var, y: Var, z: Var) -> Self {
        Self([x, y, z])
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
        setup.wake(self.0, Wake::Bounds).priority(Priority::High).checks_itself();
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
        operands::explain(&self.0, inference)
    }
}
