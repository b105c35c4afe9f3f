//! Iterated local search by large neighbourhoods: a way out of a solution that no neighbourhood improves.
//!
//! It keeps a solution of its own. By turns it asks a neighbourhood of that for a better one, and for
//! any other that is as good. When it has long found no better one, it takes a worse one.

use std::sync::Arc;

use super::neighbourhood::{FIRST_REACH, Neighbourhoods, adapted};
use super::{Detour, Ending, Report, Situation, Tactic};
use crate::domain::{Atom, Var};

/// After this many steps at one cost it will take a worse solution.
const MOST_LEVEL_STEPS: u64 = 50;

/// After this many steps among worse solutions it goes home.
const MOST_STEPS_AWAY: u64 = 1000;

/// A step aside is cheapest in the smallest neighbourhood that has one, so each success shrinks it by this.
const SHRINKING: f64 = 0.98;

pub(super) struct Roaming {
    /// Where it is, and the latest place that was as good as the best.
    here: Arc<[i64]>,
    home: Arc<[i64]>,
    /// The steps since the cost last fell, and since it was at home.
    level_steps: u64,
    steps_away: u64,
    /// By how much the cost usually falls in a step.
    fall: i64,
    /// For each kind of neighbourhood: to go down, and to go anywhere else.
    reaches: [[f64; 2]; Tactic::COUNT],
    /// The latest step's places in that.
    last: (usize, usize),
}

impl Roaming {
    pub fn new(best: &Arc<[i64]>, fall: i64) -> Self {
        Self {
            here: Arc::clone(best),
            home: Arc::clone(best),
            level_steps: 0,
            steps_away: 0,
            fall: fall.max(1),
            reaches: [[FIRST_REACH; 2]; Tactic::COUNT],
            last: (0, 0),
        }
    }

    pub fn here(&self) -> &Arc<[i64]> {
        &self.here
    }

    pub fn hear(&mut self, report: &Report, cost: Var) {
        let reach = &mut self.reaches[self.last.0][self.last.1];
        *reach = adapted(*reach, report.ending);
        if report.ending == Ending::Roamed && self.last.1 == 1 {
            *reach *= SHRINKING;
        }
        (self.level_steps, self.steps_away) = (self.level_steps + 1, self.steps_away + 1);
        let Some(reached) = &report.reached else { return };
        let fall = self.here[cost.index()] - reached[cost.index()];
        self.here = Arc::clone(reached);
        if fall != 0 {
            self.level_steps = 0;
        }
        if fall > 0 {
            let stride = self.fall / 8 + 1;
            self.fall = fall.clamp(self.fall - stride, self.fall + stride);
        }
        if reached[cost.index()] <= self.home[cost.index()] {
            (self.home, self.steps_away) = (Arc::clone(reached), 0);
        }
    }

    /// Its next step.
    pub fn step(
        &mut self,
        neighbourhoods: &mut Neighbourhoods,
        situation: &Situation<'_>,
    ) -> Detour {
        let (cost, root) = (situation.cost, situation.unbounded_root);
        if let Some(best) =
            situation.best.filter(|best| best[cost.index()] < self.home[cost.index()])
        {
            (self.home, self.here) = (Arc::clone(best), Arc::clone(best));
            (self.level_steps, self.steps_away) = (0, 0);
        } else if self.steps_away > MOST_STEPS_AWAY {
            (self.here, self.steps_away) = (Arc::clone(&self.home), 0);
        }
        let random = &mut neighbourhoods.random;
        let (kind, goes_down) = (*random.pick(&neighbourhoods.kinds), random.one_in(2));
        let is_stranded = self.level_steps > MOST_LEVEL_STEPS;
        let rise = match (goes_down, is_stranded) {
            (true, _) => -1,
            (false, false) => 0,
            (false, true) => self.fall.saturating_mul(1 << random.next().trailing_zeros().min(8)),
        };
        self.last = (kind as usize, usize::from(!goes_down));
        let mut detour =
            neighbourhoods.kept(kind, self.reaches[self.last.0][self.last.1], &self.here, root);
        if let Some(var) = neighbourhoods.freed().filter(|_| !goes_down) {
            detour.atoms.push(Atom::not_equal(var, self.here[var.index()]));
        }
        detour.atoms.push(Atom::at_most(cost, self.here[cost.index()].saturating_add(rise)));
        detour
    }
}
