//! Puzzles that are written a row a line.
//!
//! Rows are held in a [`Block`] until something else follows them. Only then is it sure where each
//! grid ends, so a grid that lacks a row never borrows one from the next. `stretch` cuts them
//! at gaps, and for each cut `table` tries each way
//! to `split` the rows into cells, with and without `labels`, and keeps the one that makes squares.

mod block;
mod boxes;
mod found;
mod labels;
mod misfit;
mod select;
mod split;
mod stretch;
mod table;

pub use block::Block;
pub use found::{Found, Grid};
pub use labels::heading_length;

/// More lines than the largest grid takes, with its labels and a rule under each row.
const MAX_GRID_LINES: usize = 110;

/// A line of a grid.
pub struct Row {
    pub line: usize,
    pub text: String,
    pub role: Role,
    /// How many empty lines come before it.
    pub gap: usize,
    /// Whether the title above it speaks of a solution.
    pub is_called_solution: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Cells,
    /// This many symbols in their order: the columns' labels, or a row that happens to look so.
    Heading(usize),
    /// Only delimiters: an empty row, or a margin.
    Empty,
    /// Only `-`, `*` or `_`: an empty row, or a rule.
    Dashes,
    /// A piece of the frame.
    Rule,
}

impl Role {
    fn has_cells(self) -> bool {
        matches!(self, Self::Cells | Self::Heading(_))
    }
}

impl Row {
    fn has_cells(&self) -> bool {
        self.role.has_cells()
    }
}

/// A row while one way to read its grid is tried.
#[derive(Clone, Copy)]
struct View<'a> {
    row: &'a Row,
    /// Without its label, if it has one.
    text: &'a str,
    role: Role,
    /// Whether a rule or a gap comes before it.
    is_parted: bool,
}

impl View<'_> {
    fn has_cells(&self) -> bool {
        self.role.has_cells()
    }
}
