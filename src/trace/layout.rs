//! How to draw a model that has a grid. Boxes and cages are read off its rules, so that its author
//! need say nothing.

use std::collections::{BTreeSet, HashMap};

use super::RuleInfo;
use crate::model::Grid;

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
    /// The height and width of the boxes, if rules tile the grid with equal rectangles.
    pub boxes: Option<(usize, usize)>,
    /// The other rules on connected cells, if no two of them share a cell.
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
    pub(super) fn of(grid: &Grid, rules: &[RuleInfo]) -> Self {
        let cells: Vec<usize> = grid.cells().iter().map(|cell| cell.index()).collect();
        let cell_of: HashMap<usize, usize> =
            (0..).zip(&cells).map(|(cell, &var)| (var, cell)).collect();
        let mut layout = Self {
            height: grid.height(),
            width: grid.width(),
            cells,
            boxes: None,
            cages: Vec::new(),
        };

        let mut seen = BTreeSet::new();
        let mut regions: Vec<Cage> = (rules.iter().enumerate())
            .filter_map(|(rule, info)| {
                let cells: BTreeSet<usize> =
                    info.vars.iter().map(|var| cell_of.get(var).copied()).collect::<Option<_>>()?;
                Some(Cage { rule, cells: cells.into_iter().collect() })
            })
            .filter(|region| is_connected(grid, &region.cells) && seen.insert(region.cells.clone()))
            .collect();
        for lines in [(1, layout.width), (layout.height, 1), (layout.height, layout.width)] {
            regions.retain(|region| layout.tile(&region.cells) != Some(lines));
        }
        let is_tiling = |&(height, width): &(usize, usize)| {
            let tiles =
                regions.iter().filter(|region| layout.tile(&region.cells) == Some((height, width)));
            height > 1 && width > 1 && tiles.count() * height * width == layout.cells.len()
        };
        let shapes: BTreeSet<_> =
            regions.iter().filter_map(|region| layout.tile(&region.cells)).collect();
        layout.boxes = shapes.into_iter().rev().find(is_tiling);
        regions
            .retain(|region| layout.boxes.is_none() || layout.tile(&region.cells) != layout.boxes);

        let mut covered = BTreeSet::new();
        let are_disjoint =
            regions.iter().flat_map(|region| &region.cells).all(|&cell| covered.insert(cell));
        // Rules on single cells alone are givens.
        if are_disjoint && regions.iter().any(|region| region.cells.len() > 1) {
            layout.cages = regions;
        }
        layout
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

/// Whether `cells` are some, and joined side to side.
fn is_connected(grid: &Grid, cells: &[usize]) -> bool {
    let mut unreached: BTreeSet<_> =
        cells.iter().map(|cell| (cell / grid.width(), cell % grid.width())).collect();
    let mut frontier: Vec<_> = unreached.pop_first().into_iter().collect();
    while let Some(cell) = frontier.pop() {
        frontier.extend(grid.neighbours(cell).filter(|neighbour| unreached.remove(neighbour)));
    }
    !cells.is_empty() && unreached.is_empty()
}
