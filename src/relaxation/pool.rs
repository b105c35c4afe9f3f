//! Which rows the simplex has. One comes in when the solution breaks it, and goes once it has long been slack.

use super::program::Row;
use crate::ranking::SortByRank;
use crate::simplex::{FEASIBLE, Simplex};

/// At most this many rows come in at a time, and as many again as there are.
const MOST_NEW: usize = 200;

/// A row goes after it has been slack in this many solutions in a row.
const PATIENCE: u32 = 12;

/// Of the cuts that are not in the simplex, this many are kept.
const MOST_IDLE_CUTS: usize = 500;

struct Entry {
    row: Row,
    /// What the simplex has it multiplied by.
    scale: f64,
    is_cut: bool,
    slack_for: u32,
    /// It is not slack in the basis that is remembered.
    is_held: bool,
}

#[derive(Default)]
pub(super) struct Pool {
    /// In the order of the simplex.
    active: Vec<Entry>,
    idle: Vec<Entry>,
    /// The basic columns of the basis that is remembered.
    basis: Option<Vec<bool>>,
}

impl Entry {
    fn new(row: Row, is_cut: bool) -> Self {
        let largest = row.terms.iter().fold(1, |largest, term| term.1.abs().max(largest));
        Self { row, scale: 1.0 / largest as f64, is_cut, slack_for: 0, is_held: false }
    }
}

impl Pool {
    pub fn new(rows: Vec<Row>) -> Self {
        Self {
            idle: rows.into_iter().map(|row| Entry::new(row, false)).collect(),
            ..Self::default()
        }
    }

    /// The rows of the simplex.
    pub fn active(&self) -> impl Iterator<Item = &Row> + Clone {
        self.active.iter().map(|own| &own.row)
    }

    /// Those that are no cuts, in the simplex or not.
    pub fn stated(&self) -> impl Iterator<Item = &Row> {
        self.active.iter().chain(&self.idle).filter(|own| !own.is_cut).map(|own| &own.row)
    }

    /// The rows for which `multiples` of those of the simplex are not 0, each with its own multiple times `factor`.
    pub fn weighted(&self, multiples: &[f64], factor: f64) -> Vec<(&Row, f64)> {
        let all = self.active.iter().zip(multiples).filter(|own| own.1.abs() > 1e-12);
        all.map(|(own, multiple)| (&own.row, multiple * own.scale * factor)).collect()
    }

    pub fn add_cut(&mut self, cut: Row, simplex: &mut Simplex) {
        self.activate(Entry::new(cut, true), simplex);
    }

    fn activate(&mut self, entry: Entry, simplex: &mut Simplex) {
        let Entry { row, scale, .. } = &entry;
        let most = row.most as f64 * scale;
        let terms = row.terms.iter().map(|&(column, factor)| (column, factor as f64 * scale));
        simplex
            .add_row(terms.collect(), (if row.is_equation { most } else { -f64::INFINITY }, most));
        self.active.push(Entry { slack_for: 0, ..entry });
    }

    /// Brings in the rows that the solution breaks most. Tells whether there were any.
    pub fn mend(&mut self, simplex: &mut Simplex) -> bool {
        let mut broken = Vec::new();
        for (place, Entry { row, scale, .. }) in self.idle.iter().enumerate() {
            let excess = (row.activity(simplex.values()) - row.most as f64) * scale;
            let miss = if row.is_equation { excess.abs() } else { excess };
            broken.extend((miss > 10.0 * FEASIBLE).then_some((place, miss)));
            simplex.work += 2 + row.terms.len();
        }
        broken.sort_by_rank(|own| !own.1.to_bits());
        broken.truncate(MOST_NEW + self.active.len());
        broken.sort_by_rank(|own| !own.0 as u64);
        for &(place, _) in &broken {
            let entry = self.idle.swap_remove(place);
            self.activate(entry, simplex);
        }
        !broken.is_empty()
    }

    pub fn remember_basis(&mut self, simplex: &Simplex) {
        self.basis = Some(simplex.basic_columns().to_vec());
        self.active
            .iter_mut()
            .enumerate()
            .for_each(|(number, own)| own.is_held = !simplex.is_slack(number));
    }

    /// The rows that have come in since then are slack in it.
    pub fn recall_basis(&self, simplex: &mut Simplex) {
        if let Some(columns) = &self.basis {
            simplex.set_basis(
                columns.iter().copied().chain(self.active.iter().map(|own| !own.is_held)).collect(),
            );
        }
    }

    /// Notes which rows are slack in a solution.
    pub fn age(&mut self, simplex: &Simplex) {
        for (number, own) in self.active.iter_mut().enumerate() {
            own.slack_for = if simplex.is_slack(number) && !own.row.is_equation {
                own.slack_for + 1
            } else {
                0
            };
        }
    }

    /// Takes out the rows that have long been slack, if they are enough to be worth it.
    pub fn retire(&mut self, simplex: &mut Simplex) {
        let is_kept = |(number, own): (usize, &Entry)| {
            own.slack_for < PATIENCE || own.is_held || !simplex.is_slack(number)
        };
        let kept = Vec::from_iter(self.active.iter().enumerate().map(is_kept));
        if 8 * kept.iter().filter(|own| !**own).count() <= kept.len() {
            return;
        }
        simplex.keep_rows(&kept);
        let mut kept = kept.into_iter();
        self.idle.extend(self.active.extract_if(.., |_| kept.next() == Some(false)));
        let spare =
            self.idle.iter().filter(|own| own.is_cut).count().saturating_sub(MOST_IDLE_CUTS);
        self.idle.extract_if(.., |own| own.is_cut).take(spare).for_each(drop);
    }
}
