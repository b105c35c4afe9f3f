//! A model's first grid, with the boxes that its all-different rules make, and its marked regions and cages.

use std::collections::{BTreeSet, HashMap};

use crate::model::{Form, Grid, Mark, MarkKind, Model};

/// A board of variables.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The number of rows.
    pub height: usize,
    /// The number of columns.
    pub width: usize,
    /// The variable of each cell in reading order, as its place in the header.
    pub cells: Vec<usize>,
    /// The height and width of the boxes, if all-different rules tile the grid with equal rectangles.
    pub boxes: Option<(usize, usize)>,
    /// The cells of each [marked region](Mark::region), unless there are boxes.
    pub regions: Vec<Vec<usize>>,
    /// The [marked cages](Mark::cage) that belong to a rule.
    pub cages: Vec<Cage>,
}

/// Connected cells that a rule is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cage {
    /// The rule's place in the header.
    pub rule: usize,
    /// The cells, as ascending places in reading order.
    pub cells: Vec<usize>,
}

impl Layout {
    pub(super) fn of(grid: &Grid, model: &Model, marks: &[Mark]) -> Self {
        let (height, width) = (grid.height(), grid.width());
        let cells = grid.cells().iter().map(|cell| cell.index()).collect();
        let mut layout =
            Self { height, width, cells, boxes: None, regions: Vec::new(), cages: Vec::new() };
        layout.boxes = layout.find_boxes(model);
        for mark in marks {
            let inside = mark.cells.iter().filter(|&&(row, col)| row < height && col < width);
            let cells: BTreeSet<usize> = inside.map(|(row, col)| row * width + col).collect();
            let cells = cells.into_iter().collect();
            match (mark.kind, mark.rule) {
                (MarkKind::Region, _) if layout.boxes.is_none() => layout.regions.push(cells),
                (MarkKind::Cage, Some(rule)) => layout.cages.push(Cage { rule, cells }),
                _ => {}
            }
        }
        layout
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
