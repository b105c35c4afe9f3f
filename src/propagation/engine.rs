//! Runs constraints until none of them can narrow a domain.
//!
//! The invariant: a constraint that is not entailed is at its fixpoint, or is in the queue, or will
//! be woken by a trail entry that is still to be announced. A conflict breaks it, and returning to a
//! checkpoint, which is always a fixpoint, restores it.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use super::literals::Lit;
use super::queue::Queue;
use super::reflexes::{Reflexes, Requests};
use super::watchers::{Notice, Subscriptions, Watchers};
use super::{Constraint, Inference, Priority, Reason, Setup, Wake};
use crate::domain::{Claim, Conflict, Domains, Mark, Source, Var};
use crate::ranking::SortByRank;

/// What a run of a constraint counts as in a slice, beside the steps that grow with its size.
const STEPS_OF_A_RUN: u64 = 12;

/// How a slice of propagation ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Propagation {
    Fixpoint,
    Failed,
    /// There is more to do: call again.
    Unfinished,
}

type Scope = SmallVec<[Var; 4]>;

struct Propagator {
    constraint: Box<dyn Constraint>,
    /// The scope, if the engine must ask `holds` once it is fixed.
    to_check: Option<Box<Scope>>,
    /// No variable occurs twice in the scope, so its claims of a fixpoint can be believed.
    distinct_scope: bool,
    /// Learning may rely on its `explain`.
    explains_itself: bool,
    /// Roughly how many steps a run takes, and a reason.
    run_cost: u16,
    reason_cost: u32,
}

/// A fixpoint that the engine can return to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Checkpoint {
    mark: Mark,
    entailed: u32,
}

impl Checkpoint {
    /// How long the trail was.
    pub fn place(self) -> usize {
        self.mark.entries as usize
    }
}

pub(crate) struct Engine {
    pub domains: Domains,
    propagators: Vec<Propagator>,
    notices: Vec<Notice>,
    watchers: Watchers,
    queue: Queue,
    pub reflexes: Reflexes,
    /// The constraints that run at the start.
    starters: Vec<u32>,
    /// The constraints found entailed on this branch, in order.
    entailed: Vec<u32>,
    /// The trail entries before this place have woken their watchers.
    announced: usize,
    /// How many constraints have run, and how many changes have been undone.
    steps: u64,
}

impl Engine {
    /// An engine that is ready to propagate the declared `domains`.
    pub fn new(
        mut domains: Domains,
        constraints: impl IntoIterator<Item = Box<dyn Constraint>>,
    ) -> Self {
        let variables = domains.vars().len();
        let (mut propagators, mut priorities) = (Vec::new(), Vec::new());
        let (mut subscriptions, mut requests) = (Subscriptions::default(), Requests::default());
        let (mut in_scope, mut starters) = (FixedBitSet::with_capacity(variables), Vec::new());
        for (index, mut constraint) in (0..).zip(constraints) {
            let mut setup = Setup::new(index, &mut domains, &mut subscriptions, &mut requests);
            constraint.setup(&mut setup);
            let scope = if setup.never_runs { Vec::new() } else { constraint.scope() };
            if !setup.has_chosen_wakes {
                setup.wake(&scope, Wake::Any);
            } else if !setup.checks_itself {
                setup.wake(&scope, Wake::Fixed);
            }
            starters.extend((!setup.never_runs).then_some(index));
            let distinct_scope = scope.iter().all(|var| !in_scope.put(var.index()));
            scope.iter().for_each(|var| in_scope.remove(var.index()));
            let reason_cost = u32::try_from(scope.len() + setup.reason_cost).unwrap_or(u32::MAX);
            let run_cost = u16::try_from(setup.run_cost).unwrap_or(u16::MAX);
            let to_check = (!setup.checks_itself).then(|| Box::new(scope.into()));
            priorities.push(setup.priority);
            let explains_itself = setup.explains_itself;
            propagators.push(Propagator {
                constraint,
                to_check,
                distinct_scope,
                explains_itself,
                run_cost,
                reason_cost,
            });
        }
        let notices = subscriptions.number_notices(propagators.len() as u32);
        priorities.extend(notices.iter().map(|_| Priority::High));
        let mut engine = Self {
            notices,
            reflexes: Reflexes::new(&requests, &domains),
            domains,
            propagators,
            watchers: Watchers::new(variables, &subscriptions),
            queue: Queue::new(&priorities),
            starters,
            entailed: Vec::new(),
            announced: 0,
            steps: 0,
        };
        engine.reset();
        engine
    }

