//! `array[index] = result`, with the index counted from any number.
//!
//! An index stays while its entry can equal the result, and a result while an entry at such an index
//! can take it. A result with too many values to visit keeps only its bounds up to date.

mod constant;
mod variable;

pub(crate) use constant::ConstantElement;
pub(crate) use variable::Element;

use crate::domain::{Atom, Conflict, Domains, Past, Var, ones};
use crate::propagation::Reason;

// The hints: what was narrowed.
const RANGE: u32 = 0;
const INDEX: u32 = 1;
const RESULT: u32 = 2;
const ENTRY: u32 = 3;

/// A variable whose value `first` names position 0.
#[derive(Clone, Copy)]
pub(crate) struct Index {
    pub var: Var,
    pub first: i64,
}

impl Index {
    #[inline]
    pub fn position(self, value: i64) -> usize {
        value.wrapping_sub(self.first) as usize
    }

    #[inline]
    fn cut_to_range(self, length: usize, domains: &mut Domains) -> Result<(), Conflict> {
        domains.hint(RANGE).set_min(self.var, self.first)?;
        domains.set_max(self.var, self.first + length as i64 - 1)
    }

    /// Removes the positions that `keep` rejects, 64 at a time.
    #[inline(always)]
    fn retain(
        self,
        domains: &mut Domains,
        mut keep: impl FnMut(usize, &Domains) -> bool,
    ) -> Result<(), Conflict> {
        let mut next = Some(domains.min(self.var));
        while let Some(origin) = next {
            let mut rejected = 0;
            for bit in ones(domains.window(self.var, origin)) {
                rejected |= u64::from(!keep(self.position(origin) + bit, domains)) << bit;
            }
            if rejected != 0 {
                domains.hint(INDEX).remove_window(self.var, origin, rejected)?;
            }
            next = domains.next_value(self.var, origin + 64);
        }
        Ok(())
    }

    /// Narrows it and a one-word `result`, given the bits of that which each position offers.
    #[inline(always)]
    fn select_by_words(
        self,
        result: Var,
        domains: &mut Domains,
        offers: impl Fn(usize, &Domains) -> u64,
    ) -> Result<(), Conflict> {
        let (left, mut supported) = (domains.word(result), 0);
        self.retain(domains, |position, domains| {
            let shared = left & offers(position, domains);
            supported |= shared;
            shared != 0
        })?;
        domains.hint(RESULT).remove_bits(result, left & !supported)
    }

    /// Atoms that kept it from all of `positions`, with one bound for all that lay beyond it.
    fn ruled_out(self, positions: impl Iterator<Item = usize>, past: Past<'_>) -> Reason {
        let (min, max) = (past.min(self.var), past.max(self.var));
        let (mut reason, mut below, mut above) = (Reason::default(), None, None);
        for value in positions.map(|position| self.first + position as i64) {
            if value < min {
                below = Some(Atom::at_least(self.var, value + 1));
            } else if value > max {
                above = above.or(Some(Atom::at_most(self.var, value - 1)));
            } else {
                reason.push(Atom::not_equal(self.var, value));
            }
        }
        reason.extend(below.into_iter().chain(above));
        reason
    }
}
