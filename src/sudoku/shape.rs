//! The size of a grid and of its boxes.

use std::fmt;
use std::ops::RangeInclusive;

use super::{BuildError, Cell};

/// The size of a grid, and its boxes if it has any. It displays as `6×6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    size: u8,
    /// 0 if there are no boxes.
    box_height: u8,
}

impl Shape {
    /// 9×9, with boxes of 3×3.
    pub const CLASSIC: Self = Self { size: 9, box_height: 3 };

    /// The lengths that a side may have.
    pub const SIZES: RangeInclusive<usize> = 4..=49;

    /// The usual shape of this size: boxes as square as can be and no higher than wide, or none if
    /// the size is prime.
    ///
    /// # Errors
    /// If it is not one of the [`SIZES`](Self::SIZES).
    pub fn of_size(size: usize) -> Result<Self, BuildError> {
        let unboxed = Self::without_boxes(size)?;
        let height = (2..=size.isqrt()).rfind(|&height| size.is_multiple_of(height));
        height.map_or(Ok(unboxed), |height| Self::with_boxes(height, size / height))
    }

    /// The grid whose boxes have `height` rows and `width` columns.
    ///
    /// # Errors
    /// If a box is a mere line, or its area is not one of the [`SIZES`](Self::SIZES).
    pub fn with_boxes(height: usize, width: usize) -> Result<Self, BuildError> {
        if height < 2 || width < 2 {
            return Err(BuildError::ThinBox { height, width });
        }
        Ok(Self { box_height: height as u8, ..Self::without_boxes(height.saturating_mul(width))? })
    }

    /// A grid of rows and columns alone, as under a jigsaw's regions.
    ///
    /// # Errors
    /// If it is not one of the [`SIZES`](Self::SIZES).
    pub fn without_boxes(size: usize) -> Result<Self, BuildError> {
        if !Self::SIZES.contains(&size) {
            return Err(BuildError::Size(size));
        }
        Ok(Self { size: size as u8, box_height: 0 })
    }

    /// The length of a side, which is also the largest digit.
    #[inline]
    pub fn size(self) -> usize {
        self.size.into()
    }

    /// The height and width of a box.
    #[inline]
    pub fn boxes(self) -> Option<(usize, usize)> {
        Some((self.box_height.into(), self.size.checked_div(self.box_height)?.into()))
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let size = self.size();
        (0..size * size).map(move |place| (place / size, place % size))
    }

    pub(super) fn unboxed(self) -> Self {
        Self { box_height: 0, ..self }
    }

    /// Where `cell` comes in reading order.
    #[track_caller]
    pub(super) fn place(self, (row, col): Cell) -> usize {
        assert!(row.max(col) < self.size(), "({row}, {col}) is outside a {self} grid");
        row * self.size() + col
    }

    /// How many numbers [`number`](Self::number) may give.
    pub(super) const COUNT: usize = 50 * 25;

    /// A small number that no other shape has.
    #[inline]
    pub(super) fn number(self) -> usize {
        self.size() * 25 + usize::from(self.box_height)
    }

    /// The number of a cell's box in reading order, from 0. Without boxes it is that of its row.
    #[cfg(feature = "links")]
    pub(super) fn region_of(self, (row, col): Cell) -> usize {
        let (height, width) = self.boxes().unwrap_or((1, self.size()));
        row / height * height + col / width
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}×{0}", self.size)
    }
}
