//! Neighbourhoods for any model: they keep the values of most of its decisions, or stay near them.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::{Detour, Situation, Tactic, free_runs, share};
use crate::domain::{Atom, Past, Var};
use crate::random::Random;
use crate::ranking::SortByRank;

/// How many variables of one constraint a neighbourhood spreads to.
const FOLLOWED: usize = 8;

/// A variable that spans this many values is taken for a quantity, whose near values are much alike.
const LEAST_SPAN: i64 = 12;

fn span(var: Var, root: Past<'_>) -> i64 {
    root.max(var) - root.min(var)
}

pub(super) struct Decisions {
    /// The variables that determine a solution, as far as one can tell.
    vars: Vec<Var>,
    /// For each variable, its column in the model's grid from 1, or else 0.
    columns: Vec<u32>,
    /// The scope of each constraint, and the constraints of each variable.
    scopes: Vec<Vec<Var>>,
    constraints: Vec<Vec<u32>>,
}

impl Decisions {
    pub fn new(situation: &Situation<'_>) -> Self {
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
        Self { vars: decisions, columns, scopes, constraints }
    }

    pub fn has_quantities(&self, root: Past<'_>) -> bool {
        self.vars.iter().filter(|&&var| span(var, root) >= LEAST_SPAN).nth(1).is_some()
    }

    /// A box around `centre` for the quantities, and what it frees. Of the other variables, it frees the share `reach`.
    pub fn surround(
        &self,
        reach: f64,
        centre: &[i64],
        root: Past<'_>,
        random: &mut Random,
    ) -> (Detour, Vec<Var>) {
        let (mut atoms, mut freed) = (Vec::new(), Vec::new());
        for &var in &self.vars {
            let (value, span) = (centre[var.index()], span(var, root));
            let width = span as f64 * reach * reach / 2.0;
            let room = match span {
                LEAST_SPAN.. => (width + random.fraction()) as i64,
                _ if random.fraction() < reach => span,
                _ => 0,
            };
            atoms.extend([Atom::at_least(var, value - room), Atom::at_most(var, value + room)]);
            freed.extend((room > 0).then_some(var));
        }
        atoms.retain(|&atom| !root.is_true(atom));
        (atoms.into(), freed)
    }

    /// The variables that keep their values in `centre`, and those that are freed.
    pub fn split(
        &self,
        (tactic, reach): (Tactic, f64),
        centre: &[i64],
        root: Past<'_>,
        random: &mut Random,
    ) -> [Vec<Var>; 2] {
        let mut open = self.vars.clone();
        open.retain(|&var| root.value(var).is_none());
        let count = share(open.len(), reach);
        let freed = match tactic {
            Tactic::LineNeighbourhood => {
                if random.one_in(2) {
                    open.sort_by_rank(|var| self.columns[var.index()]);
                }
                free_runs(&mut open, count, 1 + random.index(4), random)
            }
            Tactic::WindowNeighbourhood => {
                random.shuffle(&mut open);
                open.sort_by_rank(|var| centre[var.index()]);
                free_runs(&mut open, count, 1 + random.index(2), random)
            }
            Tactic::ValueNeighbourhood => {
                random.shuffle(&mut open);
                let salt = random.next();
                open.sort_by_rank(|var| Random::new(salt ^ centre[var.index()] as u64).next());
                open.drain(..count).collect()
            }
            _ => self.free_connected(&mut open, count, root, random),
        };
        [open, freed]
    }

    /// Takes `count` variables out of `kept`, by spreading from one of them through the constraints.
    fn free_connected(
        &self,
        kept: &mut Vec<Var>,
        mut count: usize,
        root: Past<'_>,
        random: &mut Random,
    ) -> Vec<Var> {
        let is_kept: FixedBitSet = kept.iter().map(|var| var.index()).collect();
        let mut reached = FixedBitSet::with_capacity(self.constraints.len());
        let mut crossed = FixedBitSet::with_capacity(self.scopes.len());
        let mut frontier = VecDeque::new();
        while count > 0 {
            let var = frontier.pop_front().unwrap_or_else(|| *random.pick(kept));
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
                    scope => frontier.extend((0..FOLLOWED).map(|_| *random.pick(scope))),
                }
            }
            for place in first_new..frontier.len() {
                frontier.swap(place, first_new + random.index(place + 1 - first_new));
            }
        }
        kept.extract_if(.., |var| reached[var.index()]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Model;

    #[test]
    fn a_box_lets_every_quantity_move_a_little_and_frees_only_some_choices() {
        let mut model = Model::new();
        let (quantities, choices) = (model.ints("q", 3, 0..=800), model.ints("c", 200, 0..=2));
        let decisions = Decisions {
            vars: model.vars().collect(),
            columns: Vec::new(),
            scopes: Vec::new(),
            constraints: Vec::new(),
        };
        let (centre, root) = ([vec![0, 400, 790], vec![1; 200]].concat(), model.declared_domains());
        let (detour, freed) = decisions.surround(0.25, &centre, root.past(0), &mut Random::new(1));
        let left = |var: Var| {
            let own = || detour.atoms.iter().filter(|atom| atom.var().index() == var.index());
            let values = root.min(var)..=root.max(var);
            Vec::from_iter(values.filter(|&value| own().all(|atom| atom.accepts(value))))
        };
        for (&var, values) in quantities.iter().zip([0..=25, 375..=425, 765..=800]) {
            assert_eq!(left(var), Vec::from_iter(values));
        }
        let kept = choices.iter().filter(|&&var| left(var) == [1]).count();
        assert!((135..165).contains(&kept), "{kept}");
        assert_eq!(freed.len(), 203 - kept);
    }
}
