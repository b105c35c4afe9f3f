//! How much of a resource is certainly in use at each time, as a list of steps.

/// The time from `start` up to `end` during which a task certainly runs. It may be empty.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub start: i64,
    pub end: i64,
    pub demand: i64,
}

impl Part {
    pub fn covers(self, start: i64, end: i64) -> bool {
        self.start <= start && end <= self.end
    }
}

/// A time of constant, positive use. A part with a demand covers all of it or none.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub start: i64,
    pub end: i64,
    pub load: i128,
    /// That of the earlier steps: each load times its duration.
    energy_before: i128,
}

impl Step {
    pub fn load_without(self, part: Part) -> i128 {
        self.load - i128::from(if part.covers(self.start, self.end) { part.demand } else { 0 })
    }
}

#[derive(Clone, Default)]
pub(super) struct Profile {
    /// Each time at which the load changes, and by how much.
    events: Vec<(i64, i64)>,
    steps: Vec<Step>,
}

impl Profile {
    pub fn build(&mut self, parts: impl Iterator<Item = Part>) {
        self.events.clear();
        for Part { start, end, demand } in parts {
            if start < end && demand > 0 {
                self.events.extend([(start, demand), (end, -demand)]);
            }
        }
        self.events.sort_unstable_by_key(|&(time, _)| time);
        self.steps.clear();
        let (mut load, mut energy_before) = (0, 0_i128);
        for (&(start, change), &(end, _)) in self.events.iter().zip(self.events.iter().skip(1)) {
            load += i128::from(change);
            if start < end && load > 0 {
                self.steps.push(Step { start, end, load, energy_before });
                energy_before =
                    energy_before.saturating_add(load.saturating_mul((end - start).into()));
            }
        }
    }

    /// The steps that end after `time`, in order.
    pub fn after(&self, time: i64) -> impl Iterator<Item = Step> {
        self.steps[self.steps.partition_point(|step| step.end <= time)..].iter().copied()
    }

    /// The steps that start before `time`, latest first.
    pub fn before(&self, time: i64) -> impl Iterator<Item = Step> {
        self.steps[..self.steps.partition_point(|step| step.start < time)].iter().rev().copied()
    }

    /// All the use before `time`.
    pub fn energy_before(&self, time: i64) -> i128 {
        let energy = |step: Step| {
            step.energy_before + step.load * i128::from(step.end.min(time) - step.start)
        };
        self.before(time).next().map_or(0, energy)
    }

    /// The highest step that meets the time from `start` up to `end`.
    pub fn peak_within(&self, start: i64, end: i64) -> Option<Step> {
        let meeting = self.after(start).take_while(|step| step.start.max(start) < end);
        meeting.max_by_key(|step| step.load)
    }

    pub fn peak(&self) -> Option<Step> {
        self.peak_within(i64::MIN, i64::MAX)
    }
}
