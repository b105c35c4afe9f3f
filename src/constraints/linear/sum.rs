//! A comparison of a sum, as plain data.

use smallvec::SmallVec;

use crate::domain::{Atom, Var};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    AtMost,
    Equal,
    NotEqual,
}

impl Comparison {
    pub fn accepts(self, left: i128, right: i128) -> bool {
        match self {
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::NotEqual => left != right,
        }
    }
}

/// Its variables are distinct, no coefficient is 0 or `i64::MIN`, and no sum leaves `i128`.
#[derive(Clone)]
pub(crate) struct Linear {
    pub terms: SmallVec<[(i64, Var); 3]>,
    pub comparison: Comparison,
    pub constant: i128,
}

/// A `Linear`, with weights that are added where atoms are true. With any of those, it fits in 64 bits.
#[derive(Clone)]
pub(crate) struct Sum {
    pub linear: Linear,
    pub flags: Box<[(i64, Atom)]>,
}

impl Sum {
    /// Whether its numbers are so small that no `±x + c` in the place of a variable can make it overflow.
    pub(crate) fn has_room(&self) -> bool {
        let factors = self.linear.terms.iter().map(|term| term.0);
        let factors = factors.chain(self.flags.iter().map(|flag| flag.0));
        factors.map(|factor| i128::from(factor).abs()).sum::<i128>() < 1 << 61
            && self.linear.constant.abs() < 1 << 122
    }

    pub(crate) fn vars(&self) -> impl Iterator<Item = Var> {
        let flagged = self.flags.iter().map(|flag| flag.1.var());
        self.linear.terms.iter().map(|term| term.1).chain(flagged)
    }
}

/// The most that the parts of a sum can add up to, signs aside.
pub(crate) fn reach(
    terms: &[(impl Into<i128> + Copy, Var)],
    flags: &[(i64, Atom)],
    constant: i128,
    bounds: impl Fn(Var) -> (i64, i64),
) -> i128 {
    let terms = terms.iter().map(|&(coefficient, var)| {
        let (min, max) = bounds(var);
        coefficient.into().saturating_mul(min.abs().max(max.abs()).into()).saturating_abs()
    });
    let flags = flags.iter().map(|&(weight, _)| i128::from(weight).abs());
    terms.chain(flags).fold(constant.saturating_abs(), i128::saturating_add)
}

/// Whether its slacks do, even after a helper for the whole has joined the terms.
pub(crate) fn fits_in_64_bits(
    terms: &[(impl Into<i128> + Copy, Var)],
    flags: &[(i64, Atom)],
    constant: i128,
    bounds: impl Fn(Var) -> (i64, i64),
) -> bool {
    reach(terms, flags, constant, bounds) <= 1 << 59
}
