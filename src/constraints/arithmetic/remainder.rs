//! `x % y = z`, with the sign of `x`, by interval reasoning. The divisor is never zero.
//!
//! Only the modulus `|y|` matters. The formulas are for `x ≥ 0`; `-x % y = -z` gives the other case.

use super::interval::Interval;
use super::operands::{self, X, Y, Z, confine_to_either};
use super::quotient::quotients;
use crate::domain::{Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};

#[derive(Clone)]
pub(crate) struct Remainder([Var; 3]);

impl Remainder {
    pub fn new(x: Var, y: Var, z: Var) -> Self {
        Self([x, y, z])
    }
}

fn remainders(dividend: Interval, modulus: Interval) -> Interval {
    dividend.non_negative().map(|dividend| {
        let times = quotients(dividend, modulus);
        let least = dividend.min - times.max.saturating_mul(modulus.max);
        let most = dividend.max - times.min * modulus.min;
        Interval::new(least, most) & Interval::new(0, modulus.max - 1)
    })
}

fn dividends(dividend: Interval, modulus: Interval, remainder: Interval) -> Interval {
    (remainder & Interval::new(0, modulus.max - 1)).map(|Interval { min: least, max: most }| {
        (dividend & Interval::at_least(least)).map(|dividend @ Interval { min, max }| {
            if max < modulus.min {
                return dividend & remainder;
            } else if modulus.min < modulus.max {
                return dividend;
            }
            // The first period whose remainders reach up to `min`, and the last that starts by `max`.
            let period = modulus.min;
            let first = (min - most + period - 1) / period * period;
            let last = (max - least) / period * period;
            dividend & Interval::new(first + least, last + most)
        })
    })
}

fn moduli(dividend: Interval, remainder: Interval) -> Interval {
    dividend.non_negative().map(|dividend| {
        remainder.non_negative().map(|remainder| {
            // A dividend that is not its own remainder holds the modulus at least once.
            let reduced = (dividend & remainder).is_empty();
            let most = if reduced { dividend.max - remainder.min } else { i64::MAX };
            Interval::new(remainder.min + 1, most)
        })
    })
}

impl Constraint for Remainder {
    fn scope(&self) -> Vec<Var> {
        self.0.into()
    }

    fn holds(&self, values: &[i64]) -> bool {
        values[0].checked_rem(values[1]) == Some(values[2])
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.wake(self.0, Wake::Bounds).priority(Priority::High).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let [x, y, z] = self.0;
        if y.index() == z.index() {
            // The bounds would find this out one value at a time.
            return domains.fail();
        }
        domains.remove(y, 0)?;
        let dividend = Interval::of(x, domains);
        let modulus = Interval::of(y, domains).magnitudes().positive();
        let parts = [remainders(dividend, modulus), -remainders(-dividend, modulus)];
        confine_to_either(z, parts, X | Y, domains)?;
        let remainder = Interval::of(z, domains);
        let parts =
            [dividends(dividend, modulus, remainder), -dividends(-dividend, modulus, -remainder)];
        confine_to_either(x, parts, X | Y | Z, domains)?;
        let dividend = Interval::of(x, domains);
        let modulus = moduli(dividend, remainder) | moduli(-dividend, -remainder);
        confine_to_either(y, [-modulus, modulus], X | Z, domains)
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        operands::explain(&self.0, inference)
    }
}
