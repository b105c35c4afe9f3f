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
        (now.max - now.min) as u64 + 1 - self.holes_of(slot).count(now.min, now.max)
    }

    /// Whether `value` is left.
    #[inline]
    pub fn contains(&self, var: Var, value: i64) -> bool {
        let slot @ Slot { now, .. } = self.slot(var);
        if value < now.min || value > now.max {
            false
        } else if now.is_word() {
            now.bits >> (value - slot.origin) & 1 == 1
        } else {
            self.holes_of(slot).around(value).is_none()
        }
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
            Some(self.holes_of(slot).skip_up(value))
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

    /// Whether `var`'s domain is one [`word`](Self::word) that begins at `origin`.
    pub(crate) fn is_word_from(&self, var: Var, origin: i64) -> bool {
        self.slot(var).now.is_word() && self.slot(var).origin == origin
    }

    #[inline]
    pub(crate) fn word(&self, var: Var) -> u64 {
        self.slot(var).now.bits
    }

    /// A bit for each of the 64 values from `origin` on, set if the value is left.
    #[inline]
    pub(crate) fn window(&self, var: Var, origin: i64) -> u64 {
        let slot = self.slot(var);
        if slot.now.is_word() {
            shifted(slot.now.bits, slot.origin - origin)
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
        (span & !self.holes_of(slot).window(first)) << (first - origin)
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
