//! What makes a description of a puzzle nonsense.

use super::{Cell, Shape, cell_name};

/// Why something is not a puzzle. A puzzle that merely has no solution is not an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum BuildError {
    #[error("the size is {0}, but it may be from 4 to 49")]
    Size(usize),
    #[error("a box of {height}×{width} is too thin: it needs at least 2 rows and 2 columns")]
    ThinBox { height: usize, width: usize },
    #[error("a {shape} grid has {} cells, not {found}", shape.size().pow(2))]
    CellCount { found: usize, shape: Shape },
    #[error("{} has a digit that is not from 1 to {}", cell_name(*cell), shape.size())]
    Digit { cell: Cell, shape: Shape },
    #[error("{} is outside the {shape} grid", cell_name(*cell))]
    OffGrid { cell: Cell, shape: Shape },
    #[error("{} comes twice in {rule}", cell_name(*cell))]
    RepeatedCell { cell: Cell, rule: String },
    #[error("{rule} has {found} cells, but there are only {} digits", shape.size())]
    TooLong { rule: String, found: usize, shape: Shape },
    #[error("a {shape} jigsaw has {} regions, not {found}", shape.size())]
    RegionCount { found: usize, shape: Shape },
    #[error("a region has {} cells, but the one at {} has {found}", shape.size(), cell_name(*first))]
    RegionSize { first: Cell, found: usize, shape: Shape },
    #[error("a puzzle has one set of jigsaw regions at most")]
    SecondJigsaw,
    #[error("the stated solution {0}")]
    Solution(&'static str),
    #[error("{rule} needs {need}")]
    Needs { rule: String, need: String },
}
