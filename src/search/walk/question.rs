//! What a walk is looking for.

use std::sync::Arc;

use crate::domain::{Atom, Var};
use crate::search::Pass;

#[derive(Clone, Default)]
pub(in crate::search) struct Question {
    pub pass: Pass,
    pub assumptions: Vec<Atom>,
    /// Of the solutions that agree on these variables, one is enough.
    pub key: Option<Arc<[Var]>>,
    pub objective: Option<Objective>,
    /// The search may come to solutions that are no improvement.
    pub roams: bool,
}

impl Question {
    /// What a solution must satisfy to be an improvement.
    #[inline]
    pub fn bound(&self) -> &[Atom] {
        self.objective.as_ref().map_or(&[], |objective| &objective.bound)
    }

    /// The key, where two solutions with the same one must not both be listed.
    pub fn listing_key(&self) -> Option<&[Var]> {
        self.key.as_deref().filter(|_| self.pass == Pass::Solutions)
    }

    /// What a search is held to: the [`bound`](Self::bound) or, while it roams, only that there is a cost.
    #[inline]
    pub fn imposed(&self) -> &[Atom] {
        let bound = self.bound();
        if self.roams { &bound[..bound.len() - 2] } else { bound }
    }

    /// The values of the best solution so far.
    #[inline]
    pub fn best(&self) -> Option<&Arc<[i64]>> {
        self.objective.as_ref()?.best.as_ref()
    }
}

/// A variable to minimise, and what is known of its least value.
#[derive(Clone)]
pub(in crate::search) struct Objective {
    pub cost: Var,
    /// The atoms that say that the objective has a value, then the floor and the ceiling.
    bound: Vec<Atom>,
    /// No solution costs less, and one that costs more is no improvement.
    floor: i64,
    ceiling: i64,
    best: Option<Arc<[i64]>>,
}

impl Objective {
    pub fn new(cost: Var, (floor, ceiling): (i64, i64), mut guards: Vec<Atom>) -> Self {
        guards.extend([Atom::at_least(cost, floor), Atom::at_most(cost, ceiling)]);
        Self { cost, bound: guards, floor, ceiling, best: None }
    }

    /// The least and the most that an improvement can cost.
    pub fn range(&self) -> (i64, i64) {
        (self.floor, self.ceiling)
    }

    /// Whether there can be no improvement.
    pub fn is_closed(&self) -> bool {
        self.floor > self.ceiling
    }

    /// Whether the floor differs from the best cost by at most this `share` of the larger.
    pub fn is_within(&self, share: f64) -> bool {
        let (floor, best) = (self.floor, self.ceiling + 1);
        self.best.is_some()
            && best.abs_diff(floor) as f64 <= share * best.abs().max(floor.abs()) as f64
    }

    /// Takes a solution as the best if it is better, and tells whether it was.
    pub fn offer(&mut self, values: &[i64]) -> bool {
        let cost = values[self.cost.index()];
        let is_better = cost <= self.ceiling;
        if is_better {
            self.best = Some(values.into());
            self.narrow(self.floor, cost - 1);
        }
        is_better
    }

    /// Notes that no improvement costs less than `floor`.
    pub fn raise_floor(&mut self, floor: i64) {
        self.narrow(self.floor.max(floor.min(self.ceiling + 1)), self.ceiling);
    }

    /// Takes in what `other` knows.
    pub fn merge(&mut self, other: &Self) {
        if other.ceiling < self.ceiling {
            self.best.clone_from(&other.best);
            self.narrow(self.floor, other.ceiling);
        }
        self.raise_floor(other.floor);
    }

    fn narrow(&mut self, floor: i64, ceiling: i64) {
        (self.floor, self.ceiling) = (floor, ceiling);
        self.bound.truncate(self.bound.len() - 2);
        self.bound.extend([Atom::at_least(self.cost, floor), Atom::at_most(self.cost, ceiling)]);
    }
}
