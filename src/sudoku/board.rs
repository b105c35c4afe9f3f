//! The digits of a puzzle or of its solution.

use std::fmt;

/// A square of digits, 0 for a blank. It displays as rows of digits parted by spaces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    digits: [u8; 81],
}

impl Board {
    pub(super) fn new(digits: [u8; 81]) -> Self {
        Self { digits }
    }

    /// The length of a side.
    pub fn size(&self) -> usize {
        self.box_height() * self.box_width()
    }

    /// How many rows a box has.
    pub fn box_height(&self) -> usize {
        3
    }

    /// How many columns a box has.
    pub fn box_width(&self) -> usize {
        3
    }

    /// All the digits in reading order.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The digits row by row.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.digits.chunks(self.size())
    }

    /// The places in reading order that are not blank.
    pub(super) fn filled(&self) -> impl Iterator<Item = usize> + use<> {
        // Which cells are blank is hard to predict, so list the others without a branch.
        let (mut places, mut count) = ([0; 128], 0);
        for (place, &digit) in (0_u8..).zip(&self.digits) {
            places[count % 128] = place;
            count += usize::from(digit != 0);
        }
        places.into_iter().take(count).map(usize::from)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, digit) in self.digits.iter().enumerate() {
            let gap = if place % self.size() == 0 { "\n" } else { " " };
            write!(f, "{}{digit}", if place == 0 { "" } else { gap })?;
        }
        Ok(())
    }
}
