//! A variable's changes on the current branch, found by following its links.
//!
//! A wide domain may change thousands of times, and a reason may be about any of those moments. So the place of every
//! eighth change is kept as a *milestone*, and a walk begins at the nearest.

use super::Domains;
use crate::domain::trail::Entry;
use crate::domain::{Atom, Relation, Var};

const SPACING: u32 = 8;

impl Domains {
    /// The place on the trail just after the latest change to `var`; 0 if there is none.
    pub(crate) fn last_change(&self, var: Var) -> usize {
        self.slots[var.index()].latest as usize
    }

    /// The changes to `var`, each with its place, the latest first.
    #[inline]
    pub(crate) fn changes(&self, var: Var) -> impl Iterator<Item = (usize, &Entry)> {
        self.changes_from(self.slots[var.index()].latest)
    }

    /// The same, from the entry that `link` is just after.
    #[inline]
    pub(crate) fn changes_from(&self, link: u32) -> impl Iterator<Item = (usize, &Entry)> {
        let at = |link: u32| (link as usize).checked_sub(1).map(|at| (at, &self.trail[at]));
        std::iter::successors(at(link), move |last| at(last.1.previous))
    }

    /// The changes to `var`, without most of the places that are `late`. It has the earliest of those.
    #[inline]
    pub(crate) fn changes_near(
        &self,
        var: Var,
        is_late: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = (usize, &Entry)> {
        let slot = &self.slots[var.index()];
        let mut link = slot.latest;
        if slot.changes >= 2 * SPACING {
            let milestones = &self.milestones[var.index()][..(slot.changes / SPACING) as usize];
            let first = milestones.partition_point(|&link| !is_late(link as usize - 1));
            link = milestones.get(first).copied().unwrap_or(link);
        }
        self.changes_from(link)
    }

    /// The place of the entry that made `atom`, which is true, so; `None` if that was before `start`.
    #[inline]
    pub(crate) fn made_true(&self, atom: Atom, start: usize) -> Option<usize> {
        let (var, slot) = (atom.var(), &self.slots[atom.var().index()]);
        if slot.latest as usize <= start {
            return None;
        }
        if atom.relation() == Relation::NotEqual
            && !slot.is_solid()
            && self.is_hole(var, atom.value())
        {
            return self.hole_place(var, atom.value(), start);
        }
        let was_true = |entry: &Entry| entry.before.implies(atom, slot.origin);
        let changes = self.changes_near(var, |place| was_true(&self.trail[place]));
        let mut changes = changes.take_while(|&(place, _)| place >= start);
        changes.find(|(_, entry)| !was_true(entry)).map(|(place, _)| place)
    }

    /// Puts `entry` on the trail, as its variable's latest.
    #[inline(always)]
    pub(super) fn append(&mut self, entry: Entry) {
        let index = entry.var as usize;
        let link = u32::try_from(self.trail.len() + 1).expect("fewer than 2³² changes on a path");
        let slot = &mut self.slots[index];
        (slot.latest, slot.changes) = (link, slot.changes + 1);
        let is_milestone = slot.changes.is_multiple_of(SPACING);
        self.trail.push(entry);
        if is_milestone {
            self.pass_milestone(index);
        }
    }

    /// Those that were undone go only now.
    #[cold]
    fn pass_milestone(&mut self, index: usize) {
        self.milestones.resize(self.milestones.len().max(index + 1), Vec::new());
        let (slot, milestones) = (&self.slots[index], &mut self.milestones[index]);
        milestones.truncate((slot.changes / SPACING - 1) as usize);
        milestones.push(slot.latest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::{Domain, Source};
    use crate::random::Random;

    #[test]
    fn every_earlier_moment_of_a_long_history_is_found_after_undoing_and_shortening() {
        let (x, random) = (Var::stamped(0, 0), &mut Random::new(0));
        let mut domains = Domains::new([(x, &Domain::from(0..=100_000))]);
        // The mark and the smallest value before each entry.
        let mut before = Vec::new();
        for _ in 0..600 {
            before.push((domains.mark(), domains.min(x)));
            let least = domains.min(x) + random.within(1..=3);
            domains.act_as(Source::Decision).set_min(x, least).unwrap();
            let place = before.len() - 1 - random.index(before.len().min(20));
            match random.below(40) {
                0 => domains.undo_to(before[place].0),
                1 => domains.shorten_trail(place, before[place].0),
                2..8 => domains.keep_present(),
                _ => {}
            }
            before.truncate(domains.trail().len());
            for (place, &(_, least)) in before.iter().enumerate() {
                assert_eq!(domains.past(place).min(x), least);
                assert_eq!(domains.past(place).last_change(x), place);
                assert_eq!(domains.made_true(Atom::at_least(x, least + 1), 0), Some(place));
            }
        }
        assert!(before.len() > 10 * SPACING as usize);
    }
}
