//! At no time do the running tasks demand more than the capacity.
//!
//! Time-table filtering: the parts of the tasks that certainly run add up to a [`Profile`], and each
//! task is swept past the steps that leave it no room. An overload check adds up their [`Energy`]. The
//! cost does not depend on the horizon. An optional task that would be swept past its latest start is left out.

use std::collections::HashMap;
use std::sync::Arc;

use smallvec::SmallVec;

use super::bounds::Bounds;
use super::capacity::Capacity;
use super::energy::{Energy, Work};
use super::presence::Presence;
use super::profile::{Part, Profile, Step};
use crate::domain::{Atom, Conflict, Domains, Past, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};
use crate::ranking::SortByRank;

/// What an inference says. A hint is one of these and a task.
#[derive(Clone, Copy)]
enum Finding {
    NotNegative,
    /// The capacity is at least the profile's peak.
    Peak,
    /// A task that takes time demands no more than the capacity.
    Alone,
    Later,
    Earlier,
    Shorter,
    Lighter,
    Overload,
    LeftOut,
}

impl Finding {
    const ALL: [Self; 9] = {
        use Finding::*;
        [NotNegative, Peak, Alone, Later, Earlier, Shorter, Lighter, Overload, LeftOut]
    };

    fn about(self, task: usize) -> u32 {
        (task * Self::ALL.len() + self as usize) as u32
    }

    fn read(hint: u32) -> (Self, usize) {
        (Self::ALL[hint as usize % Self::ALL.len()], hint as usize / Self::ALL.len())
    }
}

#[derive(Clone, Copy)]
struct Task {
    start: Var,
    duration: Var,
    demand: Var,
    presence: Option<Atom>,
}

impl Task {
    /// The least that it demands, which is nothing while it may be left out.
    #[inline]
    fn least_demand(self, bounds: impl Bounds) -> i64 {
        if self.presence.is_none_or(|flag| bounds.is_true(flag)) {
            bounds.min(self.demand)
        } else {
            0
        }
    }

    #[inline]
    fn part(self, bounds: impl Bounds) -> Part {
        let end = bounds.min(self.start) + bounds.min(self.duration);
        Part { start: bounds.max(self.start), end, demand: self.least_demand(bounds) }
    }

    /// Why it was running, had started by `start`, lasted until `end`, and demanded as much as `demand`.
    fn spanning(
        self,
        start: i64,
        end: i64,
        demand: i64,
        past: Past<'_>,
    ) -> impl Iterator<Item = Atom> {
        let duration = past.min(self.duration);
        let atoms = [
            Atom::at_most(self.start, start),
            Atom::at_least(self.start, end - duration),
            Atom::at_least(self.duration, duration),
            Atom::at_least(self.demand, demand),
        ];
        atoms.into_iter().chain(self.presence)
    }

    /// If no start leaves it room within `capacity`, a time in each step of the `profile` that it would meet.
    fn obstacles(self, profile: &Profile, capacity: i128, bounds: impl Bounds) -> Option<Times> {
        let (mut start, duration) = (bounds.min(self.start), bounds.min(self.duration));
        let (room, mut times) = (capacity - i128::from(bounds.min(self.demand)), Times::new());
        for step in profile.after(start).filter(|step| step.load > room && duration > 0) {
            if step.start >= start + duration {
                break;
            }
            times.push(((start + duration).min(step.end) - 1, step.end));
            start = step.end;
            if start > bounds.max(self.start) {
                return Some(times);
            }
        }
        None
    }
}

/// Each from its first moment up to its end.
type Times = SmallVec<[(i64, i64); 8]>;

fn works(tasks: &[Task], bounds: impl Bounds) -> impl Iterator<Item = Work> {
    let work = move |task: &Task| {
        let (start, latest, whole) =
            (bounds.min(task.start), bounds.max(task.start), bounds.min(task.duration));
        let energy = i128::from(whole.min(latest - start)) * i128::from(task.least_demand(bounds));
        Work { start, end: latest + whole, energy }
    };
    tasks.iter().map(work).filter(|work| work.energy > 0)
}

#[derive(Clone)]
pub(crate) struct Cumulative {
    scope: Arc<[Var]>,
    presence: Presence,
    tasks: Arc<[Task]>,
    capacity: Capacity,
    /// What each task put into the profile.
    parts: Vec<Part>,
    profile: Profile,
    energy: Energy,
}

