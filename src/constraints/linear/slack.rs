//! The bounds reasoning of a sum that fits in 64 bits.

use super::{AS_WRITTEN, NEGATED};
use crate::domain::{Conflict, Domains, Var};

#[derive(Clone, Copy)]
pub(super) struct Slack {
    /// How far the least possible sum is below the constant, and the greatest above it.
    pub up: i64,
    pub down: i64,
    /// The most by which one term can vary.
    pub widest: i64,
}

impl Slack {
    #[inline(always)]
    pub fn add(&mut self, (coefficient, var): (i64, Var), domains: &Domains) {
        let (a, b) = (coefficient * domains.min(var), coefficient * domains.max(var));
        self.up -= a.min(b);
        self.down += a.max(b);
        self.widest = self.widest.max((a - b).abs());
    }

    /// Keeps a term from rising by more than `up` and, in an equation, from falling by more than
    /// `down`. Tells whether it moved no further than that: if no term does, all are at their fixpoint.
    #[inline(always)]
    pub fn narrow(
        self,
        (coefficient, var): (i64, Var),
        is_equation: bool,
        domains: &mut Domains,
    ) -> Result<bool, Conflict> {
        let (min, max, size) = (domains.min(var), domains.max(var), coefficient.abs());
        let (width, mut is_exact) = (size * (max - min), true);
        for (side, slack) in [(AS_WRITTEN, self.up), (NEGATED, self.down)] {
            if width > slack && (side == AS_WRITTEN || is_equation) {
                let room = if size == 1 { slack } else { slack / size };
                let left = if (coefficient > 0) == (side == AS_WRITTEN) {
                    domains.reserved_hint(side).set_max(var, min + room)?;
                    domains.max(var) - min
                } else {
                    domains.reserved_hint(side).set_min(var, max - room)?;
                    max - domains.min(var)
                };
                is_exact &= left * size == slack;
            }
        }
        Ok(is_exact)
    }
}
