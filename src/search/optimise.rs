//! Branch and bound: after each solution, only better ones are looked for.
//!
//! An order that knows nothing of the objective may improve it by one at a time, across a huge
//! range. After many improvements the default strategy therefore bisects: it asks for half the
//! possible gain, and if there is no such solution, that half is ruled out.

use std::sync::Arc;

use super::tree::Job;
use super::walk::{Halt, Until};
use super::{Limit, Pass, Search, Solutions};
use crate::domain::{Atom, Var};
use crate::model::{Expr, Solution};

const IMPROVEMENTS_BEFORE_BISECTING: u64 = 32;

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
    /// The variable to minimise, and the atoms that say that the objective has a value.
    cost: Var,
    guards: Vec<Atom>,
    best: Option<Solution>,
    /// No solution costs less.
    floor: i64,
    /// While bisecting, the cost that the current job asks for.
    target: Option<i64>,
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
        let mut model = self.given.clone();
        let (cost, guards) = model.define_objective(&objective.into());
        self.model = Arc::new(model);
        self.replan().begin(Pass::Optimum);
        self.walk.bound.clone_from(&guards);
        self.walk.key = Some([cost].into());
        let (floor, _) = self.model.domain(cost).bounds().expect("no declared domain is empty");
        Optimisation { search: self, cost, guards, best: None, floor, target: None }
    }

    /// As [`minimise`](Self::minimise), for the largest.
    ///
    /// # Panics
    /// As [`minimise`](Self::minimise).
    #[track_caller]
    pub fn maximise(&mut self, objective: impl Into<Expr>) -> Optimisation<'_> {
        self.minimise(-objective.into())
    }
}

impl Optimisation<'_> {
    /// Looks first for a solution of which `known` is true, such as the [atoms](Solution::atoms) of
    /// a known one, so as to search only for better ones after it. If there is none, nothing is lost.
    ///
    /// # Panics
    /// If an atom's variable is of another model.
    #[track_caller]
    pub fn starting_from(&mut self, known: impl IntoIterator<Item = Atom>) -> &mut Self {
        let known: Arc<[Atom]> = known.into_iter().collect();
        assert!(
            known.iter().all(|atom| self.search.model.owns(atom.var())),
            "the known solution is of another model"
        );
        if let Some(&last) = known.last() {
            self.target = None;
            self.search.walk.search_only(Job::default());
            self.search.walk.search_first(Job::new(&known, known.len() - 1, last));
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

    /// Changes [`Search::cancel_on`], so that it can go on.
    pub fn cancel_on(&mut self, token: impl Into<Option<super::CancelToken>>) -> &mut Self {
        self.search.cancel_on(token);
        self
    }

    /// What it has done so far.
    pub fn stats(&self) -> super::Stats {
        self.search.stats()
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
        loop {
            match (self.search.run(Until::Solution)?, self.target) {
                (Halt::Visited(_), _) => {
                    self.best = Some(self.search.solution());
                    self.aim();
                    return Ok(self.best.clone());
                }
                (_, Some(target)) => {
                    self.floor = target + 1;
                    self.aim();
                }
                _ => return Ok(None),
            }
        }
    }

    /// Sets the search to look for something better than the best.
    fn aim(&mut self) {
        let ceiling = self.best.as_ref().expect("it aims below a solution").get(self.cost) - 1;
        let Search { walk, options, .. } = self.search;
        self.target = None;
        if ceiling < self.floor {
            return walk.finish();
        }
        if options.escalates() && walk.stats.solutions >= IMPROVEMENTS_BEFORE_BISECTING {
            self.target = Some(self.floor.midpoint(ceiling).min(ceiling));
            walk.search_only(Job::default());
        }
        walk.bound.clone_from(&self.guards);
        walk.bound.push(Atom::at_most(self.cost, self.target.unwrap_or(ceiling)));
    }
}
