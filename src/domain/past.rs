//! A read-only view of the domains at an earlier place on the trail, found without rewinding.

use smallvec::SmallVec;

use super::trail::{Entry, Extent};
use super::{Atom, Domain, Domains, Relation, Var, ones};

/// The domains as they stood at some earlier moment of the current branch.
#[derive(Clone, Copy)]
pub struct Past<'a> {
    pub(super) now: &'a Domains,
    /// The entries from this place on the trail had not happened yet.
    place: usize,
}

impl Domains {
    pub(crate) fn past(&self, place: usize) -> Past<'_> {
        Past { now: self, place }
    }

    /// Makes the present quick to look back at, until it is undone or another moment is kept.
    pub(crate) fn keep_present(&mut self) {
        let everything = || (self.trail.len(), self.slots.iter().map(|slot| slot.now).collect());
        let (place, extents) = self.kept.get_or_insert_with(everything);
        for entry in &self.trail[std::mem::replace(place, self.trail.len())..] {
            extents[entry.var as usize] = self.slots[entry.var as usize].now;
        }
    }
}

impl<'a> Past<'a> {
    /// The first change to `var` since then.
    #[inline]
    fn next_change(self, var: Var) -> Option<&'a Entry> {
        let is_late = |place: usize| place >= self.place;
        let changes = self.now.changes_near(var, is_late);
        changes.take_while(|&(place, _)| is_late(place)).last().map(|(_, entry)| entry)
    }

    #[inline]
    pub(crate) fn extent(self, var: Var) -> Extent {
        let slot = &self.now.slots[var.index()];
        if slot.latest as usize <= self.place { slot.now } else { self.earlier_extent(var) }
    }

    fn earlier_extent(self, var: Var) -> Extent {
        match &self.now.kept {
            Some((place, extents)) if *place == self.place => extents[var.index()],
            _ => self.next_change(var).expect("it has changed since").before,
        }
    }

    /// The smallest value that was left.
    #[inline]
    pub fn min(self, var: Var) -> i64 {
        self.extent(var).min
    }

    /// The largest value that was left.
    #[inline]
    pub fn max(self, var: Var) -> i64 {
        self.extent(var).max
    }

    /// The value, if only one was left.
    #[inline]
    pub fn value(self, var: Var) -> Option<i64> {
        let Extent { min, max, .. } = self.extent(var);
        (min == max).then_some(min)
    }

    /// Whether `value` was left.
    #[inline]
    pub fn contains(self, var: Var, value: i64) -> bool {
        self.now.contains(var, value)
            || self.now.last_change(var) > self.place && self.has_lost_since(var, value)
    }

    fn has_lost_since(self, var: Var, value: i64) -> bool {
        let (then, slot) = (self.extent(var), &self.now.slots[var.index()]);
        if value < then.min || value > then.max {
            false
        } else if then.is_word() {
            then.bits >> (value - slot.origin) & 1 == 1
        } else {
            !self.had_hole(var, value)
        }
    }

    /// Whether a wide domain lacked `value`, which was within its bounds.
    pub(crate) fn had_hole(self, var: Var, value: i64) -> bool {
        self.now.is_hole(var, value) && self.now.hole_place(var, value, self.place).is_none()
    }

    /// Whether `atom` was true of every value left.
    #[inline]
    pub fn is_true(self, atom: Atom) -> bool {
        let (var, value) = (atom.var(), atom.value());
        match atom.relation() {
            Relation::Equal => {
                self.now.value(var) == Some(value) && self.now.last_change(var) <= self.place
            }
            Relation::NotEqual => !self.contains(var, value),
            Relation::AtMost => self.max(var) <= value,
            Relation::AtLeast => self.min(var) >= value,
        }
    }

    /// Whether `atom` was false of every value left.
    pub fn is_false(self, atom: Atom) -> bool {
        self.is_true(!atom)
    }

    /// The values that were left.
    pub fn domain(self, var: Var) -> Domain {
        let (then, slot) = (self.extent(var), &self.now.slots[var.index()]);
        if then.is_word() {
            return ones(then.bits).map(|bit| slot.origin + bit as i64).collect();
        }
        let holes = self.now.holes_of(slot).between(then.min, then.max);
        let mut runs = Vec::new();
        if !holes.is_empty() {
            let later = self.now.changes(var).take_while(|own| own.0 >= self.place);
            runs.extend(later.filter_map(|own| own.1.hole()).map(|hole| hole..=hole));
        }
        let mut start = then.min;
        for (first, last) in holes {
            runs.push(start..=first - 1);
            start = last + 1;
        }
        runs.push(start..=then.max);
        Domain::from_ranges(runs)
    }

    /// The atoms that set `var`'s domain, as it stood, apart from the declared one.
    pub fn describe(self, var: Var) -> impl Iterator<Item = Atom> + use<> {
        let (then, mut atoms) = (self.extent(var), SmallVec::<[Atom; 8]>::new());
        let earlier = self.now.changes_from(self.last_change(var) as u32);
        let (mut declared, mut holes) = (then, SmallVec::<[i64; 8]>::new());
        for (_, entry) in earlier {
            declared = entry.before;
            holes.extend(entry.hole());
        }
        if then.min == then.max {
            atoms.extend((declared.min < declared.max).then(|| Atom::equal(var, then.min)));
            return atoms.into_iter();
        }
        atoms.extend((then.min > declared.min).then(|| Atom::at_least(var, then.min)));
        atoms.extend((then.max < declared.max).then(|| Atom::at_most(var, then.max)));
        holes.sort_unstable();
        holes.extend(ones(declared.bits & !then.bits).map(|bit| self.now.origin(var) + bit as i64));
        let inside = holes.into_iter().filter(|hole| (then.min..then.max).contains(hole));
        atoms.extend(inside.map(|hole| Atom::not_equal(var, hole)));
        atoms.into_iter()
    }

    /// The values that were left, ascending.
    pub(crate) fn values(self, var: Var) -> impl Iterator<Item = i64> + use<> {
        let (then, origin) = (self.extent(var), self.origin(var));
        let wide = (!then.is_word()).then(|| self.domain(var).ranges().collect::<Vec<_>>());
        ones(then.bits)
            .map(move |bit| origin + bit as i64)
            .chain(wide.into_iter().flatten().flatten())
    }

    /// The value that bit 0 of a one-word [`extent`](Self::extent) stands for.
    pub(crate) fn origin(self, var: Var) -> i64 {
        self.now.origin(var)
    }

    /// When `var` had last changed, as a place on the trail; 0 if it had not.
    #[inline]
    pub(crate) fn last_change(self, var: Var) -> usize {
        self.state(var).1
    }

    /// Its extent, and when it had last changed.
    #[inline]
    pub(crate) fn state(self, var: Var) -> (Extent, usize) {
        let slot = &self.now.slots[var.index()];
        let next = (slot.latest as usize > self.place).then(|| self.next_change(var)).flatten();
        next.map_or((slot.now, slot.latest as usize), |entry| {
            (entry.before, entry.previous as usize)
        })
    }

    /// Whether `atom` holds of the declared domain, and so needs no mention in a reason.
    pub(crate) fn was_always_true(self, atom: Atom) -> bool {
        self.now.past(0).is_true(atom)
    }
}
