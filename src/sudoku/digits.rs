//! A set of digits, as pencilled into a cell.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

/// A set of digits. Collect one from digits, and combine them with `&`, `|` and `-`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Digits(pub(super) u64);

impl Digits {
    /// The digits from 1 to `size`.
    ///
    /// # Panics
    /// If `size` is above 63.
    pub fn up_to(size: usize) -> Self {
        assert!(size < 64, "a digit is at most 63");
        Self((u64::MAX >> (63 - size)) - 1)
    }

    /// Whether `digit` is one of them.
    pub fn contains(self, digit: u8) -> bool {
        self.0.checked_shr(digit.into()).is_some_and(|bits| bits & 1 == 1)
    }

    /// How many there are.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The smallest, if there is one.
    pub fn smallest(self) -> Option<u8> {
        self.iter().next()
    }

    /// The largest, if there is one.
    pub fn largest(self) -> Option<u8> {
        self.0.checked_ilog2().map(|digit| digit as u8)
    }

    /// The digits, upward.
    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = left.trailing_zeros() as u8;
            left &= left.checked_sub(1)?;
            Some(lowest)
        })
    }
}

impl FromIterator<u8> for Digits {
    /// # Panics
    /// If a digit is above 63.
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Self {
        let bit = |digit: u8| 1_u64.checked_shl(digit.into()).expect("a digit is at most 63");
        Self(digits.into_iter().fold(0, |bits, digit| bits | bit(digit)))
    }
}

impl BitAnd for Digits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Digits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Digits {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
