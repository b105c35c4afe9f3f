//! The filtering of a large table. After a run, a row is live just if all its values are left, and each
//! value left is in a live row.
//!
//! Demeulenaere and others, "Compact-Table: efficiently filtering table constraints with reversible
//! sparse bit-sets", 2016.

use super::live::{LiveRows, Support};
use crate::constraints::column::Column;
use crate::domain::{Conflict, Domains, Var, ones};
use crate::propagation::Setup;

#[derive(Clone)]
pub(super) struct CompactTable {
    columns: Vec<Column>,
    /// By column, word and bit.
    supports: Vec<Vec<Vec<Support>>>,
    live: LiveRows,
    /// For each word of the column at hand, the values that it has just lost.
    lost: Vec<u64>,
}

impl CompactTable {
    pub fn new(vars: &[Var], rows: &[&[i64]], setup: &mut Setup<'_>) -> Self {
        let (mut columns, mut supports) = (Vec::new(), Vec::new());
        for (position, &var) in vars.iter().enumerate() {
            let values = rows.iter().map(|row| row[position]);
            let column = Column::new(var, values.clone(), setup);
            supports.push(supports_of(&column, values));
            columns.push(column);
        }
        let live = LiveRows::all(rows.len(), setup);
        Self { columns, supports, live, lost: Vec::new() }
    }

    /// Kills the rows whose value in one column is gone, and tells whether there were any.
    #[inline]
    fn update_rows(&mut self, position: usize, domains: &mut Domains) -> bool {
        let column = &self.columns[position];
        let (mut lost_count, mut left_count) = (0, 0);
        self.lost.clear();
        self.lost.extend((0..column.word_count()).map(|word| column.refresh(word, domains)));
        if self.lost.iter().all(|&lost| lost == 0) {
            return false;
        }
        for (word, lost) in self.lost.iter().enumerate() {
            lost_count += lost.count_ones();
            left_count += column.left(word, domains).count_ones();
        }
        let mark_left = left_count <= lost_count;
        for (word, supports) in self.supports[position].iter().enumerate() {
            let marked = if mark_left { column.left(word, domains) } else { self.lost[word] };
            ones(marked).for_each(|bit| self.live.mark(&supports[bit], domains));
        }
        self.live.sift(mark_left, domains)
    }

    #[inline]
    fn filter_column(&mut self, position: usize, domains: &mut Domains) -> Result<(), Conflict> {
        let column = &self.columns[position];
        for (word, supports) in self.supports[position].iter_mut().enumerate() {
            let kept = ones(column.left(word, domains))
                .filter(|&bit| self.live.meets(&mut supports[bit], domains))
                .fold(0, |kept, bit| kept | 1 << bit);
            column.narrow(word, kept, domains)?;
        }
        Ok(())
    }

    pub fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (mut killers, mut last_killer) = (0, 0);
        for position in 0..self.columns.len() {
            if self.update_rows(position, domains) {
                (killers, last_killer) = (killers + 1, position);
            }
        }
        if self.live.is_empty(domains) {
            return domains.fail();
        }
        for position in 0..self.columns.len() {
            // A column's own losses take no row from its other values.
            let may_lose = killers > 1 || killers == 1 && position != last_killer;
            domains.hint(position as u32);
            if may_lose && !domains.is_fixed(self.columns[position].var) {
                self.filter_column(position, domains)?;
            }
            self.columns[position].confine(domains)?;
        }
        domains.at_fixpoint();
        Ok(())
    }
}

/// By word and bit of `column`, the rows that hold that value, given the value of each row.
fn supports_of(column: &Column, values: impl ExactSizeIterator<Item = i64>) -> Vec<Vec<Support>> {
    let row_count = values.len();
    let mut words: Vec<Vec<Vec<usize>>> = vec![Vec::new(); column.word_count()];
    for (row, place) in values.map(|value| column.place(value)).enumerate() {
        let (word, bit) = (&mut words[place / 64], place % 64);
        word.resize(word.len().max(bit + 1), Vec::new());
        word[bit].push(row);
    }
    let support = |rows| Support::new(rows, row_count);
    words.into_iter().map(|word| word.into_iter().map(support).collect()).collect()
}
