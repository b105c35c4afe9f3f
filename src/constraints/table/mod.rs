//! Constraints given by their allowed rows: as a list, or as a closure that recognises them.

mod compact;
mod filter;
mod live;
mod predicate;
mod small;

pub(crate) use predicate::{Predicate, Test};

use std::collections::HashMap;
use std::sync::Arc;

use self::filter::Filter;
use crate::domain::{Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup};

/// Rows of one width, end to end.
pub(crate) struct Rows {
    width: usize,
    count: usize,
    cells: Vec<i64>,
}

impl Rows {
    pub fn new(width: usize) -> Self {
        Self { width, count: 0, cells: Vec::new() }
    }

    pub fn push(&mut self, row: &[i64]) {
        debug_assert_eq!(row.len(), self.width);
        self.cells.extend_from_slice(row);
        self.count += 1;
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[i64]> {
        (0..self.count).map(|row| self.get(row))
    }

    fn get(&self, row: usize) -> &[i64] {
        &self.cells[row * self.width..][..self.width]
    }
}

/// For each position, the first one that has the same variable.
fn first_occurrences(vars: &[Var]) -> Vec<usize> {
    let mut firsts = HashMap::new();
    vars.iter().enumerate().map(|(at, var)| *firsts.entry(var.index()).or_insert(at)).collect()
}

/// The variables take the values of one of the rows.
#[derive(Clone)]
pub(crate) struct Table {
    vars: Vec<Var>,
    rows: Arc<Rows>,
    filter: Option<Filter>,
}

impl Table {
    pub fn new(vars: &[Var], rows: Arc<Rows>) -> Self {
        Self { vars: vars.to_vec(), rows, filter: None }
    }
}

impl Constraint for Table {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.rows.iter().any(|row| row == values)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.filter = Some(Filter::new(&self.vars, Arc::clone(&self.rows), setup));
        setup.checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.filter.as_mut().expect("it was set up").propagate(domains)
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        self.filter.as_ref().expect("it was set up").explain(inference)
    }
}