impl Cumulative {
    /// `vars` are a start, a duration and a demand for each task in turn, and then the capacity.
    pub fn new(flags: &[Atom], vars: &[Var]) -> Self {
        let ((tasks, rest), presence) = (vars.as_chunks(), Presence::new(flags));
        let task = |(index, &[start, duration, demand]): (usize, &[Var; 3])| Task {
            start,
            duration,
            demand,
            presence: presence.of(index),
        };
        let tasks = tasks.iter().enumerate().map(task).collect();
        Self::over(vars, presence, tasks, Capacity::Given(rest[0]))
    }

    /// What rectangles that do not overlap imply along `axis`, 0 or 1: those that a line crosses
    /// fit within the span of them all. `vars` are x, y, width and height for each in turn.
    pub fn shadow(vars: &[Var], axis: usize) -> Self {
        let (rectangles, across) = (vars.as_chunks::<4>().0.iter(), 1 - axis);
        let task = |of: &[Var; 4]| Task {
            start: of[axis],
            duration: of[axis + 2],
            demand: of[across + 2],
            presence: None,
        };
        let sides = rectangles.clone().map(|of| [of[across], of[across + 2]]).collect();
        Self::over(vars, Presence::default(), rectangles.map(task).collect(), Capacity::Span(sides))
    }

    fn over(vars: &[Var], presence: Presence, tasks: Arc<[Task]>, capacity: Capacity) -> Self {
        let (parts, profile, energy) = Default::default();
        Self {
            scope: presence.scope(vars).into(),
            presence,
            tasks,
            capacity,
            parts,
            profile,
            energy,
        }
    }

    /// Narrows one task to what the others leave free of `capacity`.
    fn fit(&self, index: usize, capacity: i128, domains: &mut Domains) -> Result<(), Conflict> {
        let (task, own) = (self.tasks[index], self.parts[index]);
        let Task { start, duration, demand, presence } = task;
        if let Some(flag) = presence.filter(|&flag| !domains.is_true(flag)) {
            let is_too_heavy =
                domains.min(duration) > 0 && i128::from(domains.min(demand)) > capacity;
            let is_barred = !domains.is_false(flag)
                && (is_too_heavy || task.obstacles(&self.profile, capacity, &*domains).is_some());
            domains.hint(Finding::LeftOut.about(index));
            return if is_barred { domains.impose(!flag) } else { Ok(()) };
        }
        if !domains.is_fixed(demand)
            && let Some(peak) = self.profile.peak_within(own.start, own.end)
        {
            let room = capacity - peak.load_without(own);
            domains.hint(Finding::Lighter.about(index)).set_max(demand, room as i64)?;
        }
        domains.hint(Finding::Alone.about(index));
        if domains.min(duration) > 0 {
            domains.set_max(demand, capacity as i64)?;
        } else if i128::from(domains.min(demand)) > capacity {
            return domains.set_max(duration, 0);
        }
        let room = capacity - i128::from(domains.min(demand));
        let blocks = |step: &Step| step.load_without(own) > room;
        if !domains.is_fixed(start) && domains.min(duration) > 0 {
            domains.hint(Finding::Later.about(index));
            for step in self.profile.after(domains.min(start)) {
                if step.start >= domains.min(start) + domains.min(duration) {
                    break;
                } else if blocks(&step) {
                    domains.set_min(start, step.end)?;
                }
            }
            domains.hint(Finding::Earlier.about(index));
            for step in self.profile.before(domains.max(start) + domains.min(duration)) {
                if step.end <= domains.max(start) {
                    break;
                } else if blocks(&step) {
                    domains.set_max(start, step.start - domains.min(duration))?;
                }
            }
        }
        if !domains.is_fixed(duration)
            && let Some(step) = self.profile.after(domains.max(start)).find(blocks)
        {
            let longest = (step.start - domains.min(start)).max(0);
            domains.hint(Finding::Shorter.about(index)).set_max(duration, longest)?;
        }
        Ok(())
    }

    /// The highest step that the tasks other than `except` made within the time `start..end`.
    fn past_peak(&self, past: Past<'_>, except: Option<usize>, start: i64, end: i64) -> (i64, i64) {
        let others = (0..self.tasks.len()).filter(|&index| Some(index) != except);
        let parts = others.map(|index| self.tasks[index].part(past));
        let mut profile = Profile::default();
        profile.build(parts.map(|part| Part {
            start: part.start.max(start),
            end: part.end.min(end),
            ..part
        }));
        let time = profile.peak().map_or(start, |step| step.start.midpoint(step.end - 1));
        (time, time + 1)
    }

