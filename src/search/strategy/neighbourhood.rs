//! Large neighbourhood search (Shaw, 1998): which variables of the best solution to search again.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::{Ending, Situation, Tactic};
use crate::domain::{Atom, Past, Var};
use crate::random::Random;
use crate::ranking::SortByRank;

/// How many variables of one constraint a neighbourhood spreads to.
const FOLLOWED: usize = 8;

pub(super) const KINDS: [Tactic; 5] = [
    Tactic::RandomNeighbourhood,
    Tactic::GraphNeighbourhood,
    Tactic::LineNeighbourhood,
    Tactic::WindowNeighbourhood,
    Tactic::ValueNeighbourhood,
];

/// The share of the variables that the first neighbourhood of a kind frees.
pub(super) const FIRST_REACH: f64 = 0.15;

/// A neighbourhood grows if it is too easy to refute, and shrinks if it is too hard.
pub(super) fn adapted(reach: f64, ending: Ending) -> f64 {
    let factor = match ending {
        Ending::Improved | Ending::Roamed => 1.0,
        Ending::Refuted => 1.07,
        Ending::Stuck => 0.87,
    };
    (reach * factor).clamp(1e-4, 0.9)
}

pub(super) struct Neighbourhoods {
    /// The variables that determine a solution, as far as one can tell.
    decisions: Vec<Var>,
    /// For each variable, its column in the model's grid from 1, or else 0.
    columns: Vec<u32>,
    /// The scope of each constraint, and the constraints of each variable.
    scopes: Vec<Vec<Var>>,
    constraints: Vec<Vec<u32>>,
    pub random: Random,
}

impl Neighbourhoods {
    pub fn new(situation: &Situation<'_>, seed: u64) -> Self {
        let Situation { model, decisions, cost, .. } = *situation;
        let mut seen = FixedBitSet::with_capacity(model.all_vars().len());
        seen.insert(cost.index());
        let mut decisions = decisions.map(<[Var]>::to_vec).unwrap_or_else(|| {
            seen.extend(model.defined().iter().map(|var| var.index()));
            model.vars().collect()
        });
        decisions.retain(|var| !seen.put(var.index()));
        let mut columns = vec![0; model.all_vars().len()];
        if let Some(grid) = model.board() {
            grid.positions().for_each(|cell| columns[grid[cell].index()] = 1 + cell.1 as u32);
        }
        let scopes: Vec<Vec<Var>> =
            model.constraints().iter().map(|posted| posted.scope()).collect();
        let mut constraints = vec![Vec::new(); model.all_vars().len()];
        for (constraint, scope) in (0..).zip(&scopes) {
            scope.iter().for_each(|var| constraints[var.index()].push(constraint));
        }
        Self { decisions, columns, scopes, constraints, random: Random::new(seed) }
    }

    /// The atoms of the solution `best` to keep, when about the share `reach` of the variables is freed.
    pub fn kept(&mut self, tactic: Tactic, reach: f64, best: &[i64], root: Past<'_>) -> Vec<Atom> {
        let mut open: Vec<Var> =
            self.decisions.iter().copied().filter(|&var| root.value(var).is_none()).collect();
        let count = ((open.len() as f64 * reach) as usize + 2).min(open.len());
        match tactic {
            Tactic::LineNeighbourhood => {
                if self.random.one_in(2) {
                    open.sort_by_rank(|var| self.columns[var.index()]);
                }
                let runs = 1 + self.random.index(4);
                self.free_runs(&mut open, count, runs);
            }
            Tactic::WindowNeighbourhood => {
                self.shuffle(&mut open);
                open.sort_by_rank(|var| best[var.index()]);
                let runs = 1 + self.random.index(2);
                self.free_runs(&mut open, count, runs);
            }
            Tactic::ValueNeighbourhood => {
                self.shuffle(&mut open);
                let salt = self.random.next();
                open.sort_by_rank(|var| Random::new(salt ^ best[var.index()] as u64).next());
                open.drain(..count);
            }
            Tactic::GraphNeighbourhood => self.free_connected(&mut open, count, root),
            _ => self.free_runs(&mut open, count, count),
        }
        let atoms = open.into_iter().map(|var| Atom::equal(var, best[var.index()]));
        atoms.filter(|&atom| !root.is_false(atom)).collect()
    }

    /// Some variable that is open at the root, and is not among those `kept`.
    pub fn freed(&mut self, kept: &[Atom], root: Past<'_>) -> Option<Var> {
        let is_kept: FixedBitSet = kept.iter().map(|atom| atom.var().index()).collect();
        let is_free = |&var: &Var| !is_kept.contains(var.index()) && root.value(var).is_none();
        let free: Vec<Var> = self.decisions.iter().copied().filter(is_free).collect();
        free.get(self.random.index(free.len())).copied()
    }

    fn shuffle(&mut self, vars: &mut [Var]) {
        (1..vars.len()).for_each(|place| vars.swap(place, self.random.index(place + 1)));
    }

    /// Takes `count` variables out of `kept`, in this many runs.
    fn free_runs(&mut self, kept: &mut Vec<Var>, mut count: usize, runs: usize) {
        for left in (1..=runs).rev() {
            let length = count / left;
            let start = self.random.index(kept.len() + 1 - length);
            if length == 1 {
                kept.swap_remove(start);
            } else {
                kept.drain(start..start + length);
            }
            count -= length;
        }
    }

    /// Takes `count` variables out of `kept`, by spreading from one of them through the constraints.
    fn free_connected(&mut self, kept: &mut Vec<Var>, mut count: usize, root: Past<'_>) {
        let is_kept: FixedBitSet = kept.iter().map(|var| var.index()).collect();
        let mut reached = FixedBitSet::with_capacity(self.constraints.len());
        let mut crossed = FixedBitSet::with_capacity(self.scopes.len());
        let mut frontier = VecDeque::new();
        while count > 0 {
            let var = frontier.pop_front().unwrap_or_else(|| *self.random.pick(kept));
            if reached.put(var.index()) || root.value(var).is_some() {
                continue;
            }
            count -= usize::from(is_kept.contains(var.index()));
            let first_new = frontier.len();
            for &constraint in
                self.constraints[var.index()].iter().filter(|&&c| !crossed.put(c as usize))
            {
                // A large constraint joins everything to everything, so only a few of its variables follow.
                match &*self.scopes[constraint as usize] {
                    scope if scope.len() <= FOLLOWED => frontier.extend(scope),
                    scope => frontier.extend((0..FOLLOWED).map(|_| *self.random.pick(scope))),
                }
            }
            for place in first_new..frontier.len() {
                frontier.swap(place, first_new + self.random.index(place + 1 - first_new));
            }
        }
        kept.retain(|var| !reached[var.index()]);
    }
}
