//! `x ^ y = z`, to bounds consistency.
//!
//! Few exponents behave differently, and for each the power is monotone on five pieces of the base.
//! The bounds are the hull of the solutions in all those cases.

use super::interval::Interval;
use super::operands::{self, X, Y, Z, confine};
use crate::domain::{Conflict, Domain, Domains, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};

/// Past either end of these, and at the last two on each side, only an exponent's parity matters.
const DISTINCT_EXPONENTS: Interval = Interval::new(-2, Domain::LIMIT.ilog2() as i64 + 2);

const MONOTONE_PIECES: [Interval; 5] = [
    Interval::at_most(-2),
    Interval::point(-1),
    Interval::point(0),
    Interval::point(1),
    Interval::at_least(2),
];

/// `x` to the power `y`, saturating. `0 ^ 0` is 1, and a negative exponent means `1 / x ^ -y`,
/// rounded towards zero, which is undefined for `x = 0`.
pub(crate) fn power(x: i64, y: i64) -> Option<i128> {
    let odd = y % 2 != 0;
    match (x, y) {
        (0, ..0) => None,
        (-1, _) if odd => Some(-1),
        (-1 | 1, _) => Some(1),
        (_, ..0) => Some(0),
        // Any other base is 0, or has saturated by the 128th power.
        _ => Some(i128::from(x).saturating_pow(y.min(128 + i64::from(odd)) as u32)),
    }
}

/// The numbers from 0 up whose power is in `powers`, for a positive `exponent`.
pub(super) fn roots(powers: Interval, exponent: i64) -> Interval {
    powers.non_negative().map(|Interval { min, max }| {
        let least = if min == 0 { 0 } else { root(min - 1, exponent) + 1 };
        Interval::new(least, root(max, exponent))
    })
}

/// The root, rounded down.
fn root(value: i64, exponent: i64) -> i64 {
    match exponent {
        1 => value,
        2 => value.isqrt(),
        _ => {
            // The estimate is off by far less than a half, so it rounds to the root or one more.
            let nearest = (value as f64).powf(1.0 / exponent as f64).round() as i64;
            nearest - i64::from(power(nearest, exponent) > Some(value.into()))
        }
    }
}

/// The bases in a monotone `piece` whose power is in `allowed`, and those powers, if there are any.
fn solutions(piece: Interval, exponent: i64, allowed: Interval) -> Option<(Interval, Interval)> {
    let powers = |bases: Interval| {
        let limit = i128::from(i64::MAX);
        let at = |base| Some(power(base, exponent)?.clamp(-limit, limit) as i64);
        if bases.is_empty() {
            None
        } else {
            Some(Interval::between(at(bases.min)?, at(bases.max)?))
        }
    };
    let all = powers(piece)?;
    if all.min == all.max {
        return allowed.contains(all.min).then_some((piece, all));
    }
    let magnitudes = roots(if all.min < 0 { -allowed } else { allowed }, exponent);
    let bases = piece & if piece.min < 0 { -magnitudes } else { magnitudes };
    Some((bases, powers(bases)?))
}

#[derive(Clone)]
pub(crate) struct Power([Var; 3]);

impl Power {
    pub fn new(x: Var, y: Var, z: Var) -> Self {
        Self([x, y, z])
    }
}

impl Constraint for Power {
    fn scope(&self) -> Vec<Var> {
        self.0.into()
    }

    fn holds(&self, values: &[i64]) -> bool {
        power(values[0], values[1]) == Some(values[2].into())
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.wake(self.0, Wake::Bounds).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let [x, y, z] = self.0.map(|var| Interval::of(var, domains));
        let inner = Interval::new(y.min + 2, y.max - 2) & DISTINCT_EXPONENTS;
        let lowest = y.min..=y.max.min(y.min + 1);
        let highest = (y.max - 1).max(y.min + 2)..=y.max;
        let mut hull = [Interval::EMPTY; 3];
        for exponent in lowest.chain(inner.min..=inner.max).chain(highest) {
            for piece in MONOTONE_PIECES {
                if let Some((bases, powers)) = solutions(x & piece, exponent, z) {
                    hull = [hull[0] | bases, hull[1] | Interval::point(exponent), hull[2] | powers];
                }
            }
        }
        if hull[0].is_empty() {
            return domains.hint(X | Y | Z).fail();
        }
        self.0.into_iter().zip(hull).try_for_each(|(var, to)| confine(var, to, X | Y | Z, domains))
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        operands::explain(&self.0, inference)
    }
}
