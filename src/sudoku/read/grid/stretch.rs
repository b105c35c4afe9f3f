//! Decides which of a run of rows make one grid.

use std::{cell::LazyCell, ops::Range};

use super::{Row, misfit, table};
use crate::sudoku::read::Options;
use crate::sudoku::read::results::Found;

/// More rows than the largest grid takes, with its labels, margins and rules.
pub const MAX_GRID_ROWS: usize = 110;

/// Consecutive rows, and their grids if they make such.
pub struct Stretch {
    pub rows: Range<usize>,
    pub grids: Option<Vec<Found>>,
}

/// Cuts the rows at gaps. A grid may have gaps inside, but none wider than the one after it.
pub fn stretches(rows: &[Row], header: &[usize], options: &Options) -> Vec<Stretch> {
    let gap = |row: usize| rows.get(row).map_or(usize::MAX, |row| row.gap);
    let (mut stretches, mut start) = (Vec::<Stretch>::new(), 0);
    while start < rows.len() {
        let mut ends = (start + 1..=rows.len()).filter(|&end| gap(end) > 0);
        let first_end = ends.next().unwrap_or(rows.len());
        let width = LazyCell::new(move || misfit::extent(&rows[start..first_end]).0);
        let grids = |end: usize| Some(end).zip(table::grids(&rows[start..end], header, options));
        // Spaces for blanks hide a row's width, so nine rows are always worth a try.
        let is_plausible = |&end: &usize| {
            let count = rows[start..end].iter().filter(|row| row.has_cells()).count();
            let fits = count == 9 || count > 1 && count.abs_diff(*width) <= 2;
            fits && widest_gap(&rows[start..end]) <= gap(end)
        };
        let ends = ends.take_while(|end| end - start < MAX_GRID_ROWS).filter(is_plausible);
        let across_gaps = || ends.filter_map(grids).find(|(_, grids)| grids.len() == 1);
        let (end, grids) = grids(first_end).or_else(across_gaps).unzip();
        let mut later = Stretch { rows: start..end.unwrap_or(first_end), grids };
        while let Some(earlier) = stretches.pop_if(|earlier| earlier.shares_fault(&later, rows)) {
            later = Stretch { rows: earlier.rows.start..later.rows.end, grids: None };
        }
        start = later.rows.end;
        stretches.push(later);
    }
    stretches
}

fn widest_gap(rows: &[Row]) -> usize {
    rows.iter().skip(1).map(|row| row.gap).max().unwrap_or(0)
}

impl Stretch {
    pub fn read(self, rows: &[Row], options: &Options) -> Vec<Found> {
        let misfits = || misfit::explain(&rows[self.rows], options).into_iter().map(Found::from);
        self.grids.unwrap_or_else(|| misfits().collect())
    }

    /// Whether this and the next are one damaged grid, or one is a grid only thanks to the other's rows.
    fn shares_fault(&self, next: &Self, rows: &[Row]) -> bool {
        let near = |of: &Self| &rows[of.rows.start..of.rows.end.min(of.rows.start + MAX_GRID_ROWS)];
        let (first, second) = if next.grids.is_some() { (next, self) } else { (self, next) };
        let Some(other) = second.grids.is_none().then(|| near(second)) else { return false };
        let [(width, count), (other_width, more)] = [near(first), other].map(misfit::extent);
        // The same gap within grids as between them does not show where one ends, unless the leftover
        // is a grid with one odd band.
        let has_bands = near(first).iter().filter(|row| row.gap > 0).count() < count / 2;
        let is_one_off = first.grids.is_some() && has_bands && count.abs_diff(more) == 1;
        let is_within = rows[next.rows.start].gap <= widest_gap(near(first)) && !is_one_off;
        width == other_width && (is_within || count + more <= width)
    }
}
