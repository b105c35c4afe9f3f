//! A model's first grid, with the boxes that its all-different rules make.

use std::collections::{BTreeSet, HashMap};

use crate::model::{Form, Grid, Model};

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "json"), expect(dead_code))]
pub(super) struct Board {
    pub height: usize,
    pub width: usize,
    /// The variable of each cell in reading order, as its place in the header.
    pub cells: Vec<usize>,
    /// The height and width of the boxes, if all-different rules tile the grid with equal rectangles.
    pub boxes: Option<(usize, usize)>,
}

impl Board {
    pub fn of(grid: &Grid, model: &Model) -> Self {
        let cells = grid.cells().iter().map(|cell| cell.index()).collect();
        let board = Self { height: grid.height(), width: grid.width(), cells, boxes: None };
        Self { boxes: board.find_boxes(model), ..board }
    }

    fn find_boxes(&self, model: &Model) -> Option<(usize, usize)> {
        let cell_of: HashMap<usize, usize> =
            (0..).zip(&self.cells).map(|(cell, &var)| (var, cell)).collect();
        let mut tiles = BTreeSet::new();
        for posted in model.constraints() {
            let Form::AllDifferent(rule) = &posted.form else { continue };
            let cells = rule.scope().into_iter().filter_map(|var| cell_of.get(&var.index()));
            let cells = Vec::from_iter(cells.copied().collect::<BTreeSet<_>>());
            tiles.extend(self.tile(&cells).map(|shape| (shape, cells[0])));
        }
        let is_tiling = |&(height, width): &(usize, usize)| {
            let count = tiles.iter().filter(|tile| tile.0 == (height, width)).count();
            height > 1 && width > 1 && count > 1 && count * height * width == self.cells.len()
        };
        let shapes: BTreeSet<_> = tiles.iter().map(|tile| tile.0).collect();
        shapes.into_iter().rev().find(is_tiling)
    }

    /// The height and width of `cells`, if they are one rectangle of a tiling from the top left.
    fn tile(&self, cells: &[usize]) -> Option<(usize, usize)> {
        let (&first, &last) = (cells.first()?, cells.last()?);
        let (top, left) = (first / self.width, first % self.width);
        let (height, width) =
            (last / self.width - top + 1, (last % self.width).checked_sub(left)? + 1);
        let is_filled = cells.len() == height * width
            && cells.iter().all(|cell| (left..left + width).contains(&(cell % self.width)));
        (is_filled && top % height == 0 && left % width == 0).then_some((height, width))
    }
}
