//! The sets of values that a group can take, in order of their sums.

use crate::domain::{Domains, Var, ones};

/// Listing more than this would cost more than it prunes.
const MOST_SETS: usize = 2000;

#[derive(Clone)]
pub(super) struct Subsets {
    sets: Vec<u64>,
    /// For each sum up to one beyond the largest, how many of the sets have a smaller one.
    below: Vec<usize>,
}

impl Subsets {
    /// A set's sum is that of its bits' numbers. `None` if there are too many.
    pub fn new(cells: &[Var], origin: i64, declared: &Domains) -> Option<Self> {
        let values = cells.iter().fold(0, |values, &cell| values | declared.window(cell, origin));
        let mut sets = vec![0_u64];
        for still_to_add in (0..cells.len()).rev() {
            let above = |set: u64| values & u64::MAX.unbounded_shl(64 - set.leading_zeros());
            let grown =
                sets.iter().flat_map(|&set| ones(above(set)).map(move |bit| set | 1 << bit));
            let can_be_completed = |&set: &u64| above(set).count_ones() as usize >= still_to_add;
            sets = grown.filter(can_be_completed).take(MOST_SETS + 1).collect();
            if sets.len() > MOST_SETS {
                return None;
            }
        }
        let sum = |&set: &u64| ones(set).sum::<usize>();
        sets.sort_by_cached_key(sum);
        let sums = 0..=sets.last().map_or(0, sum) + 1;
        let below = sums.map(|least| sets.partition_point(|set| sum(set) < least)).collect();
        Some(Self { sets, below })
    }

    /// Those whose sum is from `least` to `most`.
    #[inline]
    pub fn between(&self, least: i64, most: i64) -> &[u64] {
        let below = |sum: i64| self.below[sum.clamp(0, self.below.len() as i64 - 1) as usize];
        self.sets.get(below(least)..below(most.saturating_add(1))).unwrap_or_default()
    }
}
