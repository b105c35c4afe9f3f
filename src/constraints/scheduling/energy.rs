//! The overload check: tasks that must all run within one window of time need more than it holds.
//!
//! It tries one window for each earliest start, which ends where the last of the later tasks must.

use crate::ranking::SortByRank;

/// A task as the least work that it does, and the time within which it does that.
#[derive(Clone, Copy)]
pub(super) struct Work {
    pub task: usize,
    pub start: i64,
    pub end: i64,
    pub energy: i128,
}

/// Sorts `works`, and gives some that overload `capacity` from `start` until `end`, if it finds any.
pub(super) fn overload(works: &mut [Work], capacity: i128) -> Option<(&[Work], i64, i64)> {
    works.sort_by_rank(|work| -work.start);
    let (mut energy, mut end) = (0_i128, i64::MIN);
    works.iter().enumerate().find_map(|(place, work)| {
        (energy, end) = (energy.saturating_add(work.energy), end.max(work.end));
        let room = capacity.saturating_mul(i128::from(end) - i128::from(work.start));
        (energy > room).then(|| (&works[..=place], work.start, end))
    })
}
