//! How a variant's cells lie.

use crate::sudoku::Cell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// There are none: the rule is about the whole grid.
    Switch,
    /// Any cells, each with a rule of its own.
    Cells,
    /// Any cells, with one rule for them all.
    Group,
    /// Two or more in order, where the first has a role of its own.
    Pointer,
    /// Two or more in order. It may cross itself, and is a loop if it ends where it starts.
    Line,
    /// Two that share a side.
    Pair,
    /// Four that share a corner.
    Corner,
    /// The first cell of a row, which stands for the row.
    Row,
    Column,
    /// A whole row or column, from the side of the clue.
    FromEdge,
    /// A whole diagonal, from the side of the clue.
    Diagonal,
    TwoShapes,
    /// Groups one after another, which may overlap.
    Groups,
    /// Groups that divide the grid into houses.
    Regions,
}

impl Form {
    pub(super) fn may_repeat(self) -> bool {
        matches!(self, Self::Line | Self::TwoShapes | Self::Groups)
    }

    /// What `cells`, which are on the grid, lack to have this form.
    pub(super) fn lack(self, cells: &[Cell], size: usize) -> Option<&'static str> {
        let (has_form, need) = match self {
            Self::Switch => (cells.is_empty(), "no cells"),
            Self::Cells | Self::Group | Self::Groups | Self::Regions => {
                (!cells.is_empty(), "at least 1 cell")
            }
            Self::Pointer | Self::Line => (cells.len() >= 2, "at least 2 cells"),
            Self::Row => (matches!(cells, [(_, 0)]), "the first cell of its row alone"),
            Self::Column => (matches!(cells, [(0, _)]), "the first cell of its column alone"),
            Self::Pair => (
                matches!(cells, [a, b] if a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1),
                "two cells that share a side",
            ),
            Self::Corner => {
                let (top, left) = cells.iter().min().copied().unwrap_or_default();
                let is_near =
                    |&(row, col): &Cell| row <= top + 1 && (left..=left + 1).contains(&col);
                (cells.len() == 4 && cells.iter().all(is_near), "four cells around a corner")
            }
            Self::FromEdge => (
                heading(cells, size).is_some_and(|(down, across)| down * across == 0),
                "a whole row or column, from the side of its clue",
            ),
            Self::Diagonal => (
                heading(cells, size).is_some_and(|(down, across)| down * across != 0),
                "a whole diagonal, from the side of its clue",
            ),
            Self::TwoShapes => (
                !cells.is_empty() && cells.len().is_multiple_of(2),
                "two shapes with as many cells",
            ),
        };
        (!has_form).then_some(need)
    }
}

/// The step, down and across, by which `cells` cross the grid from edge to edge.
pub fn heading(cells: &[Cell], size: usize) -> Option<(isize, isize)> {
    let &first = cells.first()?;
    let steps = (-1..=1).flat_map(|down| (-1..=1).map(move |across| (down, across)));
    steps.filter(|&step| step != (0, 0)).find(|&(down, across)| {
        ray(first, (-down, -across), size).count() == 1
            && ray(first, (down, across), size).eq(cells.iter().copied())
    })
}

/// The cells from `first` to the edge.
pub fn ray(first: Cell, (down, across): (isize, isize), size: usize) -> impl Iterator<Item = Cell> {
    let next =
        move |&(row, col): &Cell| row.checked_add_signed(down).zip(col.checked_add_signed(across));
    std::iter::successors(Some(first), next).take_while(move |&(row, col)| row.max(col) < size)
}
