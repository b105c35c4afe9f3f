//! One pivot: the leaving row by dual steepest edge, and the entering column by a ratio test that flips bounds
//! (Koberstein, 2005).

use super::factors::subtract;
use super::{FEASIBLE, OPTIMAL, Simplex, State, Status};

const LEAST_PIVOT: f64 = 1e-7;
const LEAST_WEIGHT: f64 = 1e-4;

#[derive(Default)]
pub(super) struct Scratch {
    /// These two are all 0 between uses.
    pub by_row: Vec<f64>,
    pub by_position: Vec<f64>,
    pub inverse_row: Vec<f64>,
    /// By variable: how fast the leaving one moves toward its bound as that rises.
    rates: Vec<f64>,
    /// By position.
    pub column: Vec<f64>,
    other: Vec<f64>,
    candidates: Vec<Candidate>,
    flipped: Vec<u32>,
    /// The factors have given two different values for one pivot.
    pub is_doubtful: bool,
}

#[derive(Clone, Copy)]
struct Candidate {
    var: u32,
    /// The sizes of its rate and its reduced cost.
    rate: f64,
    cost: f64,
}

impl Scratch {
    pub fn reset(&mut self, rows: usize, vars: usize) {
        for own in [
            &mut self.by_row,
            &mut self.by_position,
            &mut self.inverse_row,
            &mut self.column,
            &mut self.other,
        ] {
            own.resize(rows, 0.0);
        }
        self.rates.resize(vars, 0.0);
        self.is_doubtful = false;
    }
}

impl Simplex {
    /// `None` if there is more to do.
    pub(super) fn pivot(&mut self, cutoff: f64) -> Option<Status> {
        if self.state.objective > cutoff {
            return Some(Status::CutOff);
        }
        let Some((position, bound)) = self.leaving() else { return Some(Status::Optimal) };
        let leaving = self.state.basic[position] as usize;
        let excess = self.state.values[leaving] - bound;
        self.find_inverse_row(position, excess.signum());
        self.find_rates();
        let Some(entering) = self.entering(excess.abs()) else { return Some(Status::Infeasible) };

        self.load(entering, 1.0);
        let Scratch { by_row, column, rates, is_doubtful, .. } = &mut self.scratch;
        self.factors.solve(by_row, column);
        let pivot = column[position];
        *is_doubtful = (pivot * excess.signum() - rates[entering]).abs() > 1e-6 * pivot.abs();
        if *is_doubtful && self.factors.changes() > 0 || pivot == 0.0 {
            return None;
        }
        self.flip();
        self.update_weights(position, excess.signum());

        let State { values, reduced_costs, is_basic, basic, objective, .. } = &mut self.state;
        let Scratch { column, rates, .. } = &self.scratch;
        let step = (values[leaving] - bound) / pivot;
        basic.iter().zip(column).for_each(|(&var, rate)| values[var as usize] -= step * rate);
        (values[entering], values[leaving]) = (values[entering] + step, bound);
        *objective += step * reduced_costs[entering];

        let ratio = (reduced_costs[entering] / rates[entering]).max(0.0);
        reduced_costs.iter_mut().zip(rates).for_each(|(cost, rate)| *cost -= ratio * rate);
        (is_basic[entering], is_basic[leaving], basic[position]) = (true, false, entering as u32);
        reduced_costs[entering] = 0.0;
        self.factors.change(position, column);
        self.work +=
            3 * self.factors.size() + 5 * basic.len() + rates.len() / 2 + 2 * self.free.len();
        None
    }

    /// The position whose variable is furthest beyond a bound, for its weight, and that bound.
    fn leaving(&self) -> Option<(usize, f64)> {
        let (mut best, mut most) = (None, 0.0);
        for (position, (&var, &weight)) in
            self.state.basic.iter().zip(&self.state.weights).enumerate()
        {
            let (value, (lower, upper)) =
                (self.state.values[var as usize], self.bounds[var as usize]);
            let miss = (lower - value).max(value - upper);
            if miss > FEASIBLE && miss * miss > most * weight {
                (best, most) = (
                    Some((position, if value < lower { lower } else { upper })),
                    miss * miss / weight,
                );
            }
        }
        best
    }

