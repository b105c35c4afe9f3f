//! The domains, as they stand in the batches' rows. They are compared with the real ones when a run begins, so nothing here
//! is undone.

use super::row::{LANES, Place, Row};
use super::{Batch, Filter, sums};
use crate::domain::{Conflict, Domains, Var, ones};

/// A variable's places are written this many at a time, which keeps the loop's length predictable.
const PLACES_AT_ONCE: usize = 8;

#[derive(Clone)]
pub(super) struct Cell {
    pub var: Var,
    values: u16,
    /// A bit for each batch that it is in.
    batches: u64,
    /// The spare ones are in row 0.
    places: Vec<[Place; PLACES_AT_ONCE]>,
}

#[derive(Clone)]
pub(super) struct Copies {
    pub origin: i64,
    pub cells: Vec<Cell>,
    pub rows: Vec<Row>,
    /// By row and lane, its cell.
    pub owners: Vec<Row>,
    /// A bit for each batch that may not be at its fixpoint.
    pub due: u64,
}

impl Copies {
    /// `cells_of` has the variables of each rule, by their places among `vars`.
    pub fn new(vars: &[Var], origin: i64, batches: &[Batch], cells_of: &[Vec<usize>]) -> Self {
        let mut rows = vec![Row::default(); batches.last().map_or(1, |last| last.rows.end)];
        let mut cells = Vec::from_iter(vars.iter().map(|&var| Cell {
            var,
            values: 0,
            batches: 0,
            places: Vec::new(),
        }));
        let (mut owners, mut places) = (rows.clone(), vec![Vec::new(); vars.len()]);
        for (number, batch) in batches.iter().enumerate() {
            if matches!(batch.filter, Filter::Sums(_)) {
                rows[batch.rows.clone()].fill(Row([sums::VACANT; LANES]));
            }
            for (lane, &rule) in batch.rules.iter().enumerate() {
                for (row, &cell) in batch.rows.clone().zip(&cells_of[rule]) {
                    owners[row][lane] = cell as u16;
                    cells[cell].batches |= 1 << number;
                    places[cell].push(Place::new(row, lane));
                }
            }
        }
        for (cell, mut places) in cells.iter_mut().zip(places) {
            places.resize(places.len().next_multiple_of(PLACES_AT_ONCE), Place::default());
            cell.places = places.as_chunks().0.to_vec();
        }
        Self { origin, cells, rows, owners, due: 0 }
    }

    #[inline(always)]
    fn write(&mut self, cell: usize, values: u16) {
        let (cell, rows) = (&mut self.cells[cell], &mut self.rows[..]);
        (cell.values, self.due) = (values, self.due | cell.batches);
        for places in &cell.places {
            places.iter().for_each(|place| place.write(rows, values));
        }
    }

    #[inline(always)]
    pub fn catch_up(&mut self, domains: &Domains) {
        let (origin, mut now) = (self.origin, [0; 64]);
        for first in (0..self.cells.len()).step_by(now.len()) {
            let mut stale = 0;
            for (bit, (cell, now)) in self.cells[first..].iter().zip(&mut now).enumerate() {
                *now = domains.window(cell.var, origin) as u16;
                stale |= u64::from(*now != cell.values) << bit;
            }
            for bit in ones(stale) {
                self.write(first + bit, now[bit]);
            }
        }
    }

    #[inline(always)]
    pub fn remove(
        &mut self,
        cell: usize,
        lost: u16,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let Cell { var, values, .. } = self.cells[cell];
        if values & lost != 0 {
            domains.remove_window(var, self.origin, (values & lost).into())?;
            self.write(cell, values & !lost);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn fix(&mut self, cell: usize, value: u16, domains: &mut Domains) -> Result<(), Conflict> {
        domains.fix(self.cells[cell].var, self.origin + i64::from(value.trailing_zeros()))?;
        self.write(cell, value);
        Ok(())
    }
}