    /// Returns to the declared domains, with every constraint due to run.
    pub fn reset(&mut self) {
        self.restore(Checkpoint::default());
        self.queue.wake_in_order(&self.starters);
    }

    /// Has a constraint run though nothing has changed.
    pub fn wake(&mut self, constraint: u32) {
        self.queue.wake(&[constraint]);
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { mark: self.domains.mark(), entailed: self.entailed.len() as u32 }
    }

    pub fn restore(&mut self, checkpoint: Checkpoint) {
        self.restore_showing(checkpoint, |_| {});
    }

    /// As [`restore`](Self::restore), and shows each literal that was true and is now open.
    #[inline]
    pub fn restore_showing(&mut self, checkpoint: Checkpoint, reopened: impl FnMut(Lit)) {
        self.steps += (self.domains.trail().len() - checkpoint.place()) as u64;
        self.reflexes.literals.undo_to(checkpoint.place(), reopened);
        self.queue.clear();
        for constraint in self.entailed.drain(checkpoint.entailed as usize..) {
            self.queue.release(constraint);
        }
        self.domains.undo_to(checkpoint.mark);
        self.go_on_from(checkpoint.place());
    }

    /// Propagates for a slice of about this many `steps`.
    pub fn propagate(&mut self, mut steps: u64) -> Propagation {
        while steps > 0 {
            if self.catch_up().is_err() {
                return Propagation::Failed;
            }
            let Some(index) = self.queue.pop() else { return Propagation::Fixpoint };
            let Some(propagator) = self.propagators.get_mut(index as usize) else {
                self.deliver(index);
                continue;
            };
            self.steps += u64::from(propagator.run_cost);
            steps = steps.saturating_sub(STEPS_OF_A_RUN + u64::from(propagator.reason_cost));
            if propagator.run(self.domains.act_as(Source::Constraint(index))).is_err() {
                self.queue.release(index);
                return Propagation::Failed;
            }
            // While it is held, its own changes do not wake it.
            match self.domains.claim() {
                Claim::Entailed => self.entailed.push(index),
                Claim::AtFixpoint if propagator.distinct_scope => {
                    self.announce();
                    self.queue.release(index);
                }
                _ => self.queue.release(index),
            }
        }
        if self.catch_up().is_err() { Propagation::Failed } else { Propagation::Unfinished }
    }

    #[inline(never)]
    fn deliver(&mut self, index: u32) {
        let Notice { constraint, changes, position } =
            self.notices[index as usize - self.propagators.len()];
        self.domains.note_change(changes, position);
        self.queue.release(index);
        self.queue.wake(&[constraint]);
    }

    /// Runs the reflexes, and wakes the constraints that the changes so far concern.
    #[inline(always)]
    fn catch_up(&mut self) -> Result<(), Conflict> {
        if self.reflexes.seen < self.domains.trail().len() && !self.reflexes.are_idle() {
            self.reflexes.run(&mut self.domains, &mut self.queue)?;
        }
        self.announce();
        Ok(())
    }

    /// Between two slices, forgets how the domains came to be as they are since `start`. The latest
    /// checkpoint in use is `saved`.
    pub fn shorten_trail(&mut self, start: usize, saved: Checkpoint) {
        self.reflexes.literals.catch_up(&self.domains);
        self.steps += self.domains.trail().len() as u64;
        self.domains.shorten_trail(start, saved.mark);
        self.steps -= self.domains.trail().len() as u64;
        self.reflexes.literals.shorten(start, &self.domains);
        self.go_on_from(self.domains.trail().len());
    }

    fn go_on_from(&mut self, place: usize) {
        (self.announced, self.reflexes.seen) = (place, place);
    }

