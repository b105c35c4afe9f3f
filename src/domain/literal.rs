//! An atom that is prepared to be tested many times.

use std::ops::Not;

use super::{Atom, Domains, Past, Relation};

#[derive(Clone, Copy)]
pub(crate) struct Literal {
    pub atom: Atom,
    /// The bits of a one-word domain that the atom accepts, or 0 if it must be asked the slow way.
    mask: u64,
}

impl From<Atom> for Literal {
    fn from(atom: Atom) -> Self {
        Self { atom, mask: 0 }
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self { atom: !self.atom, mask: if self.mask == 0 { 0 } else { !self.mask } }
    }
}

impl Literal {
    pub fn new(atom: Atom, declared: &Domains) -> Self {
        let slot = &declared.slots[atom.var().index()];
        let below = |value: i64| match value.saturating_sub(slot.origin) {
            ..=0 => 0,
            64.. => u64::MAX,
            bits => (1 << bits) - 1,
        };
        let (less, at_most) = (below(atom.value()), below(atom.value().saturating_add(1)));
        let mask = match atom.relation() {
            Relation::Equal => at_most ^ less,
            Relation::NotEqual => !(at_most ^ less),
            Relation::AtMost => at_most,
            Relation::AtLeast => !less,
        };
        Self { atom, mask: if slot.now.is_word() { mask } else { 0 } }
    }

    #[inline(always)]
    pub fn is_true(&self, domains: &Domains) -> bool {
        match self.mask {
            0 => is_true_the_slow_way(self.atom, domains),
            mask => domains.word(self.atom.var()) & !mask == 0,
        }
    }

    /// Most literals are not true even now, which is quicker to see.
    #[inline(always)]
    pub fn was_true(&self, past: Past<'_>) -> bool {
        match self.mask {
            0 => past.is_true(self.atom),
            mask => self.is_true(past.now) && past.extent(self.atom.var()).bits & !mask == 0,
        }
    }

    #[inline(always)]
    pub fn is_false(&self, domains: &Domains) -> bool {
        match self.mask {
            0 => is_true_the_slow_way(!self.atom, domains),
            mask => domains.word(self.atom.var()) & mask == 0,
        }
    }
}

#[inline(never)]
fn is_true_the_slow_way(atom: Atom, domains: &Domains) -> bool {
    domains.is_true(atom)
}
