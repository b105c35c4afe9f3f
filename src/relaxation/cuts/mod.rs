//! Rows that hold in every solution, and that the relaxed one breaks. Floating point only chooses them.

mod cliques;
mod paths;
mod rounding;
mod subtours;

pub(super) use cliques::Prober;

use self::rounding::Base;
use super::program::{Meaning, Row};
use super::{Relaxation, STEPS_OF_A_UNIT};
use crate::ranking::SortByRank;

/// How many rows of the tableau are tried, and how many cuts are taken, in one round.
const MOST_TABLEAU_ROWS: usize = 50;
const MOST_CUTS: usize = 100;

/// The tableau is left alone in a round that has this many cuts from elsewhere.
const ENOUGH_SPARSE_CUTS: usize = 20;

/// A dense cut slows every pivot. One from the tableau may have this many terms, and a fifth of the columns more.
const MOST_TERMS: usize = 100;

/// A cut must be this far from the solution, and its cosine with each deeper one at most this.
const LEAST_DEPTH: f64 = 1e-3;
const MOST_PARALLEL: f64 = 0.8;

/// What a row of the tableau is multiplied by, to make it whole.
const TABLEAU_SCALE: f64 = (1_u64 << 32) as f64;

impl Relaxation {
    pub(super) fn subtour_cuts(&mut self) -> Vec<Row> {
        let mut all = Vec::new();
        for tour in &self.program.tours {
            let (cuts, work) = subtours::cuts(tour, &self.program.columns, self.simplex.values());
            all.extend(cuts);
            self.simplex.work += work;
        }
        all
    }

    pub(super) fn general_cuts(&mut self) -> Vec<Row> {
        let (columns, values) = (&self.program.columns, self.simplex.values().to_vec());
        let distance = |column: usize| (values[column] - values[column].round()).abs();
        let before = self.prober.as_ref().map_or(0, Prober::work);
        let prober =
            self.prober.get_or_insert_with(|| Prober::new(&self.model, columns, self.names_rules));
        let mut cuts = prober.cuts(columns, &values);
        let mut work = (prober.work() - before) as usize * STEPS_OF_A_UNIT;
        let (along_paths, steps) = paths::cuts(self.pool.stated(), columns, &values);
        cuts.extend(along_paths);
        work += steps;
        let mut scratch = vec![0; columns.len()];
        let is_split = |row: &&Row| row.terms.iter().any(|term| distance(term.0 as usize) > 0.01);
        for row in self
            .pool
            .active()
            .filter(|row| row.terms.iter().any(|term| term.1.abs() > 1))
            .filter(is_split)
        {
            for sign in [1, -1].into_iter().take(1 + usize::from(row.is_equation)) {
                let base = Base::new(&[(row, sign)], columns, &values, &mut scratch);
                work += 60 * base.size();
                cuts.extend([base.by_factors(), base.by_cover()].into_iter().flatten());
            }
        }
        let is_shown = |column: usize| !matches!(columns[column].meaning, Meaning::Hidden);
        let mut split = Vec::from_iter(
            (0..columns.len()).filter(|&column| distance(column) > 0.05 && is_shown(column)),
        );
        split.sort_by_rank(|&column| !distance(column).to_bits());
        split.truncate(if cuts.len() < ENOUGH_SPARSE_CUTS { MOST_TABLEAU_ROWS } else { 0 });
        // The duals add the rows up to a bound on the objective, which may be one that no whole columns meet.
        let duals = Vec::from_iter(self.simplex.duals().iter().map(|dual| -dual));
        let mut sum_by = |multiples: &[f64]| {
            let rows = self.pool.weighted(multiples, TABLEAU_SCALE);
            rows.iter().all(|own| own.1.abs() < 256.0 * TABLEAU_SCALE).then_some(())?;
            let rows = Vec::from_iter(
                rows.into_iter().map(|(row, multiple)| (row, multiple.round() as i64)),
            );
            let base = Base::new(&rows, columns, &values, &mut scratch);
            work += 40 * base.size() + 6 * rows.iter().map(|own| own.0.terms.len()).sum::<usize>();
            Some(base)
        };
        let fractions = || (1..=4).map(|part| TABLEAU_SCALE as i128 / part);
        if let Some(base) = sum_by(&duals) {
            cuts.extend([base.by_one_of(fractions()), base.by_factors()].into_iter().flatten());
        }
        for column in split {
            let cut = self
                .simplex
                .inverse_row(column)
                .and_then(|row| sum_by(row)?.by_one_of(fractions()));
            cuts.extend(cut.filter(|cut| cut.terms.len() <= MOST_TERMS + columns.len() / 5));
        }
        self.simplex.work += work;
        cuts
    }

    /// Takes the deepest of `cuts` that point different ways. Tells whether there were any.
    pub(super) fn add_cuts(&mut self, cuts: Vec<Row>) -> bool {
        let depth =
            |cut: Row| ((cut.activity(self.simplex.values()) - cut.most as f64) / cut.norm(), cut);
        let mut cuts =
            Vec::from_iter(cuts.into_iter().map(depth).filter(|own| own.0 > LEAST_DEPTH));
        cuts.sort_by_rank(|own| own.0.to_bits());
        let (mut direction, mut taken) =
            (vec![0.0; if cuts.is_empty() { 0 } else { self.bounds.len() }], 0);
        while let Some((_, cut)) = cuts.pop().filter(|_| taken < MOST_CUTS) {
            let norm = cut.norm();
            cut.terms.iter().for_each(|term| direction[term.0 as usize] = term.1 as f64 / norm);
            cuts.retain(|(_, other)| other.activity(&direction) <= MOST_PARALLEL * other.norm());
            cut.terms.iter().for_each(|term| direction[term.0 as usize] = 0.0);
            self.simplex.work += 2 * cuts.iter().map(|own| own.1.terms.len()).sum::<usize>();
            self.pool.add_cut(cut, &mut self.simplex);
            taken += 1;
        }
        taken > 0
    }
}
