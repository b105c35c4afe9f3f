//! Chooses how to filter a table, and explains for every method. After a run, each value left is in a
//! row whose values are all left.

use std::sync::{Arc, OnceLock};

use super::compact::CompactTable;
use super::small::{FewRows, Pairs};
use super::{Rows, first_occurrences};
use crate::constraints::column::Losses;
use crate::domain::{Conflict, Domains, Relation, Var};
use crate::propagation::{Inference, Reason, Setup};
use crate::ranking::SortByRank;

/// The hint of an inference is its column.
#[derive(Clone)]
pub(super) struct Filter {
    vars: Vec<Var>,
    rows: Arc<Rows>,
    /// The rows that the declared domains allow.
    possible: Vec<usize>,
    /// The same in the order of each column, once a reason needs that.
    by_column: Vec<OnceLock<Vec<usize>>>,
    method: Method,
}

#[derive(Clone)]
enum Method {
    Pairs(Pairs),
    FewRows(FewRows),
    Compact(CompactTable),
}

impl Filter {
    pub fn new(vars: &[Var], rows: Arc<Rows>, setup: &mut Setup<'_>) -> Self {
        let (firsts, declared) = (first_occurrences(vars), setup.domains());
        let is_possible = |row: &[i64]| {
            (0..vars.len())
                .all(|at| row[at] == row[firsts[at]] && declared.contains(vars[at], row[at]))
        };
        let possible: Vec<usize> = (0..rows.count).filter(|&r| is_possible(rows.get(r))).collect();
        let listed: Vec<&[i64]> = possible.iter().map(|&row| rows.get(row)).collect();
        let are_words = vars.iter().all(|&var| declared.is_word(var));
        let method = match *vars {
            [x, y] if are_words => Method::Pairs(Pairs::new([x, y], &listed, declared)),
            _ if are_words && listed.len() <= 64 => {
                Method::FewRows(FewRows::new(vars, &listed, declared))
            }
            _ => Method::Compact(CompactTable::new(vars, &listed, setup)),
        };
        setup.reasons_cost(possible.len() / 4);
        Self {
            vars: vars.to_vec(),
            rows,
            possible,
            by_column: vec![OnceLock::new(); vars.len()],
            method,
        }
    }

    #[inline]
    pub fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        match &mut self.method {
            Method::Pairs(method) => method.propagate(domains),
            Method::FewRows(method) => method.propagate(domains),
            Method::Compact(method) => method.propagate(domains),
        }
    }

    /// Names a lost value from each row that goes against the inference.
    pub fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (position, atom) = (inference.hint() as usize, inference.needed());
        let mut losses = Losses::new(self.vars.iter().copied(), inference);
        let against = match atom.filter(|atom| atom.relation() == Relation::NotEqual) {
            Some(removal) => self.rows_with(position, removal.value()),
            None => &self.possible,
        };
        for row in against.iter().map(|&row| self.rows.get(row)) {
            let mut cells = row.iter().copied().enumerate();
            let agrees = atom.is_some_and(|atom| atom.accepts(row[position]));
            if !agrees && !cells.clone().any(|(at, value)| losses.denies(at, value)) {
                let lost = cells.find(|&(at, value)| losses.had_lost(at, value));
                let (at, value) = lost.expect("the row was dead");
                losses.deny(at, value);
            }
        }
        losses.into_reason()
    }

    /// The possible rows that have `value` at `position`.
    fn rows_with(&self, position: usize, value: i64) -> &[usize] {
        let cell = |row: usize| self.rows.get(row)[position];
        let sorted = self.by_column[position].get_or_init(|| {
            let mut rows = self.possible.clone();
            rows.sort_by_rank(|&row| cell(row));
            rows
        });
        let from = &sorted[sorted.partition_point(|&row| cell(row) < value)..];
        &from[..from.partition_point(|&row| cell(row) == value)]
    }
}
