//! Decisions from the relaxed solution: by pseudo-costs that short probes make reliable (Achterberg, Koch and Martin,
//! 2005), or by rounding in a dive.

use super::program::Meaning;
use super::{Relaxation, Use};
use crate::domain::Atom;
use crate::ranking::SortByRank;

/// A value this near to an integer is taken for it.
pub(super) const WHOLE: f64 = 1e-5;

/// At one node, at most this many columns are probed, each way for this many pivots.
const MOST_PROBED: usize = 8;
const PIVOTS: usize = 20;

/// A column is probed until it has been pushed this often each way.
const RELIABLE: f64 = 2.0;

/// How much the objective has risen for each unit that a column was pushed, and how often: down, and up.
#[derive(Clone, Copy, Default)]
pub(super) struct Experience([(f64, f64); 2]);

/// A decision whose effect is still to be seen.
#[derive(Clone, Copy)]
pub(super) struct Push {
    column: usize,
    is_up: bool,
    distance: f64,
    objective: f64,
}

impl Experience {
    fn note(&mut self, is_up: bool, rate: f64) {
        let (total, count) = &mut self.0[usize::from(is_up)];
        (*total, *count) = (*total + rate, *count + 1.0);
    }

    fn rate(&self, is_up: bool) -> Option<f64> {
        let (total, count) = self.0[usize::from(is_up)];
        (count > 0.0).then(|| total / count)
    }
}

fn merit([down, up]: [f64; 2]) -> f64 {
    down.max(1e-9) * up.max(1e-9)
}

impl Relaxation {
    /// `None` if it has no solution to go by, or all its columns are fixed.
    pub fn decide(&mut self) -> Option<Atom> {
        self.is_solved.then_some(())?;
        let (values, columns) = (self.simplex.values(), &self.program.columns);
        let is_open = |&column: &usize| {
            self.bounds[column].0 < self.bounds[column].1
                && !matches!(columns[column].meaning, Meaning::Hidden)
        };
        let open = (0..columns.len()).filter(is_open);
        let split = Vec::from_iter(
            open.clone().filter(|&own| (values[own] - values[own].round()).abs() > WHOLE),
        );
        if split.is_empty() {
            // A flag that is set fixes its whole variable.
            let is_set = |&own: &usize| values[own] > 0.5 && columns[own].declared == (0, 1);
            let column = open.clone().find(is_set).or(open.clone().next())?;
            let (value, (min, max)) = (values[column].round() as i64, self.bounds[column]);
            return if value > min {
                columns[column].at_least(value.min(max))
            } else {
                columns[column].at_most(min)
            };
        }
        let (column, is_up) = if self.turn.purpose == Use::Dive {
            self.nearest(&split)
        } else {
            self.most_telling(split)
        };
        let (value, (min, max)) = (self.simplex.values()[column], self.bounds[column]);
        let distance = self.distances(column)[usize::from(is_up)];
        self.push = Some(Push { column, is_up, distance, objective: self.simplex.objective() });
        let below =
            self.program.columns[column].at_most((value.floor() as i64).clamp(min, max - 1))?;
        Some(if is_up { !below } else { below })
    }

    /// Hears what the latest decision has done to the objective.
    pub(super) fn note_rise(&mut self) {
        if let Some(Push { column, is_up, distance, objective }) = self.push.take() {
            self.note(column, is_up, (self.simplex.objective() - objective) / distance);
        }
    }

    fn note(&mut self, column: usize, is_up: bool, rate: f64) {
        self.experiences[column].note(is_up, rate.max(0.0));
        self.all_experience.note(is_up, rate.max(0.0));
    }

    /// To the integers below and above.
    fn distances(&self, column: usize) -> [f64; 2] {
        let value = self.simplex.values()[column];
        [value - value.floor(), value.floor() + 1.0 - value]
    }

    /// The one that is nearest to the integer above.
    fn nearest(&mut self, split: &[usize]) -> (usize, bool) {
        let salt = self.random.next();
        let noise = |column: usize| {
            (crate::random::Random::new(salt ^ column as u64).next() >> 44) as f64 / 1e7
        };
        let distance = |&column: &usize| self.distances(column)[1] + noise(column);
        (
            *split.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).expect("there is one"),
            true,
        )
    }

    fn expected_rises(&self, column: usize) -> [f64; 2] {
        let rate = |is_up| {
            self.experiences[column].rate(is_up).or(self.all_experience.rate(is_up)).unwrap_or(1.0)
        };
        let [down, up] = self.distances(column);
        [down * rate(false), up * rate(true)]
    }

    /// The one that raises the objective most both ways, with its cheaper way. A way that fails comes first.
    fn most_telling(&mut self, split: Vec<usize>) -> (usize, bool) {
        let mut ranked =
            Vec::from_iter(split.into_iter().map(|column| (column, self.expected_rises(column))));
        ranked.sort_by_rank(|own| !merit(own.1).to_bits());
        let is_new = |own: &Experience| own.0.iter().any(|way| way.1 < RELIABLE);
        let mut probes = 0;
        for (column, rises) in ranked.iter_mut().take(4 * MOST_PROBED) {
            if !is_new(&self.experiences[*column]) || probes == MOST_PROBED {
                continue;
            }
            let (below, (min, max)) =
                (self.simplex.values()[*column].floor(), self.bounds[*column]);
            for (is_up, bounds) in [(true, (below + 1.0, max as f64)), (false, (min as f64, below))]
            {
                let rise = self.simplex.probe(*column, bounds, PIVOTS, self.cutoff);
                let known =
                    if rise.is_finite() { rise } else { self.cutoff - self.simplex.objective() };
                self.note(*column, is_up, known / self.distances(*column)[usize::from(is_up)]);
                if rise.is_infinite() {
                    return (*column, is_up);
                }
                rises[usize::from(is_up)] = rise;
            }
            probes += 1;
        }
        let (column, [down, up]) = ranked
            .into_iter()
            .reduce(|a, b| if merit(b.1) > merit(a.1) { b } else { a })
            .expect("there is one");
        (column, up <= down)
    }
}