    /// A count that grows roughly as the time spent does, and is the same on every machine.
    pub fn work(&self) -> u64 {
        self.steps + self.domains.trail().len() as u64 + self.reflexes.clauses.visits / 8
    }

    #[inline(always)]
    fn announce(&mut self) {
        let trail = self.domains.trail();
        for entry in &trail[self.announced..] {
            self.watchers.announce(entry.var, entry.events, &mut self.queue);
        }
        self.announced = trail.len();
    }

    /// The constraint of the model that acted as `source`, if one did.
    #[inline]
    pub fn constraint_behind(&self, source: Source) -> Option<u32> {
        match source {
            Source::Constraint(constraint) => Some(constraint),
            Source::Clause(clause) if clause < self.reflexes.first_learnt => {
                Some(self.reflexes.clauses.owner(clause))
            }
            _ => None,
        }
    }

    /// Why `source` made `inference`, for a person to read.
    pub fn explain(&self, source: Source, inference: &Inference<'_>) -> Reason {
        let mut reason = match source {
            Source::Constraint(index) => self.propagators[index as usize].explain(inference),
            Source::Clause(clause) => {
                let Reflexes { literals, clauses, .. } = &self.reflexes;
                let others =
                    clauses.lits(clause).filter(|&l| Some(literals.atom(l)) != inference.atom);
                // A visit reorders the literals, which must not show.
                let mut others: Vec<Lit> = others.collect();
                others.sort_by_rank(|lit| lit.0);
                others.into_iter().map(|lit| literals.atom(!lit)).collect()
            }
            _ => Reason::default(),
        };
        reason.tidy(inference.past);
        reason
    }

    /// The words for how `source` made `inference`, if it has any.
    pub fn argument(&self, source: Source, inference: &Inference<'_>) -> Option<&'static str> {
        let Source::Constraint(index) = source else { return None };
        let constraint = &self.propagators[index as usize].constraint;
        (inference.atom.is_some() || inference.hint != BROKEN)
            .then(|| constraint.argument(inference))?
    }

    /// Roughly how many steps it takes to ask `source` for a reason.
    #[inline]
    pub fn reason_cost(&self, source: Source) -> u64 {
        match source {
            Source::Constraint(index) => {
                4 + u64::from(self.propagators[index as usize].reason_cost)
            }
            Source::Clause(clause) => self.reflexes.clauses.lits(clause).len() as u64 / 2,
            _ => 0,
        }
    }

    /// Adds to its [`work`](Self::work) what was done on its behalf.
    pub fn charge(&mut self, steps: u64) {
        self.steps += steps;
    }

    /// Why `constraint` made `inference`, in a form that learning can rely on.
    #[inline]
    pub fn justify(&self, constraint: u32, inference: &Inference<'_>) -> Reason {
        let propagator = &self.propagators[constraint as usize];
        match propagator.explains_itself {
            true => propagator.explain(inference),
            false => inference.domains_of(propagator.constraint.scope()),
        }
    }

    pub fn constraint_count(&self) -> usize {
        self.propagators.len()
    }

    pub fn constraint(&self, index: u32) -> &dyn Constraint {
        &*self.propagators[index as usize].constraint
    }

    /// The constraints that have said on this branch that they are entailed.
    pub fn entailed(&self) -> &[u32] {
        &self.entailed
    }
}

/// The hint of a failure that `holds` found, and that `explain` therefore knows nothing about.
const BROKEN: u32 = u32::MAX;

impl Propagator {
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        match &self.to_check {
            Some(scope) if inference.atom.is_none() && inference.hint == BROKEN => {
                inference.domains_of(scope.iter())
            }
            _ => self.constraint.explain(inference),
        }
    }

    #[inline]
    fn run(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.constraint.propagate(domains)?;
        match &self.to_check {
            Some(scope) if scope.iter().all(|&var| domains.is_fixed(var)) => {
                let values: SmallVec<[i64; 16]> = scope.iter().map(|&v| domains.min(v)).collect();
                if self.constraint.holds(&values) {
                    Ok(())
                } else {
                    domains.reserved_hint(BROKEN).fail()
                }
            }
            _ => Ok(()),
        }
    }
}