    /// Why tasks other than `except` demanded at least `load` throughout the time `start..end`.
    fn explain_load(
        &self,
        past: Past<'_>,
        except: Option<usize>,
        (start, end): (i64, i64),
        mut load: i128,
    ) -> Reason {
        let others = self.tasks.iter().enumerate().filter(|&(index, _)| Some(index) != except);
        let parts = others.map(|(_, task)| (task, task.part(past)));
        let mut running: Vec<_> =
            parts.filter(|(_, part)| part.demand > 0 && part.covers(start, end)).collect();
        running.sort_by_rank(|(_, part)| -part.demand);
        let mut reason = Reason::default();
        for (task, part) in running {
            if load > 0 {
                let demand = load.min(part.demand.into());
                load -= demand;
                reason.extend(task.spanning(start, end, demand as i64, past));
            }
        }
        reason
    }

    /// How much of each task had to lie in an overloaded window, less what the overload can spare.
    fn explain_overload(&self, past: Past<'_>, capacity: i128) -> Reason {
        let mut profile = Profile::default();
        profile.build(self.tasks.iter().map(|task| task.part(past)));
        let (first, last) =
            (Energy::default().overload(works(&self.tasks, past), &profile, capacity))
                .expect("there was an overload");
        let shares = self.tasks.iter().map(|task| {
            let (duration, part) = (past.min(task.duration), task.part(past));
            let inside = duration.min(last - first).min(part.end - first).min(last - part.start);
            (task, i128::from(inside), i128::from(part.demand))
        });
        let mut shares = Vec::from_iter(shares.filter(|share| share.1 > 0 && share.2 > 0));
        shares.sort_by_rank(|share| (share.1 * share.2).min(i64::MAX.into()) as i64);
        let (mut needed, mut reason) = (capacity * i128::from(last - first) + 1, Reason::default());
        for (task, inside, demand) in shares.into_iter().rev() {
            if needed > 0 {
                let inside = inside.min((needed - 1) / demand + 1) as i64;
                needed -= i128::from(inside) * demand;
                reason.extend(task.spanning(last - inside, first + inside, demand as i64, past));
            }
        }
        reason
    }

    /// Why there is no room for the task at `index`, given the `capacity`.
    fn explain_absence(&self, past: Past<'_>, index: usize, capacity: i128) -> Reason {
        let (task, least) = (self.tasks[index], |var| Atom::at_least(var, past.min(var)));
        let mut reason = Reason::from([least(task.duration), least(task.demand)]);
        let excess = capacity + 1 - i128::from(past.min(task.demand));
        if excess > 0 {
            let others = self.tasks.iter().enumerate().filter(|&(other, _)| other != index);
            let mut profile = Profile::default();
            profile.build(others.map(|(_, other)| other.part(past)));
            let times = task.obstacles(&profile, capacity, past).expect("it was barred");
            let (first, end) = (times[0].0, times[times.len() - 1].1);
            reason.push(Atom::at_least(task.start, first + 1 - past.min(task.duration)));
            reason.push(Atom::at_most(task.start, end - 1));
            for time in times {
                reason.extend(self.explain_load(past, Some(index), time, excess).iter().copied());
            }
        }
        reason
    }

    /// Why `bound` holds of the task at `index`, given the `capacity`.
    fn explain_fit(&self, inference: &Inference<'_>, bound: Atom, capacity: i128) -> Reason {
        let (past, (finding, index)) = (inference.past(), Finding::read(inference.hint()));
        let (task @ Task { start, duration, demand, .. }, value) =
            (self.tasks[index], bound.value());
        let (own, needed) = (task.part(past), inference.needed().map_or(value, Atom::value));
        let least = |var| Atom::at_least(var, past.min(var));
        let latest = Atom::at_most(start, own.start);
        let blocked_from = |time: i64| (time, time.max(own.start) + 1);
        let (time, facts) = match finding {
            // The task cannot run at one point of the blocking step, nor start between there and
            // the bound that is needed.
            Finding::Later => {
                let point = own.end.min(value) - 1;
                let reaching = Atom::at_least(start, point + 1 - past.min(duration));
                ((point, needed.max(point + 1)), [reaching, least(duration), least(demand)])
            }
            Finding::Earlier => {
                let point = own.start.max(value + past.min(duration));
                let time = ((needed + past.min(duration)).min(point), point + 1);
                (time, [Atom::at_most(start, point), least(duration), least(demand)])
            }
            Finding::Shorter => {
                (blocked_from(value + past.min(start)), [least(start), latest, least(demand)])
            }
            Finding::Lighter => {
                let time @ (point, end) = self.past_peak(past, Some(index), own.start, own.end);
                let reaching = Atom::at_least(start, end - past.min(duration));
                (time, [reaching, Atom::at_most(start, point), least(duration)])
            }
            _ if past.min(duration) > 0 => return [Atom::at_least(duration, 1)].into(),
            _ => return [least(demand)].into(),
        };
        let refused = if matches!(finding, Finding::Lighter) { value + 1 } else { own.demand };
        let excess = capacity + 1 - i128::from(refused);
        let mut reason = self.explain_load(past, Some(index), time, excess);
        reason.extend(facts);
        reason
    }
}

