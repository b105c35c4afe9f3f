//! Branch and bound: after each solution, only better ones are looked for.

use std::sync::Arc;

use super::Solutions;
use crate::domain::Atom;
use crate::model::{Expr, Solution};
use crate::search::walk::{Halt, Job, Objective, Until};
use crate::search::{CancelToken, Learning, Limit, Search, Stats};

/// A search for the best solution. It can go on after a limit for as long as it is kept.
///
/// ```
/// use backtrail::Model;
///
/// let mut model = Model::new();
/// let (x, y) = (model.int("x", 0..=10), model.int("y", 0..=10));
/// model.require((x + y).le(10));
///
/// let best = model.search().maximise(x * y).best()?;
/// assert_eq!(best.and_then(|best| best.evaluate(x * y)), Some(25));
/// # Ok::<(), backtrail::Unproved>(())
/// ```
#[derive(Debug)]
#[must_use = "it searches only when it is asked for the best solution or for improvements"]
pub struct Optimisation<'a> {
    search: &'a mut Search,
    /// 1 to minimise, and -1 to maximise.
    sign: i64,
    best: Option<Solution>,
}

/// An [`Optimisation`] that was stopped before it could prove anything.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{limit} before {}", if best.is_some() { "the best solution was proved" } else { "a solution was found" })]
#[non_exhaustive]
pub struct Unproved {
    /// What stopped it.
    pub limit: Limit,
    /// The best solution so far, if there was any.
    pub best: Option<Solution>,
}

impl Search {
    /// Looks for the solution in which `objective` is smallest, among those in which it has a value.
    /// This starts the search over.
    ///
    /// # Panics
    /// If `objective` uses a variable of another model, or could overflow.
    #[track_caller]
    pub fn minimise(&mut self, objective: impl Into<Expr>) -> Optimisation<'_> {
        self.optimise(objective.into(), false)
    }

    /// As [`minimise`](Self::minimise), for the largest.
    ///
    /// # Panics
    /// As [`minimise`](Self::minimise).
    #[track_caller]
    pub fn maximise(&mut self, objective: impl Into<Expr>) -> Optimisation<'_> {
        self.optimise(objective.into(), true)
    }

    #[track_caller]
    fn optimise(&mut self, objective: Expr, maximises: bool) -> Optimisation<'_> {
        let mut model = self.given.presolved();
        let (cost, guards) = model.define_objective(objective, maximises);
        if self.options.is_free() && self.options.learning() != Learning::Off {
            model.split_cost(cost);
            model.count_detours();
        }
        self.model = Arc::new(model);
        let range = self.model.domain(cost).bounds().expect("no declared domain is empty");
        self.replan().walk.begin_optimising(Objective::new(cost, range, guards));
        Optimisation { search: self, sign: if maximises { -1 } else { 1 }, best: None }
    }
}

impl Optimisation<'_> {
    /// Looks first for a solution of which `known` is true, such as the [atoms](Solution::atoms) of
    /// a known one, so as to search only for better ones after it. If there is none, or none is found
    /// before the first restart, nothing is lost.
    ///
    /// # Panics
    /// If an atom's variable is of another model.
    #[track_caller]
    pub fn starting_from(&mut self, known: impl IntoIterator<Item = Atom>) -> &mut Self {
        let known: Vec<Atom> = known.into_iter().collect();
        assert!(
            known.iter().all(|atom| self.search.model.owns(atom.var())),
            "the known solution is of another model"
        );
        if !known.is_empty() {
            self.search.walk.search_only(Job::default());
            self.search.walk.detour(&known);
        }
        self
    }

    /// Changes [`Search::time_limit`], so that it can go on.
    pub fn time_limit(&mut self, time: impl Into<Option<std::time::Duration>>) -> &mut Self {
        self.search.time_limit(time);
        self
    }

    /// Changes [`Search::node_limit`], so that it can go on.
    pub fn node_limit(&mut self, nodes: impl Into<Option<u64>>) -> &mut Self {
        self.search.node_limit(nodes);
        self
    }

    /// Changes [`Search::solution_limit`], which counts improvements, so that it can go on.
    pub fn solution_limit(&mut self, solutions: impl Into<Option<u64>>) -> &mut Self {
        self.search.solution_limit(solutions);
        self
    }

    /// Changes [`Search::gap_limit`], so that it can go on.
    pub fn gap_limit(&mut self, share: impl Into<Option<f64>>) -> &mut Self {
        self.search.gap_limit(share);
        self
    }

    /// Changes [`Search::cancel_on`], so that it can go on.
    pub fn cancel_on(&mut self, token: impl Into<Option<CancelToken>>) -> &mut Self {
        self.search.cancel_on(token);
        self
    }

    /// What it has done so far.
    pub fn stats(&self) -> Stats {
        self.search.stats()
    }

    /// What it has proved: no solution has an objective better than this. It equals the best solution's
    /// objective once that is proved optimal.
    ///
    /// ```
    /// use backtrail::Model;
    ///
    /// let mut model = Model::new();
    /// let x = model.int("x", 0..=10);
    /// model.require((x * x).le(50));
    ///
    /// let mut search = model.search();
    /// let mut largest = search.maximise(x);
    /// assert_eq!(largest.bound(), 10);
    /// largest.best()?;
    /// assert_eq!(largest.bound(), 7);
    /// # Ok::<(), backtrail::Unproved>(())
    /// ```
    pub fn bound(&self) -> i64 {
        let walk = &self.search.walk;
        let (floor, ceiling) = walk.question().objective.as_ref().expect("it optimises").range();
        self.sign * if walk.is_finished() { ceiling + 1 } else { floor }
    }

    /// Each solution that is better than all before it, as it is found. If the last item is not a
    /// limit, it is optimal.
    pub fn improvements(&mut self) -> Solutions<'_> {
        Solutions::new(move || self.improve())
    }

    /// The solution that is proved best, or `None` if there is no solution.
    ///
    /// # Errors
    /// At a limit, with the best solution so far.
    pub fn best(&mut self) -> Result<Option<Solution>, Unproved> {
        while self.improve().map_err(|limit| Unproved { limit, best: self.best.clone() })?.is_some()
        {
        }
        Ok(self.best.clone())
    }

    fn improve(&mut self) -> Result<Option<Solution>, Limit> {
        let halt = self.search.run(Until::Solution);
        self.search.driver.iter().for_each(|driver| driver.report_floor(&mut self.search.walk));
        if halt? == Halt::Finished {
            return Ok(None);
        }
        self.best = Some(self.search.solution());
        Ok(self.best.clone())
    }
}
