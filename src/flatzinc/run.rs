//! Searches a problem as its annotations and the flags say.

use std::collections::HashSet;

use super::Problem;
use super::presolve::FAR;
use super::program::Goal;
use crate::{Branching, Limit, Order, Search, Solution, ValueOrder, Var};

/// What to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Up to this many solutions; with an objective, each is better than the last.
    List(u64),
    /// How many solutions there are, whatever the objective.
    Count,
}

/// How to search.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// What to find.
    pub task: Task,
    /// Whether to set the search annotation aside.
    pub is_free: bool,
    /// For the random orders.
    pub seed: u64,
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    /// How many it listed or counted.
    pub solutions: u64,
    /// Whether there is no other solution, or no better one.
    pub is_complete: bool,
    /// Whether it stopped for lack of time, or was cancelled.
    pub is_cut_short: bool,
    /// A variable without bounds in the model, beyond whose bounds here there may be more.
    pub unbounded: Option<String>,
}

impl Problem {
    /// Whether a larger objective is better, if there is one.
    pub fn maximises(&self) -> Option<bool> {
        self.goal.objective().map(|_| matches!(self.goal, Goal::Maximise(_)))
    }

    /// The value of the objective, if there is one.
    pub fn objective(&self, solution: &Solution) -> Option<i64> {
        self.goal.objective().map(|objective| solution.get(objective))
    }

    /// A search for [`run`](Self::run), which may be given threads, a part, limits and an observer first.
    pub fn search(&self, settings: Settings) -> Search {
        let mut search = self.model.search();
        let shown = self.enumerates(settings.task).then(|| self.shown());
        let annotation = self.phases.iter().map(|phase| {
            Branching::on(&phase.vars).order(phase.order).values(phase.values).seed(settings.seed)
        });
        if !self.is_annotated(settings) {
            annotation.for_each(|branching| _ = search.suggest(branching));
            if self.phases.is_empty() && self.goal.objective().is_some() {
                search.suggest(
                    Branching::on(&self.decisions).order(Order::ConflictWeighted).toward_zero(true),
                );
            }
        } else {
            annotation.for_each(|branching| _ = search.branch(branching));
            // Conflict weights cost time at each failure, so they are kept only if something needs them.
            let searched = self
                .searched()
                .chain(self.goal.objective())
                .map(Var::index)
                .collect::<HashSet<_>>();
            let rest: Vec<Var> = self
                .decisions
                .iter()
                .copied()
                .filter(|var| !searched.contains(&var.index()))
                .collect();
            let order = if rest.is_empty() { Order::Input } else { Order::ConflictWeighted };
            for vars in shown.iter().chain([&rest]) {
                search.branch(Branching::on(vars).order(order).toward_zero(true));
            }
            let best_first =
                if self.maximises() == Some(true) { ValueOrder::Max } else { ValueOrder::Min };
            search
                .branch(Branching::on(self.goal.objective()).values(best_first))
                .order(Order::Input);
        }
        if let Some(restarts) = self.restarts.filter(|_| !settings.is_free) {
            search.restarts(restarts);
        }
        // Where everything is shown, every solution is distinct, and the model may be packed.
        if let Some(shown) = shown.filter(|shown| {
            self.model.all_vars().iter().filter(|&&var| self.is_open(var)).count() > shown.len()
        }) {
            search.distinct_on(shown);
        }
        search
    }

    /// Gives each solution to `found`, unless they are to be counted.
    pub fn run(
        &self,
        search: &mut Search,
        settings: Settings,
        mut found: impl FnMut(&Solution),
    ) -> Ending {
        let (mut solutions, mut best) = (0, None);
        let mut take = |solution: Solution| {
            if settings.task != Task::Count {
                best = self.objective(&solution);
                found(&solution);
            }
            solutions += 1;
            settings.task != Task::List(solutions)
        };
        let is_complete = match (self.goal, settings.task) {
            (Goal::Minimise(cost), Task::List(_)) => {
                drain(search.minimise(cost).improvements(), take)
            }
            (Goal::Maximise(gain), Task::List(_)) => {
                drain(search.maximise(gain).improvements(), take)
            }
            _ if self.may_repeat(settings) => {
                let (shown, mut seen) = (self.shown(), HashSet::new());
                drain(search.solutions(), |solution| {
                    !seen.insert(solution.values(&shown)) || take(solution)
                })
            }
            (_, Task::List(_)) => drain(search.solutions(), take),
            (_, Task::Count) => {
                let counted = search.count();
                solutions = search.stats().solutions;
                counted.map(|_| true)
            }
        };
        let unbounded =
            self.bounds.culprit(best).filter(|_| is_complete == Ok(true)).map(str::to_owned);
        let is_at_our_bound = unbounded.is_some() && best.is_some_and(|best| best.abs() >= FAR);
        Ending {
            solutions,
            is_complete: is_complete == Ok(true) && !is_at_our_bound,
            is_cut_short: is_complete.is_err(),
            unbounded,
        }
    }

    fn enumerates(&self, task: Task) -> bool {
        task == Task::Count || self.goal.objective().is_none() && task != Task::List(1)
    }

    fn is_annotated(&self, settings: Settings) -> bool {
        !settings.is_free && !self.phases.is_empty()
    }

    fn is_open(&self, var: Var) -> bool {
        self.model.domain(var).size() > 1
    }

    /// The open variables that are output, each once.
    fn shown(&self) -> Vec<Var> {
        let mut seen = HashSet::new();
        let vars = self.outputs.iter().flat_map(|output| &output.vars).copied();
        vars.filter(|&var| self.is_open(var) && seen.insert(var.index())).collect()
    }

    fn searched(&self) -> impl Iterator<Item = Var> {
        self.phases.iter().flat_map(|phase| &phase.vars).copied()
    }

    /// Whether the annotation branches on something that is not shown, so that two solutions may look alike.
    fn may_repeat(&self, settings: Settings) -> bool {
        self.enumerates(settings.task) && self.is_annotated(settings) && {
            let shown: HashSet<usize> = self.shown().into_iter().map(Var::index).collect();
            self.searched().any(|var| self.is_open(var) && !shown.contains(&var.index()))
        }
    }
}

/// Gives solutions to `take` until it returns false. Tells whether they ran out.
fn drain(
    solutions: crate::Solutions<'_>,
    mut take: impl FnMut(Solution) -> bool,
) -> Result<bool, Limit> {
    for solution in solutions {
        if !take(solution?) {
            return Ok(false);
        }
    }
    Ok(true)
}
