//! The one kind of statement that decisions, assumptions, reasons and traces are made of.

use std::fmt;
use std::num::NonZeroU32;
use std::ops::Not;

use super::{Value, Var};

/// How an [`Atom`] compares its variable with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Relation {
    /// `x = v`
    Equal,
    /// `x ≠ v`
    NotEqual,
    /// `x ≤ v`
    AtMost,
    /// `x ≥ v`
    AtLeast,
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Equal => "=",
            Self::NotEqual => "≠",
            Self::AtMost => "≤",
            Self::AtLeast => "≥",
        })
    }
}

/// A statement about one variable: `x = v`, `x ≠ v`, `x ≤ v` or `x ≥ v`. `!atom` is its negation.
#[derive(Clone, Copy)]
pub struct Atom {
    index: u32,
    /// The variable's stamp plus the relation, so that an atom fits in two registers.
    tag: NonZeroU32,
    value: i64,
}

impl Atom {
    /// The statement that `var` stands in `relation` to `value`.
    #[inline]
    pub fn new(var: Var, relation: Relation, value: i64) -> Self {
        Self { index: var.index() as u32, tag: var.stamp() | relation as u32, value }
    }

    /// `var = value`, for an integer, a Boolean or an enum.
    #[inline]
    pub fn equal<T: Value>(var: Var<T>, value: T) -> Self {
        Self::new(var.cast(), Relation::Equal, value.to_int())
    }

    /// `var ≠ value`
    #[inline]
    pub fn not_equal<T: Value>(var: Var<T>, value: T) -> Self {
        Self::new(var.cast(), Relation::NotEqual, value.to_int())
    }

    /// `var ≤ value`
    #[inline]
    pub fn at_most(var: Var, value: i64) -> Self {
        Self::new(var, Relation::AtMost, value)
    }

    /// `var ≥ value`
    #[inline]
    pub fn at_least(var: Var, value: i64) -> Self {
        Self::new(var, Relation::AtLeast, value)
    }

    /// The variable that it speaks about.
    #[inline]
    pub fn var(self) -> Var {
        Var::stamped(self.index, self.tag.get() & !3)
    }

    /// How the variable is compared.
    #[inline]
    pub fn relation(self) -> Relation {
        match self.tag.get() & 3 {
            0 => Relation::Equal,
            1 => Relation::NotEqual,
            2 => Relation::AtMost,
            _ => Relation::AtLeast,
        }
    }

    /// What the variable is compared with.
    #[inline]
    pub fn value(self) -> i64 {
        self.value
    }

    /// Whether it is true when its variable takes `value`.
    #[inline]
    pub fn accepts(self, value: i64) -> bool {
        match self.relation() {
            Relation::Equal => value == self.value,
            Relation::NotEqual => value != self.value,
            Relation::AtMost => value <= self.value,
            Relation::AtLeast => value >= self.value,
        }
    }

    /// The same statement about another variable.
    pub(crate) fn about(self, var: Var) -> Self {
        Self::new(var, self.relation(), self.value)
    }

    /// What tells it from other atoms, and orders them.
    pub(crate) fn key(self) -> i128 {
        (i128::from(self.index) * 4 + self.relation() as i128) * (1 << 64) + i128::from(self.value)
    }

    /// Whether it implies `other`, which is about the same variable, whatever the domain.
    #[inline]
    pub(crate) fn implies(self, other: Self) -> bool {
        match (self.relation(), other.relation()) {
            (Relation::Equal, _) => other.accepts(self.value),
            (_, Relation::NotEqual) => !self.accepts(other.value),
            (Relation::AtMost, Relation::AtMost) => self.value <= other.value,
            (Relation::AtLeast, Relation::AtLeast) => self.value >= other.value,
            _ => false,
        }
    }
}

impl Not for Atom {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        // Saturating is exact here, because no domain comes near the ends of `i64`.
        match self.relation() {
            Relation::Equal => Self::not_equal(self.var(), self.value),
            Relation::NotEqual => Self::equal(self.var(), self.value),
            Relation::AtMost => Self::at_least(self.var(), self.value.saturating_add(1)),
            Relation::AtLeast => Self::at_most(self.var(), self.value.saturating_sub(1)),
        }
    }
}

impl PartialEq for Atom {
    fn eq(&self, other: &Self) -> bool {
        (self.index, self.relation(), self.value) == (other.index, other.relation(), other.value)
    }
}

impl Eq for Atom {}

impl fmt::Debug for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {} {}", self.var(), self.relation(), self.value)
    }
}
