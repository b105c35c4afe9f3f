//! Questions about the current domains.

use super::{Domains, Slot};
use crate::domain::holes::Holes;
use crate::domain::{Atom, Domain, Relation, Var};

impl Domains {
    #[inline]
    pub(super) fn slot(&self, var: Var) -> &Slot {
        &self.slots[var.index()]
    }

    #[inline]
    pub(in crate::domain) fn holes_of(&self, slot: &Slot) -> &Holes {
        &self.holes[slot.holes as usize]
    }

    #[inline]
    pub(super) fn skip_up(&self, slot: &Slot, value: i64) -> i64 {
        if slot.is_solid() { value } else { self.holes_of(slot).skip_up(value) }
    }

    #[inline]
    pub(super) fn skip_down(&self, slot: &Slot, value: i64) -> i64 {
        if slot.is_solid() { value } else { self.holes_of(slot).skip_down(value) }
    }

    /// The smallest value left.
    #[inline]
    pub fn min(&self, var: Var) -> i64 {
        self.slot(var).now.min
    }

    /// The largest value left.
    #[inline]
    pub fn max(&self, var: Var) -> i64 {
        self.slot(var).now.max
    }

    /// Whether only one value is left.
    #[inline]
    pub fn is_fixed(&self, var: Var) -> bool {
        self.min(var) == self.max(var)
    }

    /// The value, if only one is left.
    #[inline]
    pub fn value(&self, var: Var) -> Option<i64> {
        self.is_fixed(var).then(|| self.min(var))
    }

    /// How many values are left.
    #[inline]
    pub fn size(&self, var: Var) -> u64 {
        let slot @ Slot { now, .. } = self.slot(var);
        if now.is_word() {
            return now.bits.count_ones().into();
        }
        let missing = if slot.is_solid() { 0 } else { self.holes_of(slot).count(now.min, now.max) };
        (now.max - now.min) as u64 + 1 - missing
    }

    /// Whether `value` is left.
    #[inline]
    pub fn contains(&self, var: Var, value: i64) -> bool {
        let slot @ Slot { now, .. } = self.slot(var);
        if now.is_word() {
            now.bits & self.bit(var, value) != 0
        } else {
            now.min <= value && value <= now.max && (slot.is_solid() || !self.is_hole(var, value))
        }
    }

    /// Whether `value` was taken from inside a wide domain, whose bounds may have passed it since.
    #[inline]
    pub(crate) fn is_hole(&self, var: Var, value: i64) -> bool {
        self.holes_of(self.slot(var)).around(value).is_some()
    }

    /// Whether every value between the bounds is left. It may miss that of a wide domain.
    #[inline]
    pub(crate) fn is_plainly_an_interval(&self, var: Var) -> bool {
        let slot @ Slot { now, .. } = self.slot(var);
        let lowest = now.bits & now.bits.wrapping_neg();
        if now.is_word() { now.bits.wrapping_add(lowest) & now.bits == 0 } else { slot.is_solid() }
    }

    /// How many values have been taken from inside a wide domain; `None` for a domain of one word.
    #[inline]
    pub(crate) fn holes_punched(&self, var: Var) -> Option<u64> {
        (!self.slot(var).now.is_word()).then_some(self.slot(var).punched.into())
    }

    /// The value that bit 0 of a [`word`](Self::word) stands for.
    #[inline]
    pub(crate) fn origin(&self, var: Var) -> i64 {
        self.slot(var).origin
    }

    /// The bit of a [`word`](Self::word) that stands for `value`, or 0 if none does.
    #[inline]
    pub(crate) fn bit(&self, var: Var, value: i64) -> u64 {
        let place = value.wrapping_sub(self.origin(var)) as u64;
        u64::from(place < 64) << (place & 63)
    }

    /// The smallest value left that is at least `value`.
    #[inline]
    pub fn next_value(&self, var: Var, value: i64) -> Option<i64> {
        let slot @ Slot { now, .. } = self.slot(var);
        if value <= now.min {
            Some(now.min)
        } else if value > now.max {
            None
        } else if now.is_word() {
            Some(value + i64::from((now.bits >> (value - slot.origin)).trailing_zeros()))
        } else {
            Some(self.skip_up(slot, value))
        }
    }

    /// The values left, ascending.
    #[inline]
    pub fn values(&self, var: Var) -> impl Iterator<Item = i64> + Clone + '_ {
        std::iter::successors(Some(self.min(var)), move |value| self.next_value(var, value + 1))
    }

    /// A copy of the values left.
    pub fn domain(&self, var: Var) -> Domain {
        self.past(self.trail.len()).domain(var)
    }

    /// Whether `atom` is true of every value left.
    #[inline]
    pub fn is_true(&self, atom: Atom) -> bool {
        let (var, value) = (atom.var(), atom.value());
        match atom.relation() {
            Relation::Equal => self.value(var) == Some(value),
            Relation::NotEqual => !self.contains(var, value),
            Relation::AtMost => self.max(var) <= value,
            Relation::AtLeast => self.min(var) >= value,
        }
    }

    /// Whether `atom` is false of every value left.
    #[inline]
    pub fn is_false(&self, atom: Atom) -> bool {
        self.is_true(!atom)
    }

    /// Whether `var`'s domain is one [`word`](Self::word).
    #[inline]
    pub(crate) fn is_word(&self, var: Var) -> bool {
        self.slot(var).now.is_word()
    }

    /// Whether `var`'s domain is one [`word`](Self::word) that begins at `origin`.
    pub(crate) fn is_word_from(&self, var: Var, origin: i64) -> bool {
        self.is_word(var) && self.origin(var) == origin
    }

    #[inline]
    pub(crate) fn word(&self, var: Var) -> u64 {
        self.slot(var).now.bits
    }

    /// A bit for each of the 64 values from `origin` on, set if the value is left.
    #[inline]
    pub fn window(&self, var: Var, origin: i64) -> u64 {
        let slot = self.slot(var);
        if slot.now.is_word() {
            shifted(slot.now.bits, slot.origin - origin)
        } else if slot.now.min == slot.now.max {
            shifted(1, slot.now.min - origin)
        } else {
            self.wide_window(var, origin)
        }
    }

    #[inline(never)]
    fn wide_window(&self, var: Var, origin: i64) -> u64 {
        let slot @ Slot { now, .. } = self.slot(var);
        let (first, last) = (now.min.max(origin), now.max.min(origin + 63));
        if first > last {
            return 0;
        }
        let span = u64::MAX >> (63 - (last - first));
        let missing = if slot.is_solid() { 0 } else { self.holes_of(slot).window(first) };
        (span & !missing) << (first - origin)
    }
}

/// `bits` moved up by `distance`, which may be negative or beyond the word.
#[inline]
pub(super) fn shifted(bits: u64, distance: i64) -> u64 {
    match distance {
        0..64 => bits << distance,
        -63..0 => bits >> -distance,
        _ => 0,
    }
}
