//! A read-only view of the domains at an earlier place on the trail, found without rewinding.

use super::trail::{Entry, Extent};
use super::{Atom, Domain, Domains, Relation, Var, ones};

/// The domains as they stood at some earlier moment of the current branch.
#[derive(Clone, Copy)]
pub struct Past<'a> {
    now: &'a Domains,
    /// The entries from this place on the trail had not happened yet.
    place: usize,
}

impl Domains {
    pub(crate) fn past(&self, place: usize) -> Past<'_> {
        Past { now: self, place }
    }
}

impl<'a> Past<'a> {
    /// The changes to `var` since then, latest first.
    fn changes_since(self, var: Var) -> impl Iterator<Item = &'a Entry> {
        let before = move |link: u32| {
            (link as usize > self.place).then(|| &self.now.trail[link as usize - 1])
        };
        let latest = before(self.now.slots[var.index()].latest);
        std::iter::successors(latest, move |entry| before(entry.previous))
    }

    /// The first change since then has it. That is sought from both ends at once, since a variable
    /// may have changed very often since, or not for very long.
    #[inline]
    pub(crate) fn extent(self, var: Var) -> Extent {
        let mut then = self.now.slots[var.index()].now;
        for (backward, forward) in self.changes_since(var).zip(&self.now.trail[self.place..]) {
            if forward.var as usize == var.index() {
                return forward.before;
            }
            then = backward.before;
        }
        then
    }

    /// The smallest value that was left.
    pub fn min(self, var: Var) -> i64 {
        self.extent(var).min
    }

    /// The largest value that was left.
    pub fn max(self, var: Var) -> i64 {
        self.extent(var).max
    }

    /// The value, if only one was left.
    pub fn value(self, var: Var) -> Option<i64> {
        let Extent { min, max, .. } = self.extent(var);
        (min == max).then_some(min)
    }

    /// Whether `value` was left.
    pub fn contains(self, var: Var, value: i64) -> bool {
        let (then, slot) = (self.extent(var), &self.now.slots[var.index()]);
        if value < then.min || value > then.max {
            false
        } else if then.is_word() {
            then.bits >> (value - slot.origin) & 1 == 1
        } else {
            self.now.holes_of(slot).around(value).is_none()
                || self.changes_since(var).any(|entry| entry.hole() == Some(value))
        }
    }

    /// Whether `atom` was true of every value left.
    pub fn is_true(self, atom: Atom) -> bool {
        let (var, value) = (atom.var(), atom.value());
        match atom.relation() {
            Relation::Equal => self.value(var) == Some(value),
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
        let later = (!holes.is_empty()).then(|| self.changes_since(var).filter_map(Entry::hole));
        let mut runs: Vec<_> = later.into_iter().flatten().map(|value| value..=value).collect();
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
        let (then, declared) = (self.domain(var), self.now.past(0).domain(var));
        let Extent { min, max, .. } = self.extent(var);
        let mut atoms = Vec::new();
        if then != declared && min == max {
            atoms.push(Atom::equal(var, min));
        } else if then != declared {
            let bounds = [Atom::at_least(var, min), Atom::at_most(var, max)];
            atoms.extend(bounds.into_iter().filter(|&bound| !self.now.past(0).is_true(bound)));
            // A declared gap may be huge, so walk what was declared within each gap, not the gap.
            for gap in then.gaps() {
                let within = |run: std::ops::RangeInclusive<i64>| {
                    *run.start().max(gap.start())..=*run.end().min(gap.end())
                };
                atoms.extend(declared.ranges().flat_map(within).map(|v| Atom::not_equal(var, v)));
            }
        }
        atoms.into_iter()
    }

    /// Whether `atom` holds of the declared domain, and so needs no mention in a reason.
    pub(crate) fn was_always_true(self, atom: Atom) -> bool {
        self.now.past(0).is_true(atom)
    }
}
