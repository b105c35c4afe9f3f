//! Variables laid out in rows and columns.

use std::ops::{Deref, Index};

use super::Model;
use crate::domain::{Domain, Var};

/// A rectangle of variables, indexed by `(row, column)` from 0.
#[derive(Clone, Debug)]
pub struct Grid {
    height: usize,
    width: usize,
    cells: Vec<Var>,
}

/// Some cells of a [`Grid`] with a name such as `row 4`. It derefs to a slice of its variables.
#[derive(Clone, Debug)]
pub struct Region {
    name: String,
    vars: Vec<Var>,
}

impl Model {
    /// A new grid of integer variables, named from `r1c1` on.
    ///
    /// # Panics
    /// As [`int`](Self::int).
    #[track_caller]
    pub fn grid(&mut self, height: usize, width: usize, domain: impl Into<Domain>) -> Grid {
        let (domain, mut cells) = (domain.into(), Vec::new());
        for cell in 0..height * width {
            cells.push(self.int(format!("r{}c{}", cell / width + 1, cell % width + 1), &domain));
        }
        Grid { height, width, cells }
    }
}

impl Grid {
    /// All its variables in reading order.
    pub fn cells(&self) -> &[Var] {
        &self.cells
    }

    /// Its rows from the top, named from `row 1` on.
    pub fn rows(&self) -> impl Iterator<Item = Region> {
        self.tiles("row", 1, self.width)
    }

    /// Its columns from the left, named from `column 1` on.
    pub fn cols(&self) -> impl Iterator<Item = Region> {
        self.tiles("column", self.height, 1)
    }

    /// Its boxes in reading order, named from `box 1` on.
    pub fn boxes(&self, height: usize, width: usize) -> impl Iterator<Item = Region> {
        self.tiles("box", height, width)
    }

    fn tiles(
        &self,
        kind: &'static str,
        height: usize,
        width: usize,
    ) -> impl Iterator<Item = Region> {
        let across = self.width / width;
        (0..across * (self.height / height)).map(move |tile| {
            let (top, left) = (tile / across * height, tile % across * width);
            let cells =
                (0..height * width).map(|cell| self[(top + cell / width, left + cell % width)]);
            Region { name: format!("{kind} {}", tile + 1), vars: cells.collect() }
        })
    }
}

impl Index<(usize, usize)> for Grid {
    type Output = Var;

    fn index(&self, (row, col): (usize, usize)) -> &Var {
        &self.cells[row * self.width..][..self.width][col]
    }
}

impl Region {
    /// What it is called, for use as the name of a rule.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Deref for Region {
    type Target = [Var];

    fn deref(&self) -> &[Var] {
        &self.vars
    }
}

impl<'a> IntoIterator for &'a Region {
    type Item = &'a Var;
    type IntoIter = std::slice::Iter<'a, Var>;

    fn into_iter(self) -> Self::IntoIter {
        self.vars.iter()
    }
}
