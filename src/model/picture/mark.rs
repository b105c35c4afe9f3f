//! What is printed on a board before anyone solves it.

use std::borrow::Borrow;

#[cfg(feature = "json")]
use serde::{Deserialize, Serialize};

use crate::model::Direction;
use crate::model::grid::Position;

/// A region, a cage, a line, a dot or a clue on a model's board. Give it to
/// [`Model::mark`](crate::Model::mark). A cell is a `(row, column)` from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "json", derive(Serialize, Deserialize))]
#[must_use = "a mark is drawn only once a model has it"]
pub struct Mark {
    pub(crate) kind: MarkKind,
    pub(crate) cells: Vec<Position>,
    #[cfg_attr(feature = "json", serde(default, skip_serializing_if = "String::is_empty"))]
    pub(crate) text: String,
    #[cfg_attr(feature = "json", serde(default, skip_serializing_if = "Option::is_none"))]
    pub(crate) hue: Option<u16>,
    /// A step down and across.
    #[cfg_attr(feature = "json", serde(default, skip_serializing_if = "Option::is_none"))]
    pub(crate) facing: Option<(i8, i8)>,
    #[cfg_attr(feature = "json", serde(default, skip_serializing_if = "Option::is_none"))]
    pub(crate) rule: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "json", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
pub(crate) enum MarkKind {
    Region,
    Wall,
    Area,
    Block,
    Cage,
    Line,
    Thermometer,
    Arrow,
    WhiteDot,
    BlackDot,
    Less,
    Clue,
    Outside,
    /// Of a later release.
    #[cfg(feature = "json")]
    #[serde(other)]
    Unknown,
}

impl Mark {
    pub(crate) fn new(kind: MarkKind, cells: impl IntoIterator<Item: Borrow<Position>>) -> Self {
        let cells = cells.into_iter().map(|cell| *cell.borrow()).collect();
        Self { kind, cells, text: String::new(), hue: None, facing: None, rule: None }
    }

    pub(crate) fn of_rule(self, rule: Option<usize>) -> Self {
        Self { rule, ..self }
    }

    /// A thick line round the cells, as round a Sudoku's box.
    pub fn region(cells: impl IntoIterator<Item: Borrow<(usize, usize)>>) -> Self {
        Self::new(MarkKind::Region, cells)
    }

    /// A thick line between two neighbours.
    pub fn wall(one: (usize, usize), other: (usize, usize)) -> Self {
        Self::new(MarkKind::Wall, [one, other])
    }

    /// A tint over the cells.
    pub fn area(cells: impl IntoIterator<Item: Borrow<(usize, usize)>>) -> Self {
        Self::new(MarkKind::Area, cells)
    }

    /// Black cells, as in a crossword. Clues in them are written in white.
    pub fn block(cells: impl IntoIterator<Item: Borrow<(usize, usize)>>) -> Self {
        Self::new(MarkKind::Block, cells)
    }

    /// A dashed line just inside the cells' edge.
    pub fn cage(cells: impl IntoIterator<Item: Borrow<(usize, usize)>>) -> Self {
        Self::new(MarkKind::Cage, cells)
    }

    /// A line through the centres of the cells, in order.
    pub fn line(cells: impl IntoIterator<Item: Borrow<(usize, usize)>>) -> Self {
        Self::new(MarkKind::Line, cells)
    }

    /// A thick line with a bulb in its first cell.
    pub fn thermometer(cells: impl IntoIterator<Item: Borrow<(usize, usize)>>) -> Self {
        Self::new(MarkKind::Thermometer, cells)
    }

    /// A thin line from a circle in its first cell to an arrowhead in its last.
    pub fn arrow(cells: impl IntoIterator<Item: Borrow<(usize, usize)>>) -> Self {
        Self::new(MarkKind::Arrow, cells)
    }

    /// A white dot amid the cells: a large one in a single cell, or a small one where several meet.
    pub fn white_dot(cells: impl IntoIterator<Item: Borrow<(usize, usize)>>) -> Self {
        Self::new(MarkKind::WhiteDot, cells)
    }

    /// As [`white_dot`](Self::white_dot), in black.
    pub fn black_dot(cells: impl IntoIterator<Item: Borrow<(usize, usize)>>) -> Self {
        Self::new(MarkKind::BlackDot, cells)
    }

    /// A sign between two neighbours, which points at the smaller.
    pub fn less(smaller: (usize, usize), larger: (usize, usize)) -> Self {
        Self::new(MarkKind::Less, [smaller, larger])
    }

    /// Text in a cell, or where several meet. It moves to the corner to make room for a digit. In a
    /// [`Drawing`](crate::Drawing), a cell whose value reads the same has it only once, as a given.
    pub fn clue(
        cells: impl IntoIterator<Item: Borrow<(usize, usize)>>,
        text: impl ToString,
    ) -> Self {
        Self::new(MarkKind::Clue, cells).text(text)
    }

    /// Text just before a straight line of cells, as beside a nonogram's row. Above a column, each word
    /// has a line of its own.
    pub fn outside(
        cells: impl IntoIterator<Item: Borrow<(usize, usize)>>,
        text: impl ToString,
    ) -> Self {
        Self::new(MarkKind::Outside, cells).text(text)
    }

    /// Writes `text` in a dot, or else in the corner of its first cell.
    pub fn text(self, text: impl ToString) -> Self {
        Self { text: text.to_string(), ..self }
    }

    /// Puts a pip on this side of a dot in a cell, or says which way the line of an [`outside`](Self::outside)
    /// clue runs. A line of one cell needs that.
    pub fn facing(self, way: Direction) -> Self {
        Self { facing: Some(way.step()), ..self }
    }

    /// Colours an area or a line, by an angle on the colour wheel: 0 is red, 120 green and 240 blue.
    pub fn hue(self, degrees: u16) -> Self {
        Self { hue: Some(degrees % 360), ..self }
    }
}
