//! A linear program that is solved again and again from its last basis, by the dual simplex method.
//!
//! It knows nothing of the engine, and nothing that it gives is trusted. It uses only the four operations of
//! arithmetic, in a fixed order, so it gives the same on every processor.
//!
//! Each row has a *logical* variable that equals its sum, numbered after the columns. Every column has two finite
//! bounds, so any basis can be made dual feasible by putting each at the right one.

mod dual;
mod factors;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::dual::Scratch;
use self::factors::{Entry, Factors, Lists, subtract};

/// By how much a value may miss its bounds, and a reduced cost its sign.
pub(crate) const FEASIBLE: f64 = 1e-6;
const OPTIMAL: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Optimal,
    Infeasible,
    /// The objective has passed the cutoff.
    CutOff,
    /// It has done the work that it was allowed.
    Unfinished,
}

/// All that a pivot changes, but the factors.
#[derive(Clone, Default)]
struct State {
    /// By variable.
    values: Vec<f64>,
    reduced_costs: Vec<f64>,
    is_basic: Vec<bool>,
    /// By position: the variable, and its steepest-edge weight.
    basic: Vec<u32>,
    weights: Vec<f64>,
    objective: f64,
}

#[derive(Default)]
pub(crate) struct Simplex {
    costs: Vec<f64>,
    /// By variable.
    bounds: Vec<(f64, f64)>,
    rows: Vec<Arc<[Entry]>>,
    columns: Lists,
    state: State,
    factors: Factors,
    /// Rows have come or gone since the last factorisation.
    has_new_rows: bool,
    /// The variables that are not fixed.
    free: Vec<u32>,
    scratch: Scratch,
    /// A count of the steps of arithmetic so far.
    pub work: usize,
}

impl Simplex {
    /// It minimises, and has no rows yet. The costs should be at most about 1, and so should each row's entries.
    pub fn new(costs: Vec<f64>) -> Self {
        let zeros = vec![0.0; costs.len()];
        let state = State {
            values: zeros.clone(),
            reduced_costs: zeros,
            is_basic: vec![false; costs.len()],
            ..State::default()
        };
        Self {
            bounds: vec![(0.0, 0.0); costs.len()],
            costs,
            state,
            has_new_rows: true,
            ..Self::default()
        }
    }

    pub fn set_bounds(&mut self, column: usize, bounds: (f64, f64)) {
        self.bounds[column] = bounds;
    }

    /// One of its bounds may be infinite.
    pub fn add_row(&mut self, entries: Arc<[Entry]>, bounds: (f64, f64)) {
        let state = &mut self.state;
        state.basic.push(self.bounds.len() as u32);
        state.weights.push(1.0);
        state.values.push(0.0);
        state.reduced_costs.push(0.0);
        state.is_basic.push(true);
        self.bounds.push(bounds);
        self.rows.push(entries);
        self.has_new_rows = true;
    }

    /// Whether the solution would be the same without `row`.
    pub fn is_slack(&self, row: usize) -> bool {
        self.state.is_basic[self.costs.len() + row]
    }

    /// Drops each row that is not `kept`, which must be [slack](Self::is_slack).
    pub fn keep_rows(&mut self, kept: &[bool]) {
        fn keep<T>(items: &mut Vec<T>, is_kept: impl Fn(usize) -> bool) {
            let mut places = 0..;
            items.retain(|_| places.next().is_some_and(&is_kept));
        }
        let (columns, state) = (self.costs.len(), &mut self.state);
        let is_kept = |var: usize| var < columns || kept[var - columns];
        let mut numbers = Vec::new();
        (0..self.bounds.len()).fold(0, |next, var| {
            numbers.push(next);
            next + u32::from(is_kept(var))
        });
        keep(&mut state.weights, |position| is_kept(state.basic[position] as usize));
        state.basic.retain(|&var| is_kept(var as usize));
        state.basic.iter_mut().for_each(|var| *var = numbers[*var as usize]);
        keep(&mut state.values, is_kept);
        keep(&mut state.reduced_costs, is_kept);
        keep(&mut state.is_basic, is_kept);
        keep(&mut self.bounds, is_kept);
        keep(&mut self.rows, |row| kept[row]);
        self.has_new_rows = true;
    }

    /// For each column, whether it is basic.
    pub fn basic_columns(&self) -> &[bool] {
        &self.state.is_basic[..self.costs.len()]
    }

    /// Returns to an earlier basis, given for each column and then for each row whether it is in that.
    pub fn set_basis(&mut self, is_basic: Vec<bool>) {
        let state = &mut self.state;
        state.basic = (0..).zip(&is_basic).filter(|own| *own.1).map(|own| own.0).collect();
        assert_eq!(state.basic.len(), self.rows.len(), "a basis has a variable for each row");
        state.is_basic = is_basic;
        state.weights.fill(1.0);
        self.scratch.is_doubtful = true;
    }

    /// Goes on from the last basis, for about so much `work`, until the objective passes the `cutoff`.
    pub fn solve(&mut self, cutoff: f64, work: usize) -> Status {
        let end = self.work.saturating_add(work);
        self.refresh(self.has_new_rows || self.is_worn());
        loop {
            match self.pivot(cutoff) {
                Some(status) => return status,
                None if self.work >= end => return Status::Unfinished,
                None if self.is_worn() => self.refresh(true),
                None => {}
            }
        }
    }

