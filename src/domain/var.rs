//! The handle of a variable.

use std::fmt;
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};

/// A variable of a [`Model`](crate::Model), whose values are of type `T`.
///
/// It has no `PartialEq`, so that `x == y` cannot be mistaken for a rule; compare
/// [`index`](Self::index) to tell two variables apart.
pub struct Var<T = i64> {
    index: u32,
    /// Differs between variables of different models, which lets a model refuse a stranger. Its
    /// two lowest bits are 0, and an atom keeps its relation there.
    stamp: NonZeroU32,
    values: PhantomData<fn() -> T>,
}

/// A bit of every stamp, so that an `Option` of a variable or an atom takes no more room.
const IN_EVERY_STAMP: NonZeroU32 = NonZeroU32::new(4).unwrap();

impl<T> Var<T> {
    pub(crate) fn fresh(index: u32) -> Self {
        static STAMPS: AtomicU32 = AtomicU32::new(0);
        Self::stamped(index, STAMPS.fetch_add(8, Ordering::Relaxed))
    }

    #[inline]
    pub(crate) fn stamped(index: u32, stamp: u32) -> Self {
        Self { index, stamp: IN_EVERY_STAMP | stamp, values: PhantomData }
    }

    pub(crate) fn cast<U>(self) -> Var<U> {
        Var { index: self.index, stamp: self.stamp, values: PhantomData }
    }

    /// The same variable at another place.
    pub(crate) fn moved(self, index: u32) -> Self {
        Self { index, ..self }
    }

    pub(crate) fn stamp(self) -> NonZeroU32 {
        self.stamp
    }

    /// Its place among the variables of its model, in order of creation from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

impl<T> Clone for Var<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Var<T> {}

impl<T> From<&Var<T>> for Var<T> {
    fn from(var: &Var<T>) -> Self {
        *var
    }
}

impl<T> fmt::Debug for Var<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "v{}", self.index)
    }
}
