//! Holds rows until it is sure where their grids end, in bounded memory.

use std::ops::Range;

use super::super::{Layout, Options};
use super::found::{Found, Grid, found};
use super::stretch::{Stretch, stretches};
use super::table::Table;
use super::{MAX_GRID_LINES, Role, Row};

const MAX_ROWS: usize = 8192;
/// How many grids are looked at to judge whether those before them are in step.
const WITNESSES: usize = 32;

/// Rows with nothing but gaps between them.
#[derive(Default)]
pub struct Block {
    rows: Vec<Row>,
    /// The numbers that stood above them.
    header: Vec<usize>,
    /// The first line of grids that were given out in a pause, if no gap has followed them.
    unparted_since: Option<usize>,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The last row, less any frame after it.
    pub fn last_cells(&self) -> Option<&str> {
        self.rows.iter().rev().take(3).find(|row| row.has_cells()).map(|row| &*row.text)
    }

    /// Takes a row, and the `numbers` above it. Gives the earlier grids if there are too many to hold.
    pub fn push(
        &mut self,
        mut row: Row,
        numbers: &mut Vec<usize>,
        options: &Options,
    ) -> Vec<Found> {
        match self.rows.last() {
            // One frame ends, and the next begins.
            Some(last) if last.role == Role::Rule && row.role == Role::Rule => {
                row.gap = row.gap.max(1)
            }
            Some(_) => {}
            None if row.gap > 0 || row.role == Role::Rule => self.unparted_since = None,
            None => {}
        }
        if !numbers.is_empty() {
            self.header = std::mem::take(numbers);
        }
        self.rows.push(row);
        if self.rows.len() < MAX_ROWS { Vec::new() } else { self.relieve(options) }
    }

    /// Drops a round number on its own, which at the top of a list counts its puzzles.
    pub fn forget_count(&mut self) {
        if let [Row { text, .. }] = &self.rows[..]
            && !text.starts_with('0')
            && text.trim().parse::<u32>().is_ok_and(|count| count % 100 == 0 && count <= 10_000_000)
        {
            self.rows.clear();
        }
    }

    /// Gives all that the rows hold.
    pub fn close(&mut self, options: &Options) -> Vec<Found> {
        let mut found = self.read(&stretches(&self.rows), options);
        if let (Some(Found::Other(Err(error))), Some(since)) =
            (found.first_mut(), self.unparted_since.take())
        {
            error.cause += &format!(
                "; no empty line separates the grids since line {since}, so the answers from there on are \
                 not to be trusted"
            );
        }
        self.rows.clear();
        self.header.clear();
        found
    }

    /// The same, unless more rows may yet complete a grid.
    pub fn pause(&mut self, options: &Options) -> Vec<Found> {
        let mut stretches = stretches(&self.rows);
        stretches.retain(|stretch| self.rows[stretch.rows.clone()].iter().any(Row::has_cells));
        let Some(last) = stretches.pop() else { return Vec::new() };
        let is_puzzle = |found: &Found| matches!(found, Found::Other(Ok(entry)) if entry.sudoku().clash().is_none());
        let since = match last.table {
            Some(_) if last.rows.start == 0 => self.unparted_since.or(Some(self.rows[0].line)),
            Some(_) => Some(self.rows[last.rows.start].line),
            None if self.read(&[last], options).iter().all(is_puzzle) => None,
            None => return Vec::new(),
        };
        let found = self.close(options);
        self.unparted_since = since;
        found
    }

    fn read(&self, stretches: &[Stretch], options: &Options) -> Vec<Found> {
        stretches
            .iter()
            .flat_map(|stretch| found(&self.rows, stretch, &self.header, options))
            .collect()
    }

    fn relieve(&mut self, options: &Options) -> Vec<Found> {
        let mut stretches = stretches(&self.rows);
        stretches.retain(|stretch| stretch.rows.end < MAX_ROWS - 2 * MAX_GRID_LINES);
        let (end, found) = match stretches.last() {
            Some(last) => (last.rows.end, self.read(&stretches, options)),
            None => self.unparted_start(options),
        };
        self.rows.drain(..end);
        found
    }

    /// The first grids of a great many with nothing between, and how many rows they take. If a row were
    /// missing among them, most of those that follow would be shifted, and have clashes.
    fn unparted_start(&self, options: &Options) -> (usize, Vec<Found>) {
        let stretch =
            |rows: Range<usize>| Stretch { table: Table::find(&self.rows[rows.clone()]), rows };
        let period = (4..MAX_GRID_LINES).find(|&end| stretch(0..end).table.is_some()).unwrap_or(1);
        let end = MAX_ROWS / 2 / period * period;
        let witnesses = self.read(&[stretch(end..end + WITNESSES * period)], options);
        let is_sound = |(Found::Grid(Grid { outcome, .. }) | Found::Other(outcome)): &&Found| {
            outcome.as_ref().is_ok_and(|entry| entry.sudoku().clash().is_none())
        };
        if 4 * witnesses.iter().filter(is_sound).count() > 3 * witnesses.len() {
            return (end, self.read(&[stretch(0..end)], options));
        }
        let cause = format!(
            "the grids from here to line {} may be out of step by a row; separate them with empty lines",
            self.rows[end - 1].line
        );
        (end, vec![Found::Other(Err(Layout::Grid.error(self.rows[0].line, cause)))])
    }
}
