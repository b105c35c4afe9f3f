//! Variables laid out in rows and columns.

use std::borrow::Borrow;
use std::ops::{Deref, Index};

use super::{Direction, Graph, Model, Named};
use crate::domain::{Domain, Var};

/// A row and a column, from 0.
pub(crate) type Position = (usize, usize);

/// A rectangle of variables, indexed by `(row, column)` from 0.
#[derive(Clone, Debug)]
pub struct Grid<T = i64> {
    height: usize,
    width: usize,
    cells: Vec<Var<T>>,
}

/// Some cells of a [`Grid`] with a name such as `row 4`. It derefs to a slice of its variables.
#[derive(Clone, Debug)]
pub struct Region<T = i64> {
    name: String,
    vars: Vec<Var<T>>,
    positions: Vec<Position>,
}

pub(super) fn cell_name((row, col): Position) -> String {
    format!("r{}c{}", row + 1, col + 1)
}

pub(super) fn positions(height: usize, width: usize) -> impl Iterator<Item = Position> + Clone {
    (0..height).flat_map(move |row| (0..width).map(move |col| (row, col)))
}

impl Model {
    /// A new grid of integer variables, named from `r1c1` on; in a second grid, from `grid2.r1c1` on,
    /// unless it is [named](Self::named).
    ///
    /// # Panics
    /// As [`int`](Self::int).
    #[track_caller]
    pub fn grid(&mut self, height: usize, width: usize, domain: impl Into<Domain>) -> Grid {
        self.unnamed().grid(height, width, domain)
    }

    /// A new grid of Boolean variables, named as by [`grid`](Self::grid).
    pub fn bool_grid(&mut self, height: usize, width: usize) -> Grid<bool> {
        self.unnamed().bool_grid(height, width)
    }

    /// Makes `grid` the model's board, unless it has declared or laid out one already. Traces draw the board, and
    /// an optimisation searches its columns.
    ///
    /// # Panics
    /// If it has a variable of another model.
    #[track_caller]
    pub fn lay_out<T>(&mut self, grid: Grid<T>) -> Grid<T> {
        assert!(
            grid.cells.iter().all(|&cell| self.owns(cell)),
            "the grid has a variable of another model"
        );
        if self.board().is_none() && !grid.cells.is_empty() {
            let cells: Vec<Var> = grid.cells.iter().map(|cell| cell.as_int()).collect();
            self.expose(cells.iter().copied());
            self.parts_mut().board = Some(Grid::new(grid.height, grid.width, cells));
        }
        grid
    }
}

impl Named<'_> {
    /// As [`Model::grid`].
    ///
    /// # Panics
    /// As [`Model::int`].
    #[track_caller]
    pub fn grid(self, height: usize, width: usize, domain: impl Into<Domain>) -> Grid {
        let (domain, mut cells) = (domain.into(), Vec::new());
        for cell in positions(height, width) {
            cells.push(self.model.int(self.cell(cell), &domain));
        }
        self.model.lay_out(Grid::new(height, width, cells))
    }

    /// As [`Model::bool_grid`].
    pub fn bool_grid(self, height: usize, width: usize) -> Grid<bool> {
        let names: Vec<String> = positions(height, width).map(|cell| self.cell(cell)).collect();
        let cells = names.into_iter().map(|name| self.model.bool(name)).collect();
        self.model.lay_out(Grid::new(height, width, cells))
    }
}

impl<T> Grid<T> {
    /// Lays out variables of your own, given in reading order.
    ///
    /// # Panics
    /// If there are not `height * width` of them.
    #[track_caller]
    pub fn new(height: usize, width: usize, cells: Vec<Var<T>>) -> Self {
        let fits = height.checked_mul(width) == Some(cells.len());
        assert!(fits, "{} variables do not fill a {height}×{width} grid", cells.len());
        Self { height, width, cells }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// All its variables in reading order.
    pub fn cells(&self) -> &[Var<T>] {
        &self.cells
    }

    /// Every `(row, column)`, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = (usize, usize)> + Clone + use<T> {
        positions(self.height, self.width)
    }

