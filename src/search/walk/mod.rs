//! The one depth-first search loop, and the stores that it runs on.
//!
//! What is left to search is the node that `next` leads to, the untried branches of the tree, and the
//! waiting jobs; `jobs.rs` states the invariant. The loop can return between any two slices of propagation
//! or of conflict analysis, and go on later.

mod agenda;
mod batched;
mod general;
mod jobs;
mod origins;
mod packed;
mod propagators;
mod question;
mod store;
mod tree;

pub(super) use batched::Batched;
pub(super) use general::General;
pub(super) use origins::Origins;
pub(super) use packed::PackedStore;
pub(super) use propagators::{Items, Joint};
pub(super) use question::{Objective, Question};
pub(super) use store::Store;
pub(super) use tree::{Arrival, Division, Job, Tree};

use std::sync::Arc;
use std::task::Poll;

use self::agenda::Agenda;
use super::branching::Guide;
use super::learning::Lesson;
use super::limits::Limits;
use super::observer::{Node, Observer, Outcome};
use super::{Limit, Pass, Stats, Tactic};
use crate::domain::{Atom, Source};
use crate::propagation::Propagation;
use crate::relaxation::Turn;

/// Patience grows with the solutions so far, up to this many.
const MOST_PATIENT_SOLUTIONS: u64 = 20;

/// What the loop does next.
#[derive(Clone, Copy, Default)]
enum Next {
    /// Visit the root of the current job.
    #[default]
    Root,
    Descend(Atom),
    Backtrack,
    /// Return to this many decisions, where the newest clause has one atom left.
    Backjump(usize),
    /// Return to these saved domains, and go to the solution that was seen below them by the answer's variables.
    Retrace(usize),
    /// Go on with the propagation of a node that was left unfinished.
    Propagate,
    /// Go on with the analysis of a node that has failed.
    Analyse,
    Finished,
}

/// Why the loop returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Halt {
    Visited(Outcome),
    /// The budget of failures in a row is used up.
    Stuck,
    /// A detour has been searched to its end.
    Returned,
    /// It has come to a solution that is no improvement.
    Roamed,
    Finished,
}

/// Which nodes the loop returns after.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    AnyNode,
    Solution,
}

/// How the loop is to search for now.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Steering {
    pub guide: Guide,
    /// Decisions agree with these values where they can.
    pub target: Option<Arc<[i64]>>,
    /// The objective's bound is tested only at a solution. If that fails, the loop returns [`Halt::Roamed`].
    pub roams: bool,
    /// How many failures in a row make the loop return [`Halt::Stuck`].
    pub budget: Option<u64>,
    /// A solution leaves the budget as it is, rather than renew it.
    pub is_budget_final: bool,
    /// Other solutions may be near one, so it then neither learns nor is stuck for this many failures
    /// for each solution so far.
    pub patience: u64,
    /// The relaxation runs, and makes the decisions that [`Guide::Activity`] would.
    pub relaxation: Option<Turn>,
    /// What an observer is told at the next node.
    pub tactic: Option<Tactic>,
}

#[derive(Default)]
pub(super) struct Walk {
    pub limits: Limits,
    pub observer: Option<Box<dyn Observer>>,
    stats: Stats,
    question: Question,
    steering: Steering,
    next: Next,
    tree: Tree,
    agenda: Agenda,
    failures_in_a_row: u64,
    /// How many failures there had been when the latest solution was found.
    failures_at_solution: Option<u64>,
    /// The values of the solution that it is retracing its way to.
    retraced: Option<Box<[i64]>>,
    /// Whether the observer knows of the current pass.
    pass_announced: bool,
}

impl Walk {
    pub fn run<S: Store>(&mut self, store: &mut S, until: Until) -> Result<Halt, Limit> {
        loop {
            if let Next::Finished = self.next {
                return Ok(Halt::Finished);
            }
            self.limits.check(&self.stats, S::CLOCK_INTERVAL)?;
            let consistent = match self.next {
                Next::Root => self.enter_root(store),
                Next::Descend(decision) => self.descend(store, self.stats.nodes - 1, decision),
                Next::Retrace(saved) => self.retrace(store, saved),
                Next::Backtrack | Next::Backjump(_) if self.is_stuck(store) => {
                    return Ok(Halt::Stuck);
                }
                Next::Backtrack | Next::Backjump(_) => match self.retreat(store) {
                    Some(consistent) => consistent,
                    None if self.end_job() => return Ok(Halt::Returned),
                    None => continue,
                },
                Next::Propagate | Next::Finished => true,
                Next::Analyse => false,
            };
            let outcome = match if consistent { store.propagate() } else { Propagation::Failed } {
                Propagation::Unfinished => {
                    self.pause(Next::Propagate);
                    if self.observer.is_none() {
                        store.economise();
                    }
                    continue;
                }
                Propagation::Failed => match store.fail(self.stats.nodes, !self.is_patient()) {
                    Poll::Ready(lesson) => self.fail(lesson),
                    Poll::Pending => {
                        self.pause(Next::Analyse);
                        continue;
                    }
                },
                Propagation::Fixpoint => match self.choose(store) {
                    Outcome::Failed => {
                        self.record(store, Outcome::Failed);
                        return Ok(Halt::Roamed);
                    }
                    outcome => outcome,
                },
            };
            self.record(store, outcome);
            if until == Until::AnyNode || outcome == Outcome::Solved {
                return Ok(Halt::Visited(outcome));
            }
        }
    }

