//! The literals of one variable, arranged so that those which a change makes true are found at once.

use super::Lit;
use crate::domain::{Atom, Domains, Entry, Extent, Relation, Var, ones};

/// Literals come in two kinds: `x = v` with its negation, and `x ≤ v` with its.
const EQUAL: usize = 0;
const AT_MOST: usize = 1;

#[derive(Default)]
pub(super) enum Table {
    #[default]
    Empty,
    /// That the variable has this value, the larger of two neighbours.
    Binary(Lit, i64),
    Word(Box<Word>),
    /// For each kind, the literals by ascending value.
    Wide(Box<[Vec<(i64, Lit)>; 2]>),
}

pub(super) struct Word {
    origin: i64,
    /// For each kind, a bit for each value that has a literal.
    used: [u64; 2],
    /// By bit, then by kind.
    lits: Box<[[Lit; 2]]>,
}

/// The kind and the value under which `atom` is filed, and whether it is the negation of that.
#[inline]
fn filed(atom: Atom) -> (usize, i64, bool) {
    match atom.relation() {
        Relation::Equal => (EQUAL, atom.value(), false),
        Relation::NotEqual => (EQUAL, atom.value(), true),
        Relation::AtMost => (AT_MOST, atom.value(), false),
        Relation::AtLeast => (AT_MOST, atom.value() - 1, true),
    }
}

/// The first place in `list` whose value is at least `value`, or else its end.
#[inline(always)]
fn first_from(list: &[(i64, Lit)], value: i64) -> usize {
    let Some(&(first, _)) = list.first() else { return 0 };
    // Many lists are of consecutive values, and then this is the place.
    let guess = value.saturating_sub(first).clamp(0, list.len() as i64) as usize;
    if guess == 0 || list[guess - 1].0 < value {
        return guess;
    }
    list[..guess].partition_point(|&(listed, _)| listed < value)
}

#[inline(always)]
fn within(list: &[(i64, Lit)], first: i64, last: i64) -> impl Iterator<Item = &(i64, Lit)> {
    let start = if first <= last { first_from(list, first) } else { list.len() };
    list[start..].iter().take_while(move |&&(value, _)| value <= last)
}

impl Table {
    /// The literal of an atom that the declared domain does not settle.
    #[inline]
    pub fn find(&self, atom: Atom) -> Option<Lit> {
        let (kind, value, is_negated) = filed(atom);
        let lit = match self {
            Self::Empty => return None,
            Self::Binary(lit, max) => return Some(lit.negated_if(!atom.accepts(*max))),
            Self::Word(word) => {
                let bit = (value - word.origin) as usize;
                (word.used[kind] >> bit & 1 == 1).then(|| word.lits[bit][kind])?
            }
            Self::Wide(lists) => {
                let found = lists[kind].get(first_from(&lists[kind], value));
                found.filter(|found| found.0 == value)?.1
            }
        };
        Some(lit.negated_if(is_negated))
    }

    /// Files `lit` as the literal of `atom`, which has none. Gives the atoms for `lit` and `!lit`.
    pub fn insert(&mut self, atom: Atom, lit: Lit, domains: &Domains) -> [Atom; 2] {
        let (var, (kind, value, is_negated)) = (atom.var(), filed(atom));
        match self {
            Self::Word(word) => {
                let bit = (value - word.origin) as usize;
                word.used[kind] |= 1 << bit;
                word.lits[bit][kind] = lit.negated_if(is_negated);
            }
            Self::Wide(lists) => {
                let place = first_from(&lists[kind], value);
                lists[kind].insert(place, (value, lit.negated_if(is_negated)));
            }
            Self::Empty | Self::Binary(..) => {
                let (Extent { min, max, bits }, origin) =
                    (domains.past(0).extent(var), domains.origin(var));
                if max - min == 1 {
                    *self = Self::Binary(lit.negated_if(!atom.accepts(max)), max);
                    let values = if atom.accepts(max) { [max, min] } else { [min, max] };
                    return values.map(|value| Atom::equal(var, value));
                }
                *self = if bits == 0 {
                    Self::Wide(Box::default())
                } else {
                    let lits = vec![[Lit::TRUE; 2]; (max - origin + 1) as usize].into();
                    Self::Word(Box::new(Word { origin, used: [0; 2], lits }))
                };
                return self.insert(atom, lit, domains);
            }
        }
        [atom, !atom]
    }

    pub fn remove(&mut self, atom: Atom) {
        let (kind, value, _) = filed(atom);
        match self {
            Self::Empty | Self::Binary(..) => *self = Self::Empty,
            Self::Word(word) => word.used[kind] &= !(1 << (value - word.origin)),
            Self::Wide(lists) => drop(lists[kind].remove(first_from(&lists[kind], value))),
        }
    }

    /// Gives `fire` each literal that `entry`, which is at `place`, made true.
    #[inline(always)]
    pub fn fired(&self, place: usize, entry: &Entry, domains: &Domains, mut fire: impl FnMut(Lit)) {
        let (var, before) = (Var::stamped(entry.var, 0), &entry.before);
        let after = || domains.past(place + 1).extent(var);
        match self {
            Self::Empty => {}
            Self::Binary(lit, _) => fire(lit.negated_if(entry.events.max_fell)),
            Self::Word(word) => {
                let (after, Word { origin, used, lits }) = (after(), &**word);
                if entry.events.fixed && after.bits & used[EQUAL] != 0 {
                    fire(lits[after.bits.trailing_zeros() as usize][EQUAL]);
                }
                ones(before.bits & !after.bits & used[EQUAL]).for_each(|b| fire(!lits[b][EQUAL]));
                if used[AT_MOST] != 0 {
                    let from = |value: i64| u64::MAX << (value - origin);
                    let fallen = from(after.max) & !from(before.max) & used[AT_MOST];
                    ones(fallen).for_each(|bit| fire(lits[bit][AT_MOST]));
                    let risen = from(before.min) & !from(after.min) & used[AT_MOST];
                    ones(risen).for_each(|bit| fire(!lits[bit][AT_MOST]));
                }
            }
            Self::Wide(lists) => {
                let [equalities, bounds] = &**lists;
                if let Some(hole) = entry.hole() {
                    return within(equalities, hole, hole).for_each(|&(_, lit)| fire(!lit));
                }
                let after = after();
                if entry.events.fixed {
                    within(equalities, after.min, after.min).for_each(|&(_, lit)| fire(lit));
                }
                if !equalities.is_empty() {
                    for (first, last) in [(before.min, after.min - 1), (after.max + 1, before.max)]
                    {
                        let cut_off = within(equalities, first, last);
                        cut_off.filter(|l| !domains.is_hole(var, l.0)).for_each(|l| fire(!l.1));
                    }
                }
                within(bounds, after.max, before.max - 1).for_each(|&(_, lit)| fire(lit));
                within(bounds, before.min, after.min - 1).for_each(|&(_, lit)| fire(!lit));
            }
        }
    }
}
