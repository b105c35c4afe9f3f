//! Local search for a first solution. One column at a time jumps to mend a broken row, and a row that stays broken
//! gains weight (Luteberget and Sartor, 2023). It sees only the rows, so what it finds is just a suggestion.

use super::Relaxation;
use super::program::{Column, Meaning, Row};
use crate::domain::Relation;
use crate::model::Model;
use crate::random::Random;

/// This many of a broken row's columns are tried.
const SAMPLE: usize = 16;

pub(crate) struct Jumper {
    columns: Vec<Column>,
    rows: Vec<Row>,
    /// For each column, its rows with its factors in them.
    uses: Vec<Vec<(u32, i64)>>,
    values: Vec<i64>,
    /// By row: how far its sum is above its side, and what each unit of that costs.
    excesses: Vec<i128>,
    weights: Vec<f64>,
    /// The rows that are broken, and perhaps some that have been mended since.
    suspects: Vec<u32>,
    is_suspect: Vec<bool>,
    /// How many rows are broken, and the fewest that have been, with the values then.
    broken: usize,
    best: (usize, Vec<i64>),
    random: Random,
}

fn miss(row: &Row, excess: i128) -> f64 {
    (if row.is_equation { excess.abs() } else { excess.max(0) }) as f64
}

impl Jumper {
    pub fn new(relaxation: &Relaxation, seed: u64) -> Self {
        let (columns, rows) =
            (relaxation.program.columns.clone(), Vec::from_iter(relaxation.pool.stated().cloned()));
        let values =
            Vec::from_iter(columns.iter().map(|own| 0.clamp(own.declared.0, own.declared.1)));
        let (mut uses, mut excesses, mut broken) = (vec![Vec::new(); columns.len()], Vec::new(), 0);
        for (number, row) in (0..).zip(&rows) {
            let mut excess = -row.most;
            for &(column, factor) in &row.terms {
                uses[column as usize].push((number, factor));
                excess += i128::from(factor) * i128::from(values[column as usize]);
            }
            excesses.push(excess);
            broken += usize::from(miss(row, excess) > 0.0);
        }
        Self {
            weights: rows.iter().map(|row| 1.0 / row.norm()).collect(),
            suspects: (0..rows.len() as u32).collect(),
            is_suspect: vec![true; rows.len()],
            best: (broken, values.clone()),
            random: Random::new(seed),
            columns,
            rows,
            uses,
            values,
            excesses,
            broken,
        }
    }

    /// Goes on until no row is broken, or for about so much `work`. Tells how much it took.
    pub fn run(&mut self, work: u64) -> u64 {
        let mut steps = 0;
        while self.broken > 0 && steps < 8 * work as usize {
            let place = self.random.index(self.suspects.len());
            let row = self.suspects[place] as usize;
            if miss(&self.rows[row], self.excesses[row]) == 0.0 {
                self.is_suspect[self.suspects.swap_remove(place) as usize] = false;
                continue;
            }
            match self.best_jump(row, &mut steps) {
                Some((column, leap)) => self.jump(column, leap),
                None => self.weights[row] += 1.0 / self.rows[row].norm(),
            }
            if self.broken < self.best.0 {
                self.best.0 = self.broken;
                self.best.1.copy_from_slice(&self.values);
                steps += self.values.len() / 16;
            }
        }
        steps as u64 / 8
    }

    /// The column and the leap toward mending `row` that lessen the weighted misses most, if any does.
    fn best_jump(&mut self, row: usize, steps: &mut usize) -> Option<(usize, i64)> {
        let (terms, excess) = (&self.rows[row].terms, self.excesses[row]);
        let (mut best, mut most, start) = (None, 0.0, self.random.index(terms.len()));
        let leap = |&(column, factor): &(u32, i64)| {
            let ((min, max), value) =
                (self.columns[column as usize].declared, self.values[column as usize]);
            let size = excess
                .unsigned_abs()
                .div_ceil(factor.unsigned_abs().into())
                .min(max.abs_diff(min).into()) as i64;
            let leap =
                (-size * excess.signum() as i64 * factor.signum()).clamp(min - value, max - value);
            (leap != 0).then_some((column as usize, leap))
        };
        for (column, leap) in
            terms[start..].iter().chain(&terms[..start]).filter_map(leap).take(SAMPLE)
        {
            let gain = self.uses[column].iter().fold(0.0, |gain, &(row, factor)| {
                let (own, before) = (&self.rows[row as usize], self.excesses[row as usize]);
                let after = before + i128::from(factor) * i128::from(leap);
                gain + self.weights[row as usize] * (miss(own, before) - miss(own, after))
            });
            *steps += 2 * self.uses[column].len();
            if gain > most {
                (best, most) = (Some((column, leap)), gain);
            }
        }
        *steps += 4 + terms.len() / 2;
        best
    }

    fn jump(&mut self, column: usize, leap: i64) {
        self.values[column] += leap;
        for &(number, factor) in &self.uses[column] {
            let (row, excess) = (&self.rows[number as usize], &mut self.excesses[number as usize]);
            self.broken -= usize::from(miss(row, *excess) > 0.0);
            *excess += i128::from(factor) * i128::from(leap);
            self.broken += usize::from(miss(row, *excess) > 0.0);
            if !std::mem::replace(&mut self.is_suspect[number as usize], true) {
                self.suspects.push(number);
            }
        }
    }

    /// A value for each variable of `model`, as when the fewest rows were broken.
    pub fn best_values(&self, model: &Model) -> Vec<i64> {
        let least = |&var| model.domain(var).bounds().map_or(0, |own| own.0);
        let mut values = Vec::from_iter(model.all_vars().iter().map(least));
        for (column, &value) in self.columns.iter().zip(&self.best.1) {
            match column.meaning {
                Meaning::Var(var) => values[var.index()] = value,
                Meaning::Flag(atom) if value == 1 && atom.relation() == Relation::Equal => {
                    values[atom.var().index()] = atom.value()
                }
                _ => {}
            }
        }
        values
    }
}
