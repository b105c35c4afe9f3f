//! The overload check of time-table edge finding (Vilím, 2011): some window of time holds less than the profile there, and
//! the rest of the work of the tasks that must run within it.
//!
//! With time measured by the room that the profile leaves, that is the overload of a machine that does one task at a time.

use super::profile::Profile;
use super::theta::{self, ThetaTree};

/// What a task does beyond its part in the profile, and the time within which it does that.
#[derive(Clone, Copy)]
pub(super) struct Work {
    pub start: i64,
    pub end: i64,
    pub energy: i128,
}

#[derive(Clone, Default)]
pub(super) struct Energy {
    /// By start, each with the room that there is before that.
    works: Vec<(Work, i128)>,
    by_end: Vec<usize>,
    tree: ThetaTree,
}

impl Energy {
    /// The start and the end of a window that is overloaded, if it finds one.
    pub fn overload(
        &mut self,
        all: impl Iterator<Item = Work>,
        profile: &Profile,
        capacity: i128,
    ) -> Option<(i64, i64)> {
        let Self { works, by_end, tree } = self;
        let room_before = |time: i64| capacity * i128::from(time) - profile.energy_before(time);
        works.clear();
        works.extend(all.map(|work| (work, room_before(work.start))));
        works.sort_unstable_by_key(|own| own.0.start);
        by_end.clear();
        by_end.extend(0..works.len());
        by_end.sort_unstable_by_key(|&leaf| works[leaf].0.end);
        tree.clear(works.len());
        let &last = by_end.iter().find(|&&leaf| {
            let (work, room) = works[leaf];
            tree.insert(leaf, theta::Work { duration: work.energy, end: room + work.energy });
            tree.end() > room_before(work.end)
        })?;
        let (end, mut energy) = (works[last].0.end, 0);
        works.iter().rev().filter(|own| own.0.end <= end).find_map(|&(work, room)| {
            energy += work.energy;
            (room + energy > room_before(end)).then_some((work.start, end))
        })
    }
}
