//! For each variable and kind of change, the constraints to wake.

use super::Wake;
use super::queue::Queue;
use crate::domain::{Events, Var};

/// The lists of each variable, in the order in which they are stored and woken.
const FIXED: usize = 0;
const MIN: usize = 1;
const MAX: usize = 2;
const ANY: usize = 3;
const LISTS: usize = 4;

/// All the lists end to end, so that a variable's are neighbours in memory.
pub(super) struct Watchers {
    starts: Vec<u32>,
    constraints: Vec<u32>,
}

/// Wake-ups as they are asked for: the list to join, and the constraint.
#[derive(Default)]
pub(super) struct Subscriptions(Vec<(usize, u32)>);

impl Subscriptions {
    pub fn add(&mut self, var: Var, wake: Wake, constraint: u32) {
        let lists: &[usize] = match wake {
            Wake::Fixed => &[FIXED],
            Wake::Min => &[MIN],
            Wake::Max => &[MAX],
            Wake::Bounds => &[MIN, MAX],
            Wake::Any => &[ANY],
        };
        self.0.extend(lists.iter().map(|list| (var.index() * LISTS + list, constraint)));
    }
}

impl Watchers {
    /// A counting sort, which keeps each list in the order of subscription.
    pub fn new(variables: usize, Subscriptions(subscriptions): Subscriptions) -> Self {
        let mut starts = vec![0; variables * LISTS + 1];
        for &(list, _) in &subscriptions {
            starts[list] += 1;
        }
        for list in 1..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut constraints = vec![0; subscriptions.len()];
        for &(list, constraint) in subscriptions.iter().rev() {
            starts[list] -= 1;
            constraints[starts[list] as usize] = constraint;
        }
        Self { starts, constraints }
    }

    /// Wakes each constraint that `events` on `var` concern.
    #[inline(always)]
    pub fn announce(&self, var: u32, events: Events, queue: &mut Queue) {
        let starts = &self.starts[var as usize * LISTS..][..=LISTS];
        let list =
            |list: usize| &self.constraints[starts[list] as usize..starts[list + 1] as usize];
        // Which events happened is hard to predict, so ask first whether anybody cares.
        if starts[FIXED] != starts[MIN] && events.fixed {
            queue.wake_all(list(FIXED));
        }
        if starts[MIN] != starts[MAX] && events.min_rose {
            queue.wake_all(list(MIN));
        }
        if starts[MAX] != starts[ANY] && events.max_fell {
            queue.wake_all(list(MAX));
        }
        queue.wake_all(list(ANY));
    }
}
