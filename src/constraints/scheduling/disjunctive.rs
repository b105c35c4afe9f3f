//! No two tasks of positive duration overlap. A [`Sequencer`] raises the earliest starts, and then,
//! with time running backward, lowers the latest.

use std::sync::Arc;

use super::sequencer::{Sequencer, Window};
use super::witness::{Limit, witness};
use crate::domain::{Atom, Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};
use crate::ranking::SortByRank;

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
        tasks.sort_by_rank(|&[start, _]| start);
        tasks.iter().all(|&[_, duration]| duration > 0)
            && tasks.is_sorted_by(|[start, duration], [next, _]| start + duration <= *next)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        for &[start, duration] in &*self.tasks {
            setup.wake([start], Wake::Bounds).wake([duration], Wake::Min);
        }
        setup.priority(Priority::Low).checks_itself().explains_itself();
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

    fn argument(&self, inference: &Inference<'_>) -> Option<&'static str> {
        Some(match (inference.hint(), inference.atom()) {
            (NOT_NEGATIVE, _) => return None,
            (_, None) => "there is too much work for the time",
            (FORWARD, _) => "other tasks must come first",
            _ => "other tasks must come after it",
        })
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (past, direction, mut reason) = (inference.past(), inference.hint(), Reason::default());
        if direction == NOT_NEGATIVE {
            return reason;
        }
        let windows = windows(&self.tasks, |var| (past.min(var), past.max(var)));
        let windows: Vec<Window> = windows.map(|window| facing(direction, window)).collect();
        let delays = inference.needed().into_iter().flat_map(|bound| {
            let is_about =
                move |own: &&Window| self.tasks[own.task][0].index() == bound.var().index();
            let start = move |own: &Window| match direction {
                FORWARD => bound.value(),
                _ => -bound.value() - own.duration,
            };
            windows.iter().filter(is_about).map(move |own| (*own, start(own)))
        });
        for Limit { window, earliest, latest } in witness(&windows, delays) {
            reason.push(Atom::at_least(self.tasks[window.task][1], window.duration));
            reason.extend(earliest.map(|time| self.bound(direction, (window, time))));
            reason.extend(latest.map(|time| !self.bound(direction, (window, time + 1))));
        }
        reason
    }
}
