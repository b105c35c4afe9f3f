//! The one depth-first search loop.
//!
//! The invariant: what is left to search is the node that `next` leads to, the untried branches of
//! the tree, and the waiting jobs, and these are disjoint. The loop can return between any two
//! slices of propagation, and go on later.

use std::sync::Arc;

use super::limits::Limits;
use super::observer::{Node, Observer, Outcome, Pass};
use super::store::Store;
use super::tree::{Job, Tree};
use super::{Limit, Stats};
use crate::domain::{Atom, Domains, Source, Var};
use crate::propagation::Propagation;

/// What the loop does next.
#[derive(Clone, Copy, Default)]
enum Next {
    /// Visit the root of the current job.
    #[default]
    Root,
    Descend(Atom),
    Backtrack,
    /// Go on with the propagation of a node that was left unfinished.
    Propagate,
    Finished,
}

/// Why the loop returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Halt {
    Visited(Outcome),
    /// The budget of failures in a row is used up.
    Stuck,
    Finished,
}

/// Which nodes the loop returns after.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    AnyNode,
    Solution,
}

#[derive(Default)]
pub(super) struct Walk {
    pub assumptions: Vec<Atom>,
    /// What a solution must satisfy to be an improvement. It only ever tightens within a job.
    pub bound: Vec<Atom>,
    /// Of the solutions that agree on these variables, one is enough.
    pub key: Option<Arc<[Var]>>,
    pub limits: Limits,
    pub observer: Option<Box<dyn Observer>>,
    pub stats: Stats,
    /// How many failures in a row make the loop return [`Halt::Stuck`].
    pub budget: Option<u64>,
    pub pass: Pass,
    pub in_input_order: bool,
    next: Next,
    tree: Tree,
    job: Job,
    /// What is left of the job, if branches have been given away.
    remainder: Option<Job>,
    /// The jobs to search after this one, the next last.
    waiting: Vec<Job>,
    job_has_solution: bool,
    failures_in_a_row: u64,
    /// Whether the observer knows of the current pass.
    pass_announced: bool,
}

impl Walk {
    pub fn start_over(&mut self) {
        self.stats = Stats::default();
        self.limits.restart_clock();
        self.begin(Pass::Solutions);
    }

    /// Turns to another question about the same problem, with the whole space still to search.
    pub fn begin(&mut self, pass: Pass) {
        (self.pass, self.pass_announced, self.in_input_order) = (pass, false, false);
        self.stats.solutions = 0;
        self.bound.clear();
        self.search_only(Job::default());
    }

    pub fn path(&self) -> Vec<Atom> {
        self.tree.path()
    }

    /// Drops whatever was left to search, in favour of `job`.
    pub fn search_only(&mut self, job: Job) {
        self.waiting.clear();
        self.take_up(Some(job));
    }

    /// Puts off the current job, which has not been started, until after `job`.
    pub fn search_first(&mut self, job: Job) {
        self.waiting.push(std::mem::take(&mut self.job));
        self.take_up(Some(job));
    }

    /// Drops whatever was left to search.
    pub fn finish(&mut self) {
        self.waiting.clear();
        self.take_up(None);
    }

    fn take_up(&mut self, job: Option<Job>) {
        self.next = if job.is_some() { Next::Root } else { Next::Finished };
        (self.job, self.remainder) = (job.unwrap_or_default(), None);
        (self.job_has_solution, self.failures_in_a_row) = (false, 0);
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.next, Next::Finished)
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The decision that it is about to take, at an open node.
    pub fn next_decision(&self) -> Option<Atom> {
        if let Next::Descend(decision) = self.next { Some(decision) } else { None }
    }

    /// Leaves the node just visited without searching below it.
    pub fn skip(&mut self) {
        self.next = Next::Backtrack;
    }

    pub fn has_its_key(&self, domains: &Domains) -> bool {
        self.key.as_ref().is_some_and(|key| key.iter().all(|&var| domains.is_fixed(var)))
    }

    /// Puts `jobs` in the place of the whole space, if that is still to be started.
    pub fn confine_to(&mut self, jobs: &[Job]) {
        if self.waiting.first().is_some_and(Job::is_everything) {
            self.waiting.splice(..1, jobs.iter().cloned());
        } else if matches!(self.next, Next::Root) && self.job.is_everything() {
            self.waiting.extend_from_slice(jobs);
            let job = self.waiting.pop();
            self.take_up(job);
        }
    }

    /// Gives up all its jobs, for others to search, if it has been given new ones.
    pub fn hand_over(&mut self) -> Option<Vec<Job>> {
        matches!(self.next, Next::Root).then(|| {
            self.skip();
            self.waiting.drain(..).chain([std::mem::take(&mut self.job)]).collect()
        })
    }

    /// Takes up the question of `lead`, with nothing to search yet.
    pub fn join(&mut self, lead: &Self) {
        self.assumptions.clone_from(&lead.assumptions);
        (self.key, self.pass) = (lead.key.clone(), lead.pass);
        self.finish();
    }

