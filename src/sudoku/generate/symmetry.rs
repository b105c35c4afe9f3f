//! The patterns that givens may be asked to form.

use smallvec::SmallVec;

use crate::sudoku::{Cell, Shape};

/// What leaves the pattern of the givens as it is.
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

/// Cells that are all given or all blank.
pub(super) type Orbit = SmallVec<[Cell; 4]>;

impl Symmetry {
    pub(super) fn orbits(self, shape: Shape) -> Vec<Orbit> {
        let orbit = |first: Cell| -> Orbit {
            let next = |&cell: &Cell| Some(self.image(cell, shape)).filter(|&next| next != first);
            std::iter::successors(Some(first), next).collect()
        };
        shape.cells().map(orbit).filter(|orbit| orbit.iter().min() == orbit.first()).collect()
    }

    fn image(self, (row, col): Cell, shape: Shape) -> Cell {
        let last = shape.size() - 1;
        match self {
            Self::None => (row, col),
            Self::Rotate180 => (last - row, last - col),
            Self::Rotate90 => (col, last - row),
            Self::Mirror => (row, last - col),
            Self::Flip => (last - row, col),
            Self::Diagonal => (col, row),
        }
    }
}