    pub(super) fn find_inverse_row(&mut self, position: usize, sign: f64) {
        self.scratch.by_position[position] = sign;
        self.factors.solve_transposed(&mut self.scratch.by_position, &mut self.scratch.inverse_row);
    }

    fn find_rates(&mut self) {
        let (of_columns, of_rows) = self.scratch.rates.split_at_mut(self.costs.len());
        of_columns.fill(0.0);
        for ((&multiple, row), own) in self.scratch.inverse_row.iter().zip(&self.rows).zip(of_rows)
        {
            *own = -multiple;
            if multiple != 0.0 {
                subtract(*own, row, of_columns);
                self.work += row.len();
            }
        }
    }

    /// The variable that makes up the last of the `miss`. Those that are cheaper but not enough are to be flipped.
    fn entering(&mut self, mut miss: f64) -> Option<usize> {
        let Scratch { rates, candidates, flipped, .. } = &mut self.scratch;
        let State { values, reduced_costs, is_basic, .. } = &self.state;
        candidates.clear();
        flipped.clear();
        for &var in self.free.iter().filter(|&&var| rates[var as usize].abs() > LEAST_PIVOT) {
            let at = var as usize;
            let way = if values[at] == self.bounds[at].0 { 1.0 } else { -1.0 };
            if way * rates[at] > 0.0 && !is_basic[at] {
                candidates.push(Candidate {
                    var,
                    rate: way * rates[at],
                    cost: (way * reduced_costs[at]).max(0.0),
                });
            }
        }
        while !candidates.is_empty() {
            // Of those whose ratios are nearly the least, the one with the largest rate is the safest (Harris).
            let limit = candidates
                .iter()
                .fold(f64::INFINITY, |least, own| least.min((own.cost + OPTIMAL) / own.rate));
            let (start, mut best) = (flipped.len(), None::<Candidate>);
            self.work += 3 * candidates.len();
            candidates.retain(|own| {
                let is_later = own.cost > limit * own.rate;
                if !is_later {
                    let (lower, upper) = self.bounds[own.var as usize];
                    miss -= own.rate * (upper - lower);
                    flipped.push(own.var);
                    best = best.filter(|best| best.rate >= own.rate).or(Some(*own));
                }
                is_later
            });
            if miss <= FEASIBLE || best.is_none() {
                flipped.truncate(start);
                return best.map(|own| own.var as usize);
            }
        }
        None
    }

    /// Adds a multiple of the column of `var` to the right-hand side.
    fn load(&mut self, var: usize, multiple: f64) {
        match var.checked_sub(self.costs.len()) {
            None => subtract(-multiple, self.columns.get(var), &mut self.scratch.by_row),
            Some(row) => self.scratch.by_row[row] -= multiple,
        }
    }

    fn flip(&mut self) {
        if self.scratch.flipped.is_empty() {
            return;
        }
        while let Some(var) = self.scratch.flipped.pop().map(|var| var as usize) {
            let (value, (lower, upper)) = (self.state.values[var], self.bounds[var]);
            self.state.values[var] = if value == lower { upper } else { lower };
            let step = self.state.values[var] - value;
            self.state.objective += step * self.state.reduced_costs[var];
            self.load(var, step);
        }
        let (State { values, basic, .. }, Scratch { by_row, other, .. }) =
            (&mut self.state, &mut self.scratch);
        self.factors.solve(by_row, other);
        basic.iter().zip(&*other).for_each(|(&var, step)| values[var as usize] -= step);
        self.work += self.factors.size();
    }

    fn update_weights(&mut self, position: usize, sign: f64) {
        let Scratch { by_row, inverse_row, column, other, .. } = &mut self.scratch;
        let own = inverse_row.iter().fold(0.0, |sum, value| sum + value * value);
        by_row.copy_from_slice(inverse_row);
        self.factors.solve(by_row, other);
        let inverse = 1.0 / column[position];
        for ((weight, rate), product) in self.state.weights.iter_mut().zip(&*column).zip(&*other) {
            let ratio = rate * inverse;
            *weight = (*weight + ratio * (ratio * own - 2.0 * sign * product)).max(LEAST_WEIGHT);
        }
        self.state.weights[position] = (own * inverse * inverse).max(LEAST_WEIGHT);
    }
}
