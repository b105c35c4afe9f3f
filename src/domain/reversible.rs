//! Cells that the engine restores on backtracking, so that nobody else needs undo code.

use std::marker::PhantomData;

use fixedbitset::FixedBitSet;

/// The handle of a value that returns to what it was when the search backtracks.
///
/// Get one from [`Setup::reversible`](crate::Setup::reversible), and use it through
/// [`Domains::get`](crate::Domains::get) and [`Domains::set`](crate::Domains::set). The default is
/// a placeholder for a field that `setup` fills in; using it panics.
#[derive(Clone, Copy, Debug)]
pub struct Reversible<T> {
    index: u32,
    content: PhantomData<T>,
}

impl<T> Default for Reversible<T> {
    fn default() -> Self {
        Self { index: u32::MAX, content: PhantomData }
    }
}

impl<T> Reversible<T> {
    /// The cell that was made this many after it.
    #[inline]
    pub(super) fn later(self, distance: u32) -> Self {
        Self { index: self.index + distance, ..self }
    }
}

/// What a [`Reversible`] can hold: anything that fits in 64 bits.
pub trait Storable: Copy {
    /// Packs the value.
    fn to_bits(self) -> u64;
    /// Unpacks what [`to_bits`](Self::to_bits) packed.
    fn from_bits(bits: u64) -> Self;
}

macro_rules! storable_integers {
    ($($integer:ty)*) => {$(
        impl Storable for $integer {
            #[inline]
            fn to_bits(self) -> u64 {
                self as u64
            }

            #[inline]
            fn from_bits(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}
storable_integers!(i32 u32 i64 u64 usize);

impl Storable for bool {
    #[inline]
    fn to_bits(self) -> u64 {
        self.into()
    }

    #[inline]
    fn from_bits(bits: u64) -> Self {
        bits != 0
    }
}

#[derive(Clone, Default)]
pub(super) struct Cells {
    contents: Vec<u64>,
    /// Each write in order: the cell, and what it held before.
    writes: Vec<(u32, u64)>,
}

impl Cells {
    pub fn add<T: Storable>(&mut self, initial: T) -> Reversible<T> {
        let index = u32::try_from(self.contents.len()).expect("fewer than 2³² reversible cells");
        self.contents.push(initial.to_bits());
        Reversible { index, content: PhantomData }
    }

    #[inline]
    pub fn get<T: Storable>(&self, cell: Reversible<T>) -> T {
        T::from_bits(self.contents[cell.index as usize])
    }

    #[inline]
    pub fn set<T: Storable>(&mut self, cell: Reversible<T>, value: T) {
        let before = std::mem::replace(&mut self.contents[cell.index as usize], value.to_bits());
        if before != value.to_bits() {
            self.writes.push((cell.index, before));
        }
    }

    pub fn writes(&self) -> usize {
        self.writes.len()
    }

    /// Of the writes from `start` on, keeps only each cell's first.
    pub fn shorten(&mut self, start: usize) {
        let (later, mut seen) =
            (self.writes.split_off(start), FixedBitSet::with_capacity(self.contents.len()));
        self.writes.extend(later.into_iter().filter(|write| !seen.put(write.0 as usize)));
    }

    pub fn undo_to(&mut self, writes: usize) {
        for (index, before) in self.writes.drain(writes..).rev() {
            self.contents[index as usize] = before;
        }
    }
}