    /// At an optimum, how much the objective would rise within some `pivots` if a basic `column` had these `bounds`.
    /// It is infinite at the `cutoff`.
    pub fn probe(&mut self, column: usize, bounds: (f64, f64), pivots: usize, cutoff: f64) -> f64 {
        let (state, changes) = (self.state.clone(), self.factors.changes());
        let before = std::mem::replace(&mut self.bounds[column], bounds);
        let status = (0..pivots).find_map(|_| self.pivot(cutoff));
        let rise = self.state.objective - state.objective;
        (self.bounds[column], self.state, self.scratch.is_doubtful) = (before, state, false);
        self.factors.undo_to(changes);
        self.work += self.bounds.len() / 2;
        if matches!(status, Some(Status::Infeasible | Status::CutOff)) {
            f64::INFINITY
        } else {
            rise
        }
    }

    pub fn objective(&self) -> f64 {
        self.state.objective
    }

    /// Those of the columns.
    pub fn values(&self) -> &[f64] {
        &self.state.values[..self.costs.len()]
    }

    /// For each row. One that is positive is for its lower bound.
    pub fn duals(&self) -> &[f64] {
        &self.state.reduced_costs[self.costs.len()..]
    }

    /// Just after [`Status::Infeasible`], duals that prove it.
    pub fn ray(&self) -> &[f64] {
        &self.scratch.inverse_row
    }

    /// The multiples of the rows that express `column` by the variables that are not basic, if it is itself.
    pub fn inverse_row(&mut self, column: usize) -> Option<&[f64]> {
        let position = self.state.basic.iter().position(|&var| var as usize == column)?;
        self.find_inverse_row(position, 1.0);
        Some(&self.scratch.inverse_row)
    }

    /// Whether it is time to factorise afresh.
    fn is_worn(&self) -> bool {
        self.factors.changes() >= 40 || self.scratch.is_doubtful
    }

    /// Works out the reduced costs and the values from the basis.
    fn refresh(&mut self, factorises: bool) {
        if factorises && !self.factorise() || !self.price() {
            self.start_over();
        }
        let (columns, State { values, is_basic, basic, objective, .. }) =
            (self.costs.len(), &mut self.state);
        let Scratch { by_row, column: solved, .. } = &mut self.scratch;
        for (var, &value) in
            values.iter().enumerate().filter(|&(var, &value)| value != 0.0 && !is_basic[var])
        {
            match var.checked_sub(columns) {
                None => subtract(value, self.columns.get(var), by_row),
                Some(row) => by_row[row] += value,
            }
        }
        self.factors.solve(by_row, solved);
        basic.iter().zip(&*solved).for_each(|(&var, &value)| values[var as usize] = value);
        *objective =
            self.costs.iter().zip(&*values).fold(0.0, |sum, (cost, value)| sum + cost * value);
        self.work += 4 * values.len() + 2 * self.factors.size();
    }

    fn factorise(&mut self) -> bool {
        if std::mem::take(&mut self.has_new_rows) {
            let rows = (0..).zip(&self.rows);
            let entries = rows.flat_map(|(row, own)| {
                own.iter().map(move |&(column, value)| (column, (row, value)))
            });
            self.columns.gather(self.costs.len(), entries);
            self.work += 3 * self.columns.size();
        }
        self.scratch.reset(self.rows.len(), self.bounds.len());
        let entries = (0..).zip(&self.state.basic).flat_map(|(position, &var)| {
            let row = (var as usize).checked_sub(self.costs.len());
            let own = if row.is_some() { &[] } else { self.columns.get(var as usize) };
            own.iter()
                .copied()
                .chain(row.map(|row| (row as u32, -1.0)))
                .map(move |entry| (position, entry))
        });
        self.factors.factorise(self.rows.len(), entries).map(|work| self.work += work).is_some()
    }

    /// Puts each variable that is not basic at the bound that its reduced cost asks for. False if there is no such bound.
    fn price(&mut self) -> bool {
        let (columns, State { values, reduced_costs, is_basic, basic, .. }) =
            (self.costs.len(), &mut self.state);
        let by_position = &mut self.scratch.by_position;
        basic
            .iter()
            .zip(&mut *by_position)
            .for_each(|(&var, own)| *own = self.costs.get(var as usize).copied().unwrap_or(0.0));
        let (of_columns, duals) = reduced_costs.split_at_mut(columns);
        self.factors.solve_transposed(by_position, duals);
        of_columns.copy_from_slice(&self.costs);
        for (&dual, row) in duals.iter().zip(&self.rows).filter(|own| *own.0 != 0.0) {
            subtract(dual, row, of_columns);
            self.work += row.len();
        }
        self.free.clear();
        for (var, (&(lower, upper), cost)) in self.bounds.iter().zip(reduced_costs).enumerate() {
            self.free.extend((lower < upper).then_some(var as u32));
            let is_high = if cost.abs() > OPTIMAL {
                *cost < 0.0
            } else {
                upper - values[var] < values[var] - lower
            };
            let [wanted, other] = if is_high { [upper, lower] } else { [lower, upper] };
            match (is_basic[var], wanted.is_finite()) {
                (true, _) => *cost = 0.0,
                (false, true) => values[var] = wanted,
                (false, false) if cost.abs() < 1e-4 => (values[var], *cost) = (other, 0.0),
                (false, false) => return false,
            }
        }
        true
    }

    /// Rounding errors have spoilt the basis, so it takes that of the logical variables.
    fn start_over(&mut self) {
        let (columns, state) = (self.costs.len(), &mut self.state);
        state.basic = (columns as u32..self.bounds.len() as u32).collect();
        state.is_basic.iter_mut().enumerate().for_each(|(var, own)| *own = var >= columns);
        state.weights.fill(1.0);
        assert!(self.factorise() && self.price(), "that basis is sound");
    }
}