    /// One row, from 0, named from `row 1` on.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn row(&self, row: usize) -> Region<T> {
        self.named(format!("row {}", row + 1), (0..self.width).map(|col| (row, col)))
    }

    /// One column, from 0, named from `column 1` on.
    ///
    /// # Panics
    /// If there is no such column.
    pub fn col(&self, col: usize) -> Region<T> {
        self.named(format!("column {}", col + 1), (0..self.height).map(|row| (row, col)))
    }

    /// Its rows from the top.
    pub fn rows(&self) -> impl Iterator<Item = Region<T>> {
        (0..self.height).map(|row| self.row(row))
    }

    /// Its columns from the left.
    pub fn cols(&self) -> impl Iterator<Item = Region<T>> {
        (0..self.width).map(|col| self.col(col))
    }

    /// Its rows, then its columns.
    pub fn lines(&self) -> impl Iterator<Item = Region<T>> {
        self.rows().chain(self.cols())
    }

    /// Its boxes in reading order, named from `box 1` on.
    ///
    /// # Panics
    /// If boxes of this size do not tile it.
    #[track_caller]
    pub fn boxes(&self, height: usize, width: usize) -> impl Iterator<Item = Region<T>> {
        assert!(
            self.height.checked_rem(height) == Some(0) && self.width.checked_rem(width) == Some(0),
            "{height}×{width} boxes do not tile a {}×{} grid",
            self.height,
            self.width
        );
        (1..).zip(positions(self.height / height, self.width / width)).map(
            move |(number, (band, stack))| {
                let cells = positions(height, width)
                    .map(|(row, col)| (band * height + row, stack * width + col));
                self.named(format!("box {number}"), cells)
            },
        )
    }

    /// The two long diagonals, from the top left and from the top right corner.
    pub fn diagonals(&self) -> impl Iterator<Item = Region<T>> {
        let steps = 0..self.height.min(self.width);
        let falling =
            self.named("falling diagonal".to_owned(), steps.clone().map(|step| (step, step)));
        let rising = self
            .named("rising diagonal".to_owned(), steps.map(|step| (step, self.width - 1 - step)));
        [falling, rising].into_iter()
    }

    /// Every diagonal of either slope, each from its top and named after that cell.
    pub fn all_diagonals(&self) -> impl Iterator<Item = Region<T>> {
        [("falling", 1), ("rising", -1)].into_iter().flat_map(move |(slope, across)| {
            let tops = self.positions().filter(move |&top| self.step(top, (-1, -across)).is_none());
            tops.map(move |top| {
                let cells = std::iter::successors(Some(top), |&cell| self.step(cell, (1, across)));
                self.named(format!("{slope} diagonal at {}", cell_name(top)), cells)
            })
        })
    }

    /// Any cells, named after the first.
    ///
    /// # Panics
    /// If one is outside the grid.
    pub fn region(&self, cells: impl IntoIterator<Item: Borrow<(usize, usize)>>) -> Region<T> {
        let mut cells = cells.into_iter().map(|cell| *cell.borrow()).peekable();
        self.named(
            cells.peek().map_or_else(|| "no cells".to_owned(), |&first| cell_name(first)),
            cells,
        )
    }

    /// The position so many rows down and columns across from `from`, if it is in the grid.
    pub fn step(
        &self,
        from: (usize, usize),
        (down, across): (isize, isize),
    ) -> Option<(usize, usize)> {
        let (row, col) = (from.0.checked_add_signed(down)?, from.1.checked_add_signed(across)?);
        (row < self.height && col < self.width).then_some((row, col))
    }

    /// The positions that lie in `direction` from `cell`, the nearest first.
    pub fn ray(
        &self,
        cell: (usize, usize),
        direction: Direction,
    ) -> impl Iterator<Item = (usize, usize)> + Clone + use<T> {
        direction.ray(cell, (self.height, self.width))
    }

    /// Every block of this size that fits in it, in reading order, each named after its first cell.
    pub fn windows(&self, height: usize, width: usize) -> impl Iterator<Item = Region<T>> {
        let corners = positions(
            (self.height + 1).saturating_sub(height),
            (self.width + 1).saturating_sub(width),
        );
        corners.map(move |(top, left)| {
            self.region(positions(height, width).map(|(row, col)| (top + row, left + col)))
        })
    }

    /// The graph of its positions, as by [`Graph::grid`].
    pub fn graph(&self) -> Graph<(usize, usize)> {
        Graph::grid(self.height, self.width)
    }

    /// The positions that share a side with `cell`, in reading order.
    pub fn neighbours(&self, cell: (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |step| self.step(cell, step))
    }

    /// The positions that share a side or a corner with `cell`, in reading order.
    pub fn surrounding(&self, cell: (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        let steps = (-1..=1).flat_map(|down| (-1..=1).map(move |across| (down, across)));
        steps.filter_map(move |step| self.step(cell, step)).filter(move |&other| other != cell)
    }

    /// Each two positions that share a side, once, the earlier first.
    pub fn adjacent_pairs(&self) -> impl Iterator<Item = ((usize, usize), (usize, usize))> {
        self.positions()
            .flat_map(|a| self.neighbours(a).filter(move |&b| a < b).map(move |b| (a, b)))
    }

    /// Each two positions in one row or one column, once, the earlier first.
    pub fn pairs_in_line(&self) -> impl Iterator<Item = ((usize, usize), (usize, usize))> {
        self.positions().flat_map(|(row, col)| {
            let right = (col + 1..self.width).map(move |col| (row, col));
            right
                .chain((row + 1..self.height).map(move |row| (row, col)))
                .map(move |b| ((row, col), b))
        })
    }

    fn named(&self, name: String, cells: impl Iterator<Item = Position>) -> Region<T> {
        let positions: Vec<Position> = cells.collect();
        Region { name, vars: positions.iter().map(|&cell| self[cell]).collect(), positions }
    }
}

impl<T> Index<(usize, usize)> for Grid<T> {
    type Output = Var<T>;

    #[track_caller]
    fn index(&self, (row, col): (usize, usize)) -> &Var<T> {
        let (height, width) = (self.height, self.width);
        assert!(row < height && col < width, "({row}, {col}) is outside a {height}×{width} grid");
        &self.cells[row * width + col]
    }
}

impl<'a, T> IntoIterator for &'a Grid<T> {
    type Item = &'a Var<T>;
    type IntoIter = std::slice::Iter<'a, Var<T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.iter()
    }
}

impl<T> Region<T> {
    /// What it is called, for use in the name of a rule.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The `(row, column)` of each of its variables.
    pub fn positions(&self) -> &[(usize, usize)] {
        &self.positions
    }
}

impl<T> Deref for Region<T> {
    type Target = [Var<T>];

    fn deref(&self) -> &[Var<T>] {
        &self.vars
    }
}

impl<T> IntoIterator for Region<T> {
    type Item = Var<T>;
    type IntoIter = std::vec::IntoIter<Var<T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.vars.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Region<T> {
    type Item = &'a Var<T>;
    type IntoIter = std::slice::Iter<'a, Var<T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.vars.iter()
    }
}
