//! For each variable and kind of change, the constraints to wake.
//!
//! A variable's lists lie in such an order that any change concerns one unbroken run of them. For
//! that, the list for being fixed stands at both ends.

use super::Wake;
use super::lists::Lists;
use super::queue::Queue;
use crate::domain::{Changes, Events, Var};

const FIXED_FROM_BELOW: usize = 0;
const MIN: usize = 1;
const BOUNDS: usize = 2;
const ANY: usize = 3;
const MAX: usize = 4;
const FIXED_FROM_ABOVE: usize = 5;
const LISTS: usize = 6;

pub(super) struct Watchers(Lists<u32>);

/// Tells a constraint that the variable at `position` has changed. It waits in the queue as a constraint
/// does, under a number past theirs, so those that track nothing pay nothing.
#[derive(Clone, Copy)]
pub(super) struct Notice {
    pub constraint: u32,
    pub changes: Changes,
    pub position: u32,
}

/// Wake-ups as they are asked for.
#[derive(Default)]
pub(super) struct Subscriptions {
    /// The list to join, and the constraint.
    entries: Vec<(usize, u32)>,
    pub notices: Vec<(Var, Wake, Notice)>,
}

impl Subscriptions {
    /// Subscribes the notices under the numbers from `first` on.
    pub fn number_notices(&mut self, first: u32) -> Vec<Notice> {
        let numbered = (first..).zip(std::mem::take(&mut self.notices));
        let subscribe = |(number, (var, wake, notice))| {
            self.add(var, wake, number);
            notice
        };
        numbered.map(subscribe).collect()
    }

    pub fn add(&mut self, var: Var, wake: Wake, constraint: u32) {
        let lists: &[usize] = match wake {
            Wake::Fixed => &[FIXED_FROM_BELOW, FIXED_FROM_ABOVE],
            Wake::Min => &[MIN],
            Wake::Max => &[MAX],
            Wake::Bounds => &[BOUNDS],
            Wake::Any => &[ANY],
        };
        self.entries.extend(lists.iter().map(|list| (var.index() * LISTS + list, constraint)));
    }
}

impl Watchers {
    pub fn new(variables: usize, subscriptions: &Subscriptions) -> Self {
        Self(Lists::new(variables * LISTS, &subscriptions.entries))
    }

    /// Wakes each constraint that `events` on `var` concern. Which events happened is hard to
    /// predict, so the run is found by arithmetic.
    #[inline(always)]
    pub fn announce(&self, var: u32, events: Events, queue: &mut Queue) {
        let Events { min_rose, max_fell, fixed } = events;
        let (rose, fell, fixed) =
            (usize::from(min_rose), usize::from(max_fell), usize::from(fixed));
        let first = ANY - (rose | fell) - rose - (rose & fixed);
        let last = ANY + fell + (fell & fixed & !rose);
        let lists = var as usize * LISTS;
        queue.wake(self.0.run(lists + first..lists + last + 1));
    }
}
