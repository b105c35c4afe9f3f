//! No two tasks of positive duration overlap. A [`Sequencer`] raises the earliest starts, and then,
//! with time running backward, lowers the latest. An optional task that it delays too far is left out.

use std::sync::Arc;

use super::bounds::Bounds;
use super::presence::Presence;
use super::sequencer::{Sequencer, Window};
use super::witness::{Limit, witness};
use crate::domain::{Atom, Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};
use crate::ranking::SortByRank;

/// The hint of a duration's being at least 0, which needs no reason.
const NOT_NEGATIVE: u32 = 0;

/// Any other hint is a direction. For a task that is left out, its number from 1 stands above that.
const FORWARD: u32 = 1;
const BACKWARD: u32 = 2;
const DIRECTION_BITS: u32 = 2;

#[derive(Clone)]
pub(crate) struct Disjunctive {
    /// Each start and duration.
    tasks: Arc<[[Var; 2]]>,
    presence: Presence,
    sequencer: Sequencer,
    /// The windows at its latest run, and at the latest that found nothing.
    windows: Vec<Window>,
    settled: Vec<Window>,
}

fn facing(direction: u32, window: Window) -> Window {
    if direction == FORWARD { window } else { window.mirrored() }
}

/// The direction of a hint, and the task that was left out.
fn read(hint: u32) -> (u32, Option<usize>) {
    (hint % (1 << DIRECTION_BITS), ((hint >> DIRECTION_BITS) as usize).checked_sub(1))
}

impl Disjunctive {
    /// `vars` are a start and a duration for each task in turn.
    pub fn new(flags: &[Atom], vars: &[Var]) -> Self {
        let (tasks, presence) = (vars.as_chunks().0.into(), Presence::new(flags));
        let (sequencer, windows, settled) = Default::default();
        Self { tasks, presence, sequencer, windows, settled }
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

/// The windows of the tasks that may take time.
fn windows(
    tasks: &[[Var; 2]],
    runs: impl Fn(usize) -> Option<bool>,
    bounds: impl Bounds,
) -> impl Iterator<Item = Window> {
    tasks.iter().enumerate().filter_map(move |(task, &[start, duration])| {
        let is_optional = runs(task).map_or(Some(true), |runs| runs.then_some(false))?;
        let (earliest, latest, duration) =
            (bounds.min(start), bounds.max(start), bounds.min(duration));
        (duration > 0).then_some(Window { task, earliest, latest, duration, is_optional })
    })
}

impl Constraint for Disjunctive {
    fn scope(&self) -> Vec<Var> {
        self.presence.scope(self.tasks.as_flattened())
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (flags, times) = values.split_at(values.len() - 2 * self.tasks.len());
        let runs = |task| self.presence.of(task).is_none_or(|flag| flag.accepts(flags[task]));
        let mut tasks = Vec::from_iter(times.as_chunks::<2>().0.iter().copied().enumerate());
        let has_no_negative = tasks.iter().all(|&(_, [_, duration])| duration >= 0);
        tasks.retain(|&(task, [_, duration])| duration != 0 && runs(task));
        tasks.sort_by_rank(|&(_, [start, _])| start);
        has_no_negative
            && tasks.is_sorted_by(|(_, [start, length]), (_, [next, _])| start + length <= *next)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        for &[start, duration] in &*self.tasks {
            setup.wake([start], Wake::Bounds).wake([duration], Wake::Min);
        }
        self.presence.watch(setup);
        setup
            .runs_cost(self.tasks.len() / 2)
            .priority(Priority::Low)
            .checks_itself()
            .explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        domains.hint(NOT_NEGATIVE);
        self.tasks.iter().try_for_each(|&[_, duration]| domains.set_min(duration, 0))?;
        let runs = |task| self.presence.settled(task, &*domains);
        self.windows.clear();
        self.windows.extend(windows(&self.tasks, runs, &*domains));
        // A task that is left out still wakes it.
        if self.windows == self.settled {
            return Ok(());
        }
        let changes = domains.trail().len();
        for direction in [FORWARD, BACKWARD] {
            if self.sequencer.run(self.windows.iter().map(|&own| facing(direction, own))).is_err() {
                return domains.hint(direction).fail();
            }
            for delay @ (window, start) in self.sequencer.delays() {
                match self.presence.of(window.task).filter(|_| window.is_optional) {
                    None => domains.hint(direction).impose(self.bound(direction, delay))?,
                    Some(flag) if start > window.latest => {
                        let hint = (window.task as u32 + 1) << DIRECTION_BITS | direction;
                        domains.hint(hint).impose(!flag)?
                    }
                    Some(_) => {}
                }
            }
            // The other direction gains from a start that has moved, which wakes it again.
            if self.sequencer.delays().any(|(window, _)| !window.is_optional) {
                return Ok(());
            }
        }
        if domains.trail().len() == changes {
            std::mem::swap(&mut self.windows, &mut self.settled);
        }
        Ok(())
    }

    fn argument(&self, inference: &Inference<'_>) -> Option<&'static str> {
        Some(match (read(inference.hint()), inference.atom()) {
            ((NOT_NEGATIVE, _), _) => return None,
            (_, None) => "there is too much work for the time",
            ((_, Some(_)), _) => "there is no room for the task",
            ((FORWARD, _), _) => "other tasks must come first",
            _ => "other tasks must come after it",
        })
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (past, (direction, left_out)) = (inference.past(), read(inference.hint()));
        let mut reason = Reason::default();
        if direction == NOT_NEGATIVE {
            return reason;
        }
        let runs = |task| self.presence.settled(task, past).filter(|_| left_out != Some(task));
        let windows = windows(&self.tasks, runs, past);
        let windows: Vec<Window> = windows.map(|window| facing(direction, window)).collect();
        let delay = |&own: &Window| {
            let is_about = |bound: &Atom| self.tasks[own.task][0].index() == bound.var().index();
            let start = match (left_out, inference.needed().filter(is_about)) {
                (Some(task), _) if task == own.task => own.latest + 1,
                (None, Some(bound)) if !own.is_optional && direction == FORWARD => bound.value(),
                (None, Some(bound)) if !own.is_optional => -bound.value() - own.duration,
                _ => return None,
            };
            Some((own, start))
        };
        for Limit { window, earliest, latest } in
            witness(&windows, windows.iter().filter_map(delay))
        {
            let latest = if window.is_optional { Some(window.latest) } else { latest };
            reason.extend(self.presence.of(window.task).filter(|_| !window.is_optional));
            reason.push(Atom::at_least(self.tasks[window.task][1], window.duration));
            reason.extend(earliest.map(|time| self.bound(direction, (window, time))));
            reason.extend(latest.map(|time| !self.bound(direction, (window, time + 1))));
        }
        reason
    }
}
