//! The patterns that clues may be asked to form.

use super::grid::positions;

type Cell = (usize, usize);

/// What leaves the pattern of the clues as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Nothing need.
    #[default]
    None,
    /// A half turn, as in most newspapers.
    Rotate180,
    /// A quarter turn.
    Rotate90,
    /// Swapping left and right.
    Mirror,
    /// Swapping top and bottom.
    Flip,
    /// Swapping rows and columns.
    Diagonal,
}

impl Symmetry {
    /// The sets of cells that it swaps among themselves, on a board of this height and width. `None` if it needs a
    /// square board, and this is not one.
    pub fn orbits(self, (height, width): (usize, usize)) -> Option<Vec<Vec<(usize, usize)>>> {
        if matches!(self, Self::Rotate90 | Self::Diagonal) && height != width {
            return None;
        }
        let image = |(row, col): Cell| match self {
            Self::None => (row, col),
            Self::Rotate180 => (height - 1 - row, width - 1 - col),
            Self::Rotate90 => (col, height - 1 - row),
            Self::Mirror => (row, width - 1 - col),
            Self::Flip => (height - 1 - row, col),
            Self::Diagonal => (col, row),
        };
        let orbit = |first: Cell| {
            let next = |&cell: &Cell| Some(image(cell)).filter(|&next| next != first);
            Vec::from_iter(std::iter::successors(Some(first), next))
        };
        Some(
            positions(height, width)
                .map(orbit)
                .filter(|orbit| orbit.iter().min() == orbit.first())
                .collect(),
        )
    }
}
