//! Variables for the lines between the cells of a grid.

use super::grid::positions;
use super::{Graph, Grid, Model, Named, Subgraph};
use crate::domain::Var;

/// A Boolean variable for each side of the cells of a grid. Neighbours share the side between them.
#[derive(Clone, Debug)]
pub struct Edges {
    horizontal: Grid<bool>,
    vertical: Grid<bool>,
}

impl Model {
    /// New variables for the edges round `height` by `width` cells, with names such as `top of r1c1`
    /// and `right of r2c5`. The cells are named as those of a new [`grid`](Self::grid).
    pub fn edges(&mut self, height: usize, width: usize) -> Edges {
        self.unnamed().edges(height, width)
    }
}

impl Named<'_> {
    /// As [`Model::edges`].
    pub fn edges(self, height: usize, width: usize) -> Edges {
        let (rows, cols) = (height.max(1), width.max(1));
        let cells: Vec<String> = positions(rows, cols).map(|cell| self.cell(cell)).collect();
        let mut lines = |height: usize, width: usize, near: &str, far: &str| {
            let edges = (0..height * width).map(|edge| {
                let (row, col) = (edge / width, edge % width);
                let side = if row < rows && col < cols { near } else { far };
                let cell = &cells[row.min(rows - 1) * cols + col.min(cols - 1)];
                let place = match side {
                    "top" => "above",
                    "bottom" => "below",
                    "left" => "left of",
                    _ => "right of",
                };
                self.model.line([side, " of ", cell].concat(), |line| {
                    [line, " runs ", place, " ", cell].concat()
                })
            });
            Grid::new(height, width, edges.collect())
        };
        let edges = Edges {
            horizontal: lines(height + 1, width, "top", "bottom"),
            vertical: lines(height, width + 1, "left", "right"),
        };
        self.model.lay_out_lines(&edges);
        edges
    }
}

impl Edges {
    /// The top, right, bottom and left edges of the cell at `(row, column)`.
    ///
    /// # Panics
    /// If there is no such cell.
    #[track_caller]
    pub fn around(&self, (row, col): (usize, usize)) -> [Var<bool>; 4] {
        let Self { horizontal, vertical } = self;
        let (height, width) = (vertical.height(), horizontal.width());
        assert!(row < height && col < width, "({row}, {col}) is outside a {height}×{width} grid");
        [
            horizontal[(row, col)],
            vertical[(row, col + 1)],
            horizontal[(row + 1, col)],
            vertical[(row, col)],
        ]
    }

    /// The edges that are true, in the graph of the corners. A corner has the position of the cell below
    /// and to the right of it.
    pub fn subgraph(&self) -> Subgraph<(usize, usize)> {
        let corners = Graph::grid(self.horizontal.height(), self.vertical.width());
        let edge = |(a, b): ((usize, usize), (usize, usize))| {
            if a.0 == b.0 { self.horizontal[a] } else { self.vertical[a] }
        };
        corners.with_edges(corners.edges().map(edge))
    }

    /// The top edge of each cell, and one more row for the bottom of the grid.
    pub fn horizontal(&self) -> &Grid<bool> {
        &self.horizontal
    }

    /// The left edge of each cell, and one more column for the right of the grid.
    pub fn vertical(&self) -> &Grid<bool> {
        &self.vertical
    }
}