impl Constraint for Cumulative {
    fn scope(&self) -> Vec<Var> {
        self.scope.to_vec()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let by_index: HashMap<_, _> =
            self.scope.iter().map(|var| var.index()).zip(values).collect();
        let value = |var: Var| *by_index[&var.index()];
        let mut profile = Profile::default();
        profile.build(self.tasks.iter().map(|task| task.part(&value)));
        self.tasks.iter().all(|task| value(task.duration) >= 0 && value(task.demand) >= 0)
            && profile.peak().map_or(0, |step| step.load) <= self.capacity.most(&value)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        for task in &*self.tasks {
            setup.wake([task.start], Wake::Bounds).wake([task.duration, task.demand], Wake::Min);
        }
        self.presence.watch(setup);
        self.capacity.watch(setup);
        setup
            .runs_cost(self.tasks.len() / 2)
            .priority(Priority::Low)
            .checks_itself()
            .explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        domains.hint(Finding::NotNegative.about(0));
        for task in &*self.tasks {
            domains.set_min(task.duration, 0)?;
            domains.set_min(task.demand, 0)?;
        }
        let part = |task: &Task| task.part(&*domains);
        self.parts.clear();
        self.parts.extend(self.tasks.iter().map(part));
        self.profile.build(self.parts.iter().copied());
        let peak = self.profile.peak().map_or(0, |step| step.load);
        let capacity = self.capacity.admit(peak, domains.hint(Finding::Peak.about(0)))?;
        if self.energy.overload(works(&self.tasks, &*domains), &self.profile, capacity).is_some() {
            return domains.hint(Finding::Overload.about(0)).fail();
        }
        for (index, &Task { start, duration, demand, presence }) in self.tasks.iter().enumerate() {
            let is_placed = [start, duration, demand].iter().all(|&var| domains.is_fixed(var))
                && presence.is_none_or(|flag| domains.is_true(flag));
            if !is_placed && i128::from(domains.max(demand)) > capacity - peak {
                self.fit(index, capacity, domains)?;
            }
        }
        Ok(())
    }

    fn argument(&self, inference: &Inference<'_>) -> Option<&'static str> {
        Some(match (Finding::read(inference.hint()).0, inference.atom()) {
            (Finding::NotNegative, _) => return None,
            (Finding::Overload, _) => "there is too much work for the time",
            (Finding::Peak, _) | (_, None) => "these tasks must all run at once",
            (Finding::LeftOut, _) => "there is no room for the task",
            (Finding::Alone, _) => "the task must fit on its own",
            (Finding::Later, _) => "there is no room for the task sooner",
            (Finding::Earlier, _) => "there is no room for the task later",
            (Finding::Shorter, _) => "a longer task would run into the others",
            (Finding::Lighter, _) => "the others leave only so much",
        })
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let past = inference.past();
        let capacity = self.capacity.most(past);
        let peak = |load| {
            self.explain_load(past, None, self.past_peak(past, None, i64::MIN, i64::MAX), load)
        };
        let (finding, index) = Finding::read(inference.hint());
        let mut reason = match (finding, inference.atom()) {
            (Finding::NotNegative, _) => return Reason::default(),
            (Finding::Peak, Some(bound)) => {
                return peak(inference.needed().unwrap_or(bound).value().into());
            }
            (Finding::Overload, _) => self.explain_overload(past, capacity),
            (_, None) => peak(capacity + 1),
            (Finding::LeftOut, _) => self.explain_absence(past, index, capacity),
            (_, Some(bound)) => {
                let reason = self.explain_fit(inference, bound, capacity);
                reason.iter().copied().chain(self.tasks[index].presence).collect()
            }
        };
        reason.extend(self.capacity.limits(past));
        reason
    }
}
