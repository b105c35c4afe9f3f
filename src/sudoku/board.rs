//! The digits of a puzzle or of its solution.

use std::fmt;
use std::ops::Index;

use smallvec::{SmallVec, smallvec};

use super::{BuildError, Cell, Shape};

/// Something for each cell, with no allocation up to 9×9.
type PerCell<T> = SmallVec<[T; 81]>;

/// A square of digits, 0 for a blank, indexed by [`Cell`]. It displays as rows of digits parted by
/// spaces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    digits: PerCell<u8>,
}

impl Board {
    /// The board with these digits in reading order.
    ///
    /// # Errors
    /// If there is not one for each cell, or one is larger than the size.
    pub fn new(shape: Shape, digits: &[u8]) -> Result<Self, BuildError> {
        if digits.len() != shape.size().pow(2) {
            return Err(BuildError::CellCount { found: digits.len(), shape });
        }
        if let Some(place) = digits.iter().position(|&digit| usize::from(digit) > shape.size()) {
            let cell = (place / shape.size(), place % shape.size());
            return Err(BuildError::Digit { cell, shape });
        }
        Ok(Self { shape, digits: PerCell::from_slice(digits) })
    }

    /// The board with every cell blank.
    pub fn empty(shape: Shape) -> Self {
        Self { shape, digits: smallvec![0; shape.size().pow(2)] }
    }

    /// A 9×9 board of digits that are known to be at most 9.
    #[inline]
    pub(super) fn classic(digits: [u8; 81]) -> Self {
        Self { shape: Shape::CLASSIC, digits: PerCell::from_buf(digits) }
    }

    /// Its size and its boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The length of a side.
    #[inline]
    pub fn size(&self) -> usize {
        self.shape.size()
    }

    /// All the digits in reading order.
    #[inline]
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The digits row by row.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.digits.chunks(self.size())
    }

    /// Writes `digit` into `cell`, or blanks it with 0.
    ///
    /// # Panics
    /// If the cell is off the board, or the digit is larger than the size.
    #[track_caller]
    pub fn set(&mut self, cell: Cell, digit: u8) {
        assert!(usize::from(digit) <= self.size(), "a {} grid has no {digit}", self.shape);
        self.digits[self.shape.place(cell)] = digit;
    }

    pub(super) fn digits_mut(&mut self) -> &mut [u8] {
        &mut self.digits
    }

    pub(super) fn remove_boxes(&mut self) {
        self.shape = self.shape.unboxed();
    }

    /// The places in reading order that are not blank.
    #[inline]
    pub(super) fn filled(&self) -> PerCell<u16> {
        // Which cells are blank is hard to predict, so list the others without a branch.
        let mut filled: PerCell<u16> = smallvec![0; self.digits.len()];
        let (places, mut count) = (&mut filled[..], 0);
        for (place, &digit) in self.digits().iter().enumerate() {
            places[count] = place as u16;
            count += usize::from(digit != 0);
        }
        filled.truncate(count);
        filled
    }
}

impl Index<Cell> for Board {
    type Output = u8;

    #[track_caller]
    fn index(&self, cell: Cell) -> &u8 {
        &self.digits[self.shape.place(cell)]
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = if self.size() > 9 { 2 } else { 1 };
        for (place, digit) in self.digits.iter().enumerate() {
            let gap = if place % self.size() == 0 { "\n" } else { " " };
            write!(f, "{}{digit:width$}", if place == 0 { "" } else { gap })?;
        }
        Ok(())
    }
}
