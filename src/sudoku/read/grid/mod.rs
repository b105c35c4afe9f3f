//! Puzzles that are written a row a line. Rows are held until something else follows them, so a grid
//! that lacks a row never borrows one from the next. `stretch` cuts them at gaps, `table` tries each
//! way to `split` a cut into cells, and `misfit` says what is wrong with the rest.

mod boxes;
mod labels;
mod misfit;
mod split;
mod stretch;
mod table;

use std::mem::take;

pub use self::labels::is_heading;
use self::stretch::stretches;
use super::results::Found;
use super::{Layout, Options};

const MAX_ROWS: usize = 8192;

#[derive(Clone)]
struct Row {
    line: usize,
    text: String,
    role: Role,
    /// How many empty lines come before it.
    gap: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub enum Role {
    Cells,
    /// Symbols in their order: the columns' labels, or a row that happens to look so.
    Heading,
    /// Only delimiters: an empty row, or a margin.
    Empty,
    /// Only `-`, `*` or `_`: an empty row, or a rule.
    Dashes,
    Rule,
}

impl Row {
    fn has_cells(&self) -> bool {
        self.role <= Role::Heading
    }
}

/// Rows with nothing but gaps and rules between them.
#[derive(Default)]
pub struct Block {
    rows: Vec<Row>,
    /// How many empty lines have come since the last row or puzzle.
    pub gap: usize,
    /// The numbers that stood above the rows.
    header: Vec<usize>,
}

impl Block {
    pub fn last_row(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().rev().take(3).filter(|row| row.has_cells()).take(1).map(|row| &*row.text)
    }

    /// Takes a row, and the `numbers` above it.
    pub fn push(&mut self, line: usize, role: Role, text: &str, numbers: &[usize]) {
        let mut gap = take(&mut self.gap);
        let is_second = self.rows.len() == 1 || self.rows.last().is_some_and(|above| above.gap > 0);
        let is_under_header = role == Role::Dashes && is_second && text.contains('|');
        match self.rows.last_mut().map(|above| &mut above.role) {
            None => self.header = numbers.into(),
            // The header of a Markdown table is no row.
            Some(above @ (Role::Heading | Role::Empty)) if is_under_header => *above = Role::Rule,
            // One frame ends, and the next begins.
            Some(Role::Rule) if role == Role::Rule => gap = gap.max(1),
            _ => {}
        }
        self.rows.push(Row { line, text: text.into(), role, gap });
    }

    /// Gives all that the rows hold.
    pub fn close(&mut self, options: &Options) -> Vec<Found> {
        let rows = take(&mut self.rows);
        let stretches = stretches(&rows, &self.header, options);
        stretches.into_iter().flat_map(|stretch| stretch.read(&rows, options)).collect()
    }

    /// Whether the last rows are a grid or sound puzzles, so that they need no more.
    pub fn is_whole(&self, options: &Options) -> bool {
        let end = self.rows.iter().rposition(Row::has_cells).unwrap_or(0);
        let mut stretches = stretches(&self.rows, &self.header, options).into_iter();
        let Some(last) = stretches.find(|last| last.rows.contains(&end)) else { return false };
        last.grids.is_some() || last.read(&self.rows, options).iter().all(is_sound)
    }

    /// Gives the earlier grids, if there are too many rows to hold. If no gap shows where one ends, a
    /// missing row would shift the grids after it, and most of them would have clashes.
    pub fn relieve(&mut self, options: &Options) -> Vec<Found> {
        if self.rows.len() < MAX_ROWS {
            return Vec::new();
        }
        let ends = stretches(&self.rows, &[], options).into_iter().map(|each| each.rows.end);
        let gap = ends.take_while(|&end| end <= MAX_ROWS - stretch::MAX_GRID_ROWS).last();
        let (first, size) = (self.rows[0].line, misfit::extent(&self.rows).0.clamp(1, 49));
        let rest = self.rows.split_off(gap.unwrap_or(MAX_ROWS / 2 / size * size));
        let witnesses = rest.get(..32 * size).and_then(|rows| table::grids(rows, &[], options));
        let sound = witnesses.iter().flatten().filter(|found| is_sound(found)).count();
        let cause = "the next grids may be out of step by a row; separate them with empty lines";
        let found = Some(self.close(options)).filter(|_| gap.is_some() || sound >= 24);
        self.rows = rest;
        found.unwrap_or(vec![Err(Layout::Grid.error(first, cause)).into()])
    }
}

fn is_sound(found: &Found) -> bool {
    found.outcome.as_ref().is_ok_and(|entry| entry.sudoku.clash().is_none())
}
