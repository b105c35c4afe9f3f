//! No two tasks of positive duration overlap. A [`Sequencer`] raises the earliest starts, and then,
//! with time running backward, lowers the latest.

use std::sync::Arc;

use super::sequencer::{Sequencer, Window};
use crate::domain::{Atom, Conflict, Domains, Relation, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};

/// The hint of a duration's being at least 0, which needs no reason.
const NOT_NEGATIVE: u32 = 0;
const FORWARD: u32 = 1;
const BACKWARD: u32 = 2;

#[derive(Clone)]
pub(crate) struct Disjunctive {
    /// Each start and duration.
    tasks: Arc<[[Var; 2]]>,
    sequencer: Sequencer,
}

fn facing(direction: u32, window: Window) -> Window {
    if direction == FORWARD { window } else { window.mirrored() }
}

impl Disjunctive {
    /// `vars` are a start and a duration for each task in turn.
    pub fn new(vars: &[Var]) -> Self {
        Self { tasks: vars.as_chunks().0.into(), sequencer: Sequencer::default() }
    }

    /// What a delay in `direction` says of a task's start.
    fn bound(&self, direction: u32, (window, delayed): (Window, i64)) -> Atom {
        let [start, _] = self.tasks[window.task];
        if direction == FORWARD {
            Atom::at_least(start, delayed)
        } else {
            Atom::at_most(start, -delayed - window.duration)
        }
    }

    /// Whether `windows` are enough for the sequencer to make `inference`.
    fn suffice(&self, windows: impl Iterator<Item = Window>, inference: &Inference<'_>) -> bool {
        let (mut sequencer, direction) = (Sequencer::default(), inference.hint());
        let implies = |found: Atom, wanted: Atom| {
            found.var().index() == wanted.var().index()
                && match wanted.relation() {
                    Relation::AtLeast => found.value() >= wanted.value(),
                    _ => found.value() <= wanted.value(),
                }
        };
        sequencer.run(windows.map(|window| facing(direction, window))).is_err()
            || inference.atom().is_some_and(|wanted| {
                sequencer.delays().any(|delay| implies(self.bound(direction, delay), wanted))
            })
    }
}

/// The windows of the tasks that take time, given the bounds of each variable.
fn windows(tasks: &[[Var; 2]], bounds: impl Fn(Var) -> (i64, i64)) -> impl Iterator<Item = Window> {
    tasks.iter().enumerate().filter_map(move |(task, &[start, duration])| {
        let ((earliest, latest), (duration, _)) = (bounds(start), bounds(duration));
        (duration > 0).then_some(Window { task, earliest, latest, duration })
    })
}

impl Constraint for Disjunctive {
    fn scope(&self) -> Vec<Var> {
        self.tasks.as_flattened().to_vec()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let mut tasks: Vec<[i64; 2]> = values.as_chunks().0.to_vec();
        tasks.retain(|&[_, duration]| duration != 0);
        tasks.sort_unstable();
        tasks.iter().all(|&[_, duration]| duration > 0)
            && tasks.is_sorted_by(|[start, duration], [next, _]| start + duration <= *next)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        for &[start, duration] in &*self.tasks {
            setup.wake([start], Wake::Bounds).wake([duration], Wake::Min);
        }
        setup.priority(Priority::Low).checks_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        domains.hint(NOT_NEGATIVE);
        self.tasks.iter().try_for_each(|&[_, duration]| domains.set_min(duration, 0))?;
        for direction in [FORWARD, BACKWARD] {
            domains.hint(direction);
            let windows = windows(&self.tasks, |var| (domains.min(var), domains.max(var)));
            if self.sequencer.run(windows.map(|window| facing(direction, window))).is_err() {
                return domains.fail();
            }
            for delay in self.sequencer.delays() {
                domains.impose(self.bound(direction, delay))?;
            }
        }
        Ok(())
    }

    /// Drops tasks, in ever smaller batches, for as long as the rest make the same inference.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        if inference.hint() == NOT_NEGATIVE {
            return Reason::default();
        }
        let past = inference.past();
        let mut needed: Vec<_> =
            windows(&self.tasks, |var| (past.min(var), past.max(var))).collect();
        let mut batch = needed.len();
        while batch > 1 {
            batch = batch.div_ceil(2);
            for first in (0..needed.len()).step_by(batch).rev() {
                let end = needed.len().min(first + batch);
                if self.suffice(needed[..first].iter().chain(&needed[end..]).copied(), inference) {
                    needed.drain(first..end);
                }
            }
        }
        let mut reason = inference.bounds_of(needed.iter().map(|one| self.tasks[one.task][0]));
        reason
            .extend(needed.iter().map(|one| Atom::at_least(self.tasks[one.task][1], one.duration)));
        reason
    }
}