    /// A whole slice has passed, so the clock is worth reading.
    fn pause(&mut self, next: Next) {
        self.next = next;
        self.limits.read_clock_next();
    }

    fn enter_root(&mut self, store: &mut impl Store) -> bool {
        self.tree.clear();
        self.retraced = None;
        store.enter(&self.question, &self.agenda.job)
    }

    #[inline]
    fn descend(&mut self, store: &mut impl Store, parent_id: u64, decision: Atom) -> bool {
        self.tree.descend(parent_id, decision, store.save());
        self.stats.max_depth = self.stats.max_depth.max(self.tree.depth() as u64);
        store.impose(&[decision], Source::Decision)
    }

    #[cold]
    fn retrace(&mut self, store: &mut impl Store, saved: usize) -> bool {
        let parent_id = self.tree.cut(saved);
        restore(store, saved, parent_id, &mut self.observer);
        let decision = store.choose(Guide::Answer, self.retraced.as_deref());
        self.descend(store, parent_id, decision.expect("the answer was open there"))
    }

    /// Backjumps if it can, or else takes the nearest untried branch. `None` if the job has none.
    #[inline]
    fn retreat(&mut self, store: &mut impl Store) -> Option<bool> {
        let consistent = if let Next::Backjump(level) = self.next
            && let Some((saved, branch)) = self.tree.backjump(level)
        {
            restore(store, saved, branch.parent_id, &mut self.observer);
            branch.decision = store.assert_learnt();
            true
        } else {
            let (saved, branch) = self.tree.backtrack()?;
            restore(store, saved, branch.parent_id, &mut self.observer);
            store.impose(&[branch.decision], Source::Refutation)
        };
        let bound = self.question.imposed();
        Some(consistent && (bound.is_empty() || store.impose(bound, Source::Objective)))
    }

    #[inline]
    fn is_stuck(&self, store: &impl Store) -> bool {
        (self.steering.budget.is_some_and(|budget| self.failures_in_a_row >= budget)
            || store.is_spent())
            && !self.is_patient()
            && self.tree.has_untried_branch()
    }

    #[inline]
    fn is_patient(&self) -> bool {
        let patience = self.stats.solutions.min(MOST_PATIENT_SOLUTIONS) * self.steering.patience;
        self.failures_at_solution.is_some_and(|then| self.stats.failures - then < patience)
    }

    #[inline]
    fn fail(&mut self, lesson: Option<Lesson>) -> Outcome {
        (self.next, self.retraced) = (Next::Backtrack, None);
        if let Some(lesson) = lesson {
            self.tree.forgo(lesson.level);
            self.next = lesson.unit_at.map_or(Next::Backtrack, Next::Backjump);
            self.stats.learnt += u64::from(lesson.unit_at.is_some());
        }
        self.stats.failures += 1;
        self.failures_in_a_row += 1;
        Outcome::Failed
    }

    #[inline]
    fn choose(&mut self, store: &mut impl Store) -> Outcome {
        let (guide, target) = match &self.retraced {
            None => (self.steering.guide, self.steering.target.as_deref()),
            Some(values) => (Guide::Answer, Some(&**values)),
        };
        if let Some(decision) = store.choose(guide, target) {
            self.next = Next::Descend(decision);
            return Outcome::Open;
        }
        if self.question.roams && !store.impose(self.question.bound(), Source::Objective) {
            self.next = Next::Backtrack;
            self.stats.failures += 1;
            return Outcome::Failed;
        }
        let key = self.question.key.as_deref().or(store.common_vars());
        if let Some(saved) = key.and_then(|key| store.fixed_since(key)) {
            if self.question.pass == Pass::Solutions
                && let Some(stray) = self.first_stray(store).filter(|&stray| stray < saved)
            {
                (self.next, self.retraced) = (Next::Retrace(stray), Some(store.values()));
                return Outcome::Open;
            }
            self.tree.forgo(saved);
            self.retraced = None;
        }
        self.next = Next::Backtrack;
        self.tree.raise_barrier();
        self.stats.solutions += 1;
        self.agenda.job_has_solution = true;
        self.failures_in_a_row *= u64::from(self.steering.is_budget_final);
        self.failures_at_solution = Some(self.stats.failures);
        Outcome::Solved
    }

    /// The saved domains of the first untried branch whose decision is not about the answer, or is about a
    /// variable that only `store` has.
    fn first_stray(&self, store: &impl Store) -> Option<usize> {
        let key = self.question.listing_key().or(store.common_vars())?;
        self.tree.first_untried(|decision| {
            key.binary_search_by_key(&decision.var().index(), |var| var.index()).is_err()
        })
    }

    #[inline]
    fn record(&mut self, store: &impl Store, outcome: Outcome) {
        if let (Some(observer), Some(scene)) = (&mut self.observer, store.scene()) {
            if !std::mem::replace(&mut self.pass_announced, true) {
                observer.pass(self.question.pass, scene.model);
            }
            self.steering.tactic.take().into_iter().for_each(|tactic| observer.tactic(tactic));
            let has_learnt = matches!(self.next, Next::Backjump(_));
            observer.node(&Node {
                scene,
                tree: &self.tree,
                id: self.stats.nodes,
                outcome,
                has_learnt,
            });
        }
        self.stats.nodes += 1;
    }
}

#[inline]
fn restore(
    store: &mut impl Store,
    saved: usize,
    id: u64,
    observer: &mut Option<Box<dyn Observer>>,
) {
    store.restore(saved);
    if let (Some(observer), Some(scene)) = (observer, store.scene()) {
        observer.backtrack(id, &scene.engine.domains);
    }
}
