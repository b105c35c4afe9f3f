//! A variable as a table or a layered graph sees it: the values listed for it, 64 to a word.

use std::collections::HashSet;

use smallvec::SmallVec;

use crate::domain::{Atom, Conflict, Domain, Domains, Extent, Past, Reversible, Var};
use crate::propagation::{Inference, Reason, Setup};

/// A domain with more values than this is not walked value by value.
pub(super) const WALKABLE: u64 = 1 << 14;

#[derive(Clone)]
struct Word {
    origin: i64,
    /// The listed values from `origin` on that the constraint still counts on.
    left: Reversible<u64>,
}

/// A listed value's *place* is 64 times the index of its word, plus its bit.
#[derive(Clone)]
pub(super) struct Column {
    pub var: Var,
    words: SmallVec<[Word; 1]>,
    /// The domain holds listed values only.
    confined: Reversible<bool>,
}

impl Column {
    /// `values` are from the declared domain of `var`, in any order and with repeats.
    pub fn new(var: Var, values: impl Iterator<Item = i64>, setup: &mut Setup<'_>) -> Self {
        let values: Domain = values.collect();
        let confined = setup.reversible(values.size() == setup.domains().size(var));
        let word = |(origin, bits)| Word { origin, left: setup.reversible(bits) };
        Self { var, words: values.words().into_iter().map(word).collect(), confined }
    }

    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    /// The place of a listed value.
    pub fn place(&self, value: i64) -> usize {
        let word = self.words.partition_point(|word| word.origin <= value) - 1;
        64 * word + (value - self.words[word].origin) as usize
    }

    pub fn value(&self, place: usize) -> i64 {
        self.words[place / 64].origin + (place % 64) as i64
    }

    /// The values of one word that were left when it was last refreshed or narrowed.
    #[inline]
    pub fn left(&self, word: usize, domains: &Domains) -> u64 {
        domains.get(self.words[word].left)
    }

    /// Brings one word up to date with the domain, and returns the values that it lost.
    #[inline]
    pub fn refresh(&self, word: usize, domains: &mut Domains) -> u64 {
        let Word { origin, left } = self.words[word];
        let lost = domains.get(left) & !domains.window(self.var, origin);
        if lost != 0 {
            domains.set(left, domains.get(left) & !lost);
        }
        lost
    }

    /// Removes the values of one word that are not in `kept`.
    #[inline]
    pub fn narrow(&self, word: usize, kept: u64, domains: &mut Domains) -> Result<(), Conflict> {
        let Word { origin, left } = self.words[word];
        let doomed = domains.get(left) & !kept;
        if doomed == 0 {
            return Ok(());
        }
        domains.set(left, domains.get(left) & kept);
        domains.remove_window(self.var, origin, doomed)
    }

    #[inline]
    pub fn is_confined(&self, domains: &Domains) -> bool {
        domains.get(self.confined)
    }

    /// Removes the values that are not listed: those between the bounds only if there are few
    /// enough to walk. Some listed value must be left.
    #[inline]
    pub fn confine(&self, domains: &mut Domains) -> Result<(), Conflict> {
        if self.is_confined(domains) { Ok(()) } else { self.remove_unlisted(domains) }
    }

    #[inline(never)]
    fn remove_unlisted(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let words = self.words.iter().map(|word| (word.origin, domains.get(word.left)));
        let words = words.filter(|&(_, bits)| bits != 0);
        let first = words.clone().next().map(|(at, bits)| at + i64::from(bits.trailing_zeros()));
        let last = words.clone().next_back().map(|(at, bits)| at + i64::from(bits.ilog2()));
        let (first, last) = first.zip(last).expect("a listed value is left");
        domains.set_min(self.var, first)?;
        domains.set_max(self.var, last)?;
        if domains.size(self.var) <= WALKABLE {
            let mut next = Some(domains.min(self.var));
            while let Some(value) = next {
                next = domains.next_value(self.var, value + 1);
                if !self.counts_on(value, domains) {
                    domains.remove(self.var, value)?;
                }
            }
            domains.set(self.confined, true);
        }
        Ok(())
    }

    /// `value` is no smaller than the first listed one.
    fn counts_on(&self, value: i64, domains: &Domains) -> bool {
        let word = &self.words[self.words.partition_point(|word| word.origin <= value) - 1];
        value - word.origin < 64 && domains.get(word.left) >> (value - word.origin) & 1 == 1
    }
}

/// A reason in the making, out of values that the variables of a list had lost.
pub(super) struct Losses<'a> {
    past: Past<'a>,
    reason: Reason,
    by_position: Vec<Loser>,
}

struct Loser {
    var: Var,
    origin: i64,
    then: Extent,
    /// The values that the reason leaves it, apart from the `holes` that it names in a wide domain.
    allowed: Extent,
    holes: HashSet<i64>,
}

impl<'a> Losses<'a> {
    pub fn new(vars: impl Iterator<Item = Var>, inference: &Inference<'a>) -> Self {
        let (past, given) = (inference.past(), inference.given());
        let loser = |var| Loser {
            var,
            origin: past.origin(var),
            then: past.extent(var),
            allowed: given.extent(var),
            holes: HashSet::new(),
        };
        Self { past, reason: Reason::default(), by_position: vars.map(loser).collect() }
    }

    /// Whether the variable at `position` had lost `value`.
    #[inline]
    pub fn had_lost(&self, position: usize, value: i64) -> bool {
        let Loser { var, origin, then, .. } = &self.by_position[position];
        then.implies(Atom::not_equal(*var, value), *origin)
            || !then.is_word() && self.past.had_hole(*var, value)
    }

    /// Whether the reason so far, with what is given, denies it `value`.
    #[inline]
    pub fn denies(&self, position: usize, value: i64) -> bool {
        let Loser { var, origin, allowed, holes, .. } = &self.by_position[position];
        allowed.implies(Atom::not_equal(*var, value), *origin) || holes.contains(&value)
    }

    /// Makes the reason deny it a value that it had lost.
    pub fn deny(&mut self, position: usize, value: i64) {
        if self.denies(position, value) {
            return;
        }
        let Loser { var, origin, then, allowed, holes } = &mut self.by_position[position];
        self.reason.push(if then.min == then.max {
            *allowed = *then;
            Atom::equal(*var, then.min)
        } else if then.is_word() {
            allowed.bits &= !(1 << (value - *origin));
            Atom::not_equal(*var, value)
        } else if value < then.min {
            allowed.min = then.min;
            Atom::at_least(*var, then.min)
        } else if value > then.max {
            allowed.max = then.max;
            Atom::at_most(*var, then.max)
        } else {
            holes.insert(value);
            Atom::not_equal(*var, value)
        });
    }

    /// Its order does not depend on that of the denials, which other branches may have set.
    pub fn into_reason(mut self) -> Reason {
        self.reason.sort();
        self.reason
    }
}