    /// Parts with the largest piece of its work, as far as one can tell.
    pub fn give_away(&mut self, undivided: Option<usize>) -> Option<Job> {
        if !self.waiting.is_empty() {
            return Some(self.waiting.remove(0));
        } else if matches!(self.next, Next::Root | Next::Finished) {
            return None;
        }
        let (kept, given) = self.tree.split(&self.job, undivided)?;
        self.remainder = Some(kept);
        Some(given)
    }

    /// After [`Halt::Stuck`], goes back to a root, on the same store or another.
    pub fn restart(&mut self, undivided: Option<usize>) {
        self.stats.restarts += 1;
        if let Some(observer) = &mut self.observer {
            observer.restart();
        }
        // Going back to the job's own root would find its solutions again, unless a bound bars them.
        if self.job_has_solution && self.bound.is_empty() {
            self.waiting.extend(self.tree.untried_jobs(&self.job, undivided));
        } else {
            self.waiting.push(self.remainder.take().unwrap_or_else(|| self.job.clone()));
        }
        let job = self.waiting.pop();
        self.take_up(job);
    }

    pub fn run<S: Store>(&mut self, store: &mut S, until: Until) -> Result<Halt, Limit> {
        loop {
            if let Next::Finished = self.next {
                return Ok(Halt::Finished);
            }
            self.limits.check(&self.stats, S::CLOCK_INTERVAL)?;
            let consistent = match self.next {
                Next::Root => self.enter_root(store),
                Next::Descend(decision) => self.descend(store, decision),
                Next::Backtrack if self.is_stuck() => return Ok(Halt::Stuck),
                Next::Backtrack => match self.backtrack(store) {
                    Some(consistent) => consistent,
                    None => {
                        let job = self.waiting.pop();
                        self.take_up(job);
                        continue;
                    }
                },
                Next::Propagate | Next::Finished => true,
            };
            let outcome = match if consistent { store.propagate() } else { Propagation::Failed } {
                Propagation::Unfinished => {
                    self.next = Next::Propagate;
                    if self.observer.is_none() {
                        store.economise();
                    }
                    continue;
                }
                Propagation::Failed => self.fail(),
                Propagation::Fixpoint => self.choose(store),
            };
            self.record(store, outcome);
            if let (Outcome::Solved, Some(key)) = (outcome, &self.key)
                && let Some(saved) = store.as_general().and_then(|general| general.fixed_since(key))
            {
                self.tree.forgo(saved);
            }
            if until == Until::AnyNode || outcome == Outcome::Solved {
                return Ok(Halt::Visited(outcome));
            }
        }
    }

    fn enter_root(&mut self, store: &mut impl Store) -> bool {
        self.tree.clear();
        store.reset();
        store.impose(&self.assumptions, Source::Assumption)
            && self.job.atoms().all(|atom| store.impose(&[atom], Source::Decision))
            && self.impose_bound(store)
    }

    #[inline]
    fn descend(&mut self, store: &mut impl Store, decision: Atom) -> bool {
        self.tree.descend(self.stats.nodes - 1, decision, store.save());
        self.stats.max_depth = self.stats.max_depth.max(self.tree.depth() as u64);
        store.impose(&[decision], Source::Decision)
    }

    /// `None` if the job has no untried branch.
    #[inline]
    fn backtrack(&mut self, store: &mut impl Store) -> Option<bool> {
        let (saved, branch) = self.tree.backtrack()?;
        store.restore(saved);
        if let (Some(general), Some(observer)) = (store.as_general(), &mut self.observer) {
            observer.backtrack(branch.parent_id, general.domains());
        }
        Some(store.impose(&[branch.decision], Source::Refutation) && self.impose_bound(store))
    }

    #[inline]
    fn impose_bound(&self, store: &mut impl Store) -> bool {
        self.bound.is_empty() || store.impose(&self.bound, Source::Objective)
    }

    #[inline]
    fn is_stuck(&self) -> bool {
        self.budget.is_some_and(|budget| self.failures_in_a_row >= budget)
            && self.tree.has_untried_branch()
    }

    #[inline]
    fn fail(&mut self) -> Outcome {
        self.next = Next::Backtrack;
        self.stats.failures += 1;
        self.failures_in_a_row += 1;
        Outcome::Failed
    }

    #[inline]
    fn choose(&mut self, store: &mut impl Store) -> Outcome {
        if let Some(decision) = store.choose(self.in_input_order) {
            self.next = Next::Descend(decision);
            return Outcome::Open;
        }
        self.next = Next::Backtrack;
        self.stats.solutions += 1;
        (self.job_has_solution, self.failures_in_a_row) = (true, 0);
        Outcome::Solved
    }

    #[inline]
    fn record(&mut self, store: &impl Store, outcome: Outcome) {
        if let (Some(general), Some(observer)) = (store.as_general(), &mut self.observer) {
            if !std::mem::replace(&mut self.pass_announced, true) {
                observer.pass(self.pass, general.model());
            }
            observer.node(&Node { general, tree: &self.tree, id: self.stats.nodes, outcome });
        }
        self.stats.nodes += 1;
    }
}
