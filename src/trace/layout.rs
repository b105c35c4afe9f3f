//! How to draw a model that has a grid. Boxes and cages are read off its rules, so that its author
//! need say nothing. Where rules overlap, their names settle which are cages and jigsaw regions.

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
    /// The cells of each rule named `region …`, if those part the grid as a jigsaw's do.
    pub regions: Vec<Vec<usize>>,
    /// The rules with the word `cage` in their names, less those that overlap an earlier one. Without
    /// any such, the other rules on connected cells, if no two of them share a cell.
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
            regions: Vec::new(),
            cages: Vec::new(),
        };

        let mut groups: Vec<Cage> = (rules.iter().enumerate())
            .filter_map(|(rule, info)| {
                let cells: BTreeSet<usize> =
                    info.vars.iter().map(|var| cell_of.get(var).copied()).collect::<Option<_>>()?;
                (!cells.is_empty()).then(|| Cage { rule, cells: cells.into_iter().collect() })
            })
            .collect();
        let name = |group: &Cage| rules[group.rule].name.as_str();

        let is_region = |group: &Cage| name(group).starts_with("region ");
        let regions = groups.iter().filter(|group| is_region(group));
        let covered: usize = regions.clone().map(|region| region.cells.len()).sum();
        if covered == layout.cells.len()
            && disjoint(regions.clone()).len() == regions.clone().count()
        {
            layout.regions = regions.map(|region| region.cells.clone()).collect();
            groups.retain(|group| !is_region(group));
        }
        let is_cage = |group: &&Cage| name(group).split(' ').any(|word| word == "cage");
        layout.cages = disjoint(groups.iter().filter(is_cage));

        let mut seen = BTreeSet::new();
        groups.retain(|group| is_connected(grid, &group.cells) && seen.insert(group.cells.clone()));
        layout.take_lines_and_boxes(&mut groups);
        // Rules on single cells alone are givens.
        let are_cages = groups.iter().any(|group| group.cells.len() > 1);
        if layout.cages.is_empty() && are_cages && disjoint(&groups).len() == groups.len() {
            layout.cages = groups;
        }
        layout
    }

    /// Drops from `groups` the rows, the columns and the whole grid, and the boxes, which it notes.
    fn take_lines_and_boxes(&mut self, groups: &mut Vec<Cage>) {
        for lines in [(1, self.width), (self.height, 1), (self.height, self.width)] {
            groups.retain(|group| self.tile(&group.cells) != Some(lines));
        }
        let is_tiling = |&(height, width): &(usize, usize)| {
            let tiles =
                groups.iter().filter(|group| self.tile(&group.cells) == Some((height, width)));
            height > 1 && width > 1 && tiles.count() * height * width == self.cells.len()
        };
        let shapes: BTreeSet<_> =
            groups.iter().filter_map(|group| self.tile(&group.cells)).collect();
        self.boxes = shapes.into_iter().rev().find(is_tiling);
        groups.retain(|group| self.boxes.is_none() || self.tile(&group.cells) != self.boxes);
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

/// Those of `groups` that share no cell with one that was kept before them.
fn disjoint<'a>(groups: impl IntoIterator<Item = &'a Cage>) -> Vec<Cage> {
    let (mut kept, mut covered) = (Vec::new(), BTreeSet::<usize>::new());
    for group in groups {
        if !group.cells.iter().any(|cell| covered.contains(cell)) {
            covered.extend(&group.cells);
            kept.push(group.clone());
        }
    }
    kept
}

/// Whether `cells` are joined side to side.
fn is_connected(grid: &Grid, cells: &[usize]) -> bool {
    let mut unreached: BTreeSet<_> =
        cells.iter().map(|cell| (cell / grid.width(), cell % grid.width())).collect();
    let mut frontier: Vec<_> = unreached.pop_first().into_iter().collect();
    while let Some(cell) = frontier.pop() {
        frontier.extend(grid.neighbours(cell).filter(|neighbour| unreached.remove(neighbour)));
    }
    unreached.is_empty()
}
