//! Changes to the current domains. Each is a cheap test, inlined, and a logged change, not.

use super::read::shifted;
use super::{Conflict, Domains, hole_places};
use crate::domain::trail::{Entry, Extent};
use crate::domain::{Atom, Edit, Events, Relation, Var, ones};

/// Each of these fails with a [`Conflict`] when it would leave the variable without a value.
impl Domains {
    /// Removes every value but `value`.
    #[inline]
    pub fn fix(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        if self.value(var) == Some(value) { Ok(()) } else { self.keep_only(var, value) }
    }

    /// Removes `value`, if it is left.
    #[inline]
    pub fn remove(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        if self.contains(var, value) { self.take_out(var, value) } else { Ok(()) }
    }

    /// Removes the values below `min`.
    #[inline]
    pub fn set_min(&mut self, var: Var, min: i64) -> Result<(), Conflict> {
        if min <= self.min(var) { Ok(()) } else { self.raise_min(var, min) }
    }

    /// Removes the values above `max`.
    #[inline]
    pub fn set_max(&mut self, var: Var, max: i64) -> Result<(), Conflict> {
        if max >= self.max(var) { Ok(()) } else { self.lower_max(var, max) }
    }

    /// Removes the values of which `atom` is false.
    #[inline]
    pub fn impose(&mut self, atom: Atom) -> Result<(), Conflict> {
        let (var, value) = (atom.var(), atom.value());
        match atom.relation() {
            Relation::Equal => self.fix(var, value),
            Relation::NotEqual => self.remove(var, value),
            Relation::AtMost => self.set_max(var, value),
            Relation::AtLeast => self.set_min(var, value),
        }
    }

    /// Removes the values that `keep` rejects. It visits them all, so mind huge domains.
    pub fn retain(&mut self, var: Var, mut keep: impl FnMut(i64) -> bool) -> Result<(), Conflict> {
        let mut next = Some(self.min(var));
        while let Some(value) = next {
            next = self.next_value(var, value + 1);
            if !keep(value) {
                self.take_out(var, value)?;
            }
        }
        Ok(())
    }

    /// Removes the value `origin + b` for each set bit `b` of `window`.
    #[inline]
    pub fn remove_window(&mut self, var: Var, origin: i64, window: u64) -> Result<(), Conflict> {
        let slot = self.slot(var);
        let removed = slot.now.bits & shifted(window, origin - slot.origin);
        if removed == slot.now.bits {
            // A wide domain comes here too. One at a time, so that a failure is about one value.
            return self.remove_each(var, origin, window);
        }
        if removed != 0 {
            if self.logs_each_removal {
                return self.remove_each(var, slot.origin, removed);
            }
            let after = Extent::of_word(slot.origin, slot.now.bits & !removed);
            self.log(var, Edit::Bits(removed), after);
        }
        Ok(())
    }

    /// Removes these bits of a one-word domain.
    #[inline]
    pub(crate) fn remove_bits(&mut self, var: Var, bits: u64) -> Result<(), Conflict> {
        if bits == 0 { Ok(()) } else { self.remove_window(var, self.origin(var), bits) }
    }

    #[inline(never)]
    fn remove_each(&mut self, var: Var, origin: i64, window: u64) -> Result<(), Conflict> {
        ones(window).try_for_each(|bit| self.remove(var, origin + bit as i64))
    }

    fn keep_only(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        if !self.contains(var, value) {
            return self.record_failure(Some(Atom::equal(var, value)));
        }
        let slot = self.slot(var);
        let bits = if slot.now.is_word() { 1 << (value - slot.origin) } else { 0 };
        self.log(var, Edit::Atom(Relation::Equal, value), Extent { min: value, max: value, bits });
        Ok(())
    }

    fn take_out(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        if self.is_fixed(var) {
            return self.record_failure(Some(Atom::not_equal(var, value)));
        }
        let slot = &self.slots[var.index()];
        let mut after = slot.now;
        if after.is_word() {
            after = Extent::of_word(slot.origin, after.bits & !(1 << (value - slot.origin)));
        } else if value == after.min {
            after.min = self.skip_up(slot, value + 1);
        } else if value == after.max {
            after.max = self.skip_down(slot, value - 1);
        } else {
            self.punch(var, value);
        }
        self.log(var, Edit::Atom(Relation::NotEqual, value), after);
        Ok(())
    }

    fn punch(&mut self, var: Var, value: i64) {
        let slot = &mut self.slots[var.index()];
        if slot.is_solid() {
            let shared = std::mem::replace(&mut slot.holes, self.holes.len() as u32);
            self.holes.push(self.holes[shared as usize].like(slot.origin));
        }
        self.holes[slot.holes as usize].punch(value);
        slot.punched += 1;
        if slot.punched >= hole_places::MANY && self.logs_each_removal {
            self.index_hole(var, value);
        }
    }

    fn raise_min(&mut self, var: Var, min: i64) -> Result<(), Conflict> {
        let slot = self.slot(var);
        let after = if min > slot.now.max {
            return self.record_failure(Some(Atom::at_least(var, min)));
        } else if slot.now.is_word() {
            Extent::of_word(slot.origin, slot.now.bits & u64::MAX << (min - slot.origin))
        } else {
            Extent { min: self.skip_up(slot, min), ..slot.now }
        };
        self.log(var, Edit::Atom(Relation::AtLeast, min), after);
        Ok(())
    }

    fn lower_max(&mut self, var: Var, max: i64) -> Result<(), Conflict> {
        let slot = self.slot(var);
        let after = if max < slot.now.min {
            return self.record_failure(Some(Atom::at_most(var, max)));
        } else if slot.now.is_word() {
            Extent::of_word(slot.origin, slot.now.bits & u64::MAX >> (63 - (max - slot.origin)))
        } else {
            Extent { max: self.skip_down(slot, max), ..slot.now }
        };
        self.log(var, Edit::Atom(Relation::AtMost, max), after);
        Ok(())
    }

    #[inline(always)]
    fn log(&mut self, var: Var, edit: Edit, after: Extent) {
        let slot = &mut self.slots[var.index()];
        let before = std::mem::replace(&mut slot.now, after);
        let previous = slot.latest;
        self.append(Entry {
            var: var.index() as u32,
            previous,
            source: self.source,
            hint: self.hint,
            events: Events {
                min_rose: after.min != before.min,
                max_fell: after.max != before.max,
                fixed: after.min == after.max,
            },
            edit,
            before,
        });
    }
}
