//! What may be done to a walk between two runs of its loop: to set its question, and to change its jobs.
//!
//! The invariant: **the jobs partition the solutions that have not been reported.** Here the jobs are
//! those that wait, and the untried branches of the current one. Three rules keep it:
//!
//! - A job goes back whole only if it has had no solution. Otherwise it is cut along its path, and no
//!   piece holds a branch above the tree's barrier, which every solution raises.
//! - No job is cut at a *stray* decision, whose two branches could have the same answer or whose variable
//!   another store lacks. The loop reports no solution below such a decision, so all below it stays one job.
//! - A job names only variables that every store has. Any other atom on a path follows from those before it.
//!
//! A detour lies within the jobs that wait, and so is only for an optimisation, where a bound excludes
//! what has been reported.

use crate::search::Limit;
use std::sync::Arc;

use super::{Division, Job, Next, Objective, Question, Steering, Store, Tree, Walk};
use crate::domain::{Atom, Var};
use crate::search::{Pass, Stats};

impl Walk {
    #[inline]
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// For a walk whose work others do.
    pub fn credit(&mut self, work: Stats) {
        self.stats.add(work);
    }

    #[inline]
    pub fn question(&self) -> &Question {
        &self.question
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The caller must then start over.
    #[inline]
    pub fn assumptions(&mut self) -> &mut Vec<Atom> {
        &mut self.question.assumptions
    }

    #[inline]
    pub fn start_over(&mut self, key: Option<Arc<[Var]>>) {
        self.stats = Stats::default();
        self.limits.restart_clock();
        self.begin(Pass::Solutions, key);
    }

    /// Turns to another question about the same problem, with the whole space still to search.
    #[inline]
    pub fn begin(&mut self, pass: Pass, key: Option<Arc<[Var]>>) {
        (self.question.pass, self.question.key, self.question.objective) = (pass, key, None);
        self.question.roams = false;
        (self.pass_announced, self.stats.solutions, self.failures_at_solution) = (false, 0, None);
        self.search_only(Job::default());
    }

    /// As [`begin`](Self::begin), to minimise.
    pub fn begin_optimising(&mut self, objective: Objective) {
        self.begin(Pass::Optimum, Some([objective.cost].into()));
        self.question.objective = Some(objective);
    }

    /// Changes what is known of the objective, if there is one, and finishes if that leaves no room.
    pub fn update_objective<T>(&mut self, update: impl FnOnce(&mut Objective) -> T) -> Option<T> {
        let objective = self.question.objective.as_mut()?;
        let outcome = update(objective);
        if objective.is_closed() {
            self.finish();
        }
        Some(outcome)
    }

    /// The gap changes only between phases, so the loop need not look at it.
    #[inline]
    pub fn check_gap(&self) -> Result<(), Limit> {
        match (self.limits.gap, &self.question.objective) {
            (Some(gap), Some(objective)) if objective.is_within(gap) && !self.is_finished() => {
                Err(Limit::Gap)
            }
            _ => Ok(()),
        }
    }

    /// Takes up `question`, with nothing to search yet.
    pub fn join(&mut self, question: Question) {
        (self.question, self.failures_at_solution) = (question, None);
        self.finish();
    }

    /// Counts failures anew, and searches as `steering` says.
    #[inline]
    pub fn steer(&mut self, steering: Steering) {
        self.question.roams = steering.roams;
        (self.steering, self.failures_in_a_row) = (steering, 0);
    }

    /// Drops whatever was left to search, in favour of `job`.
    #[inline]
    pub fn search_only(&mut self, job: Job) {
        self.agenda.waiting.clear();
        self.agenda.waiting.push(job);
        self.next_job();
    }

    /// As [`search_only`](Self::search_only), for several jobs, the first last.
    pub fn search_all(&mut self, jobs: Vec<Job>) {
        self.agenda.waiting = jobs;
        self.next_job();
    }

    /// Drops whatever was left to search.
    pub fn finish(&mut self) {
        self.search_all(Vec::new());
    }

    #[inline]
    fn next_job(&mut self) {
        self.next = if self.agenda.advance() { Next::Root } else { Next::Finished };
    }

    /// Moves on from a job that has been searched, and tells whether that was a detour.
    pub(super) fn end_job(&mut self) -> bool {
        let was_detour = self.agenda.is_detour;
        self.next_job();
        was_detour
    }

    /// Whether it is between two jobs, or before the first.
    #[inline]
    pub fn is_at_root(&self) -> bool {
        matches!(self.next, Next::Root | Next::Finished)
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.next, Next::Finished)
    }

    /// Whether it has the whole space to search, so that what it finds to be impossible is so everywhere.
    pub fn has_everything(&self) -> bool {
        self.agenda.is_whole()
    }

    /// The decision that it is about to take, at an open node.
    pub fn next_decision(&self) -> Option<Atom> {
        if let Next::Descend(decision) = self.next { Some(decision) } else { None }
    }

    /// Leaves the node just visited without searching below it.
    pub fn skip(&mut self) {
        self.next = Next::Backtrack;
    }

    /// Puts `jobs` in the place of the whole space, if that is still to be started.
    pub fn confine_to(&mut self, jobs: &[Job]) {
        let waiting = &mut self.agenda.waiting;
        if waiting.first().is_some_and(Job::is_everything) {
            waiting.splice(..1, jobs.iter().cloned());
        } else if matches!(self.next, Next::Root) && self.agenda.job.is_everything() {
            waiting.extend_from_slice(jobs);
            self.next_job();
        }
    }

    /// Gives up all its jobs, for others to search, if it has been given new ones.
    pub fn hand_over(&mut self) -> Option<Vec<Job>> {
        matches!(self.next, Next::Root).then(|| {
            self.skip();
            self.agenda.waiting.drain(..).chain([std::mem::take(&mut self.agenda.job)]).collect()
        })
    }

    /// How the branch that is being searched on `store` may be cut into jobs.
    pub fn division(&self, store: &impl Store) -> Division {
        let fixed = self.question.listing_key().and_then(|key| store.fixed_since(key));
        Division {
            undivided: fixed.into_iter().chain(self.first_stray(store)).min(),
            common_vars: store.common_vars().map(<[Var]>::len),
        }
    }

    /// Gives up the largest piece of its work, as far as one can tell.
    pub fn give_away(&mut self, division: Division) -> Option<Job> {
        if self.agenda.is_detour {
            return None;
        } else if !self.agenda.waiting.is_empty() {
            return Some(self.agenda.waiting.remove(0));
        } else if self.is_at_root() {
            return None;
        }
        let (kept, given) = self.tree.split(&self.agenda.job, division)?;
        self.agenda.remainder = Some(kept);
        Some(given)
    }

    /// After a failure or a solution, goes back to a root, on the same store or another. With
    /// `keeps_progress`, or to list no solution twice, the untried branches become jobs.
    pub fn restart(&mut self, division: Division, keeps_progress: bool) {
        self.stats.restarts += 1;
        if let Some(observer) = &mut self.observer {
            observer.restart();
        }
        let would_repeat = self.agenda.job_has_solution && self.question.objective.is_none();
        if (keeps_progress || would_repeat) && !self.agenda.is_detour {
            self.agenda.waiting.extend(self.tree.untried_jobs(&self.agenda.job, division));
        } else if self.tree.has_untried_branch() {
            self.agenda.postpone();
        }
        self.next_job();
    }

    /// At a root, first searches the part of its job where `atoms` are true.
    pub fn detour(&mut self, atoms: &[Atom]) {
        if matches!(self.next, Next::Root) {
            self.agenda.detour(atoms);
        }
    }
}
