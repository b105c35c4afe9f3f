//! The integers between two bounds.

use std::ops::{BitAnd, BitOr, Neg};

use crate::domain::{Domains, Var};

/// Empty when `min > max`. `a & b` is the intersection, `a | b` the hull and `-a` the mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Interval {
    pub min: i64,
    pub max: i64,
}

impl Interval {
    pub const EMPTY: Self = Self::new(1, 0);

    pub const fn new(min: i64, max: i64) -> Self {
        Self { min, max }
    }

    pub const fn point(value: i64) -> Self {
        Self::new(value, value)
    }

    pub const fn at_least(min: i64) -> Self {
        Self::new(min, i64::MAX)
    }

    pub const fn at_most(max: i64) -> Self {
        Self::new(-i64::MAX, max)
    }

    pub fn of(var: Var, domains: &Domains) -> Self {
        Self::new(domains.min(var), domains.max(var))
    }

    /// The values between `a` and `b`, whichever is the smaller.
    pub fn between(a: i64, b: i64) -> Self {
        Self::new(a.min(b), a.max(b))
    }

    pub fn is_empty(self) -> bool {
        self.min > self.max
    }

    pub fn contains(self, value: i64) -> bool {
        self.min <= value && value <= self.max
    }

    pub fn positive(self) -> Self {
        self & Self::at_least(1)
    }

    pub fn non_negative(self) -> Self {
        self & Self::at_least(0)
    }

    /// The absolute values.
    pub fn magnitudes(self) -> Self {
        self.non_negative() | (-self).non_negative()
    }

    /// What `image` makes of it, unless it is empty.
    pub fn map(self, image: impl FnOnce(Self) -> Self) -> Self {
        if self.is_empty() { self } else { image(self) }
    }
}

impl BitAnd for Interval {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }
}

impl BitOr for Interval {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        if self.is_empty() {
            other
        } else if other.is_empty() {
            self
        } else {
            Self::new(self.min.min(other.min), self.max.max(other.max))
        }
    }
}

impl Neg for Interval {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(self.max.saturating_neg(), self.min.saturating_neg())
    }
}
