//! A program's own variables and atoms. The model's come only when it is built.

use std::ops::Not;

/// A place in [`Program::variables`](super::program::Program::variables).
#[derive(Clone, Copy)]
pub(super) struct Var(u32);

impl Var {
    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// `var ≥ value`, or else `var ≤ value`.
#[derive(Clone, Copy)]
pub(super) struct Atom {
    pub var: Var,
    pub is_floor: bool,
    pub value: i64,
}

impl Atom {
    pub fn is_true(var: Var) -> Self {
        Self::at_least(var, 1)
    }

    pub fn at_least(var: Var, value: i64) -> Self {
        Self { var, is_floor: true, value }
    }

    pub fn at_most(var: Var, value: i64) -> Self {
        Self { var, is_floor: false, value }
    }
}

impl Not for Atom {
    type Output = Self;

    fn not(self) -> Self {
        if self.is_floor {
            Self::at_most(self.var, self.value - 1)
        } else {
            Self::at_least(self.var, self.value + 1)
        }
    }
}
