//! Finds, among the atoms that somebody waits for, those that one change has made true.
//!
//! The invariant: an atom is reported for exactly one entry of a branch's trail, the one that made it
//! true. An atom that is true of the declared domain is never reported.

use std::ops::Range;

use crate::domain::{Atom, Domains, Relation, Var, ones};

/// The atoms of one variable, by relation and then by value, as places in `Triggers::values`.
#[derive(Clone, Copy, Default)]
struct Table {
    starts: [u32; 5],
    /// For a one-word domain, the values whose removal is waited for.
    removals: u64,
}

/// Numbers the atoms from 0.
#[derive(Default)]
pub(super) struct Triggers {
    tables: Vec<Table>,
    values: Vec<i64>,
}

/// Of the several atoms that say the same of a variable with two values, the one with `=`.
fn usual_form(atom: Atom, declared: &Domains) -> Atom {
    let (var, min, max) = (atom.var(), declared.min(atom.var()), declared.max(atom.var()));
    if max - min == 1 && atom.accepts(min) != atom.accepts(max) {
        Atom::equal(var, if atom.accepts(min) { min } else { max })
    } else {
        atom
    }
}

impl Triggers {
    pub fn new(atoms: impl Iterator<Item = Atom>, declared: &Domains) -> Self {
        let atoms = atoms.map(|atom| usual_form(atom, declared));
        let mut keys: Vec<_> = atoms
            .map(|atom| (atom.var().index() * 4 + atom.relation() as usize, atom.value()))
            .collect();
        keys.sort_unstable();
        keys.dedup();
        let mut next = 0;
        let table = |&var: &Var| {
            let starts = std::array::from_fn(|relation| {
                let list = var.index() * 4 + relation;
                next += keys[next..].iter().take_while(|key| key.0 < list).count();
                next as u32
            });
            let mut table = Table { starts, removals: 0 };
            for &(_, value) in &keys[table.list(Relation::NotEqual)] {
                table.removals |= declared.bit(var, value);
            }
            table
        };
        let tables = declared.vars().iter().map(table).collect();
        Self { tables, values: keys.into_iter().map(|(_, value)| value).collect() }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// The number of an atom that was given to [`new`](Self::new).
    pub fn number(&self, atom: Atom, declared: &Domains) -> usize {
        let atom = usual_form(atom, declared);
        self.first_from(self.tables[atom.var().index()].list(atom.relation()), atom.value())
    }

    /// The first place in `list` whose value is at least `value`, or else its end.
    #[inline(always)]
    fn first_from(&self, list: Range<usize>, value: i64) -> usize {
        let values = &self.values[list.clone()];
        let Some(&first) = values.first() else { return list.start };
        // Most lists are of consecutive values, and then this is the place.
        let guess = value.saturating_sub(first).clamp(0, values.len() as i64) as usize;
        if guess == 0 || values[guess - 1] < value {
            return list.start + guess;
        }
        list.start + values[..guess].partition_point(|&listed| listed < value)
    }

    #[inline(always)]
    fn within(&self, list: Range<usize>, first: i64, last: i64) -> Range<usize> {
        self.first_from(list.clone(), first)..self.first_from(list, last + 1)
    }

    /// Appends the numbers of the atoms that the trail's entry at `place` made true.
    #[inline(always)]
    pub fn collect(&self, place: usize, domains: &Domains, fired: &mut Vec<u32>) {
        let entry = &domains.trail()[place];
        let table = &self.tables[entry.var as usize];
        if table.starts[0] == table.starts[4] {
            return;
        }
        let var = Var::stamped(entry.var, 0);
        let mut fire = |number: usize| fired.push(number as u32);
        if entry.events.fixed {
            let list = table.list(Relation::Equal);
            let number = self.first_from(list.clone(), domains.min(var));
            if number < list.end && self.values[number] == domains.min(var) {
                fire(number);
            }
        }
        if table.starts[1] == table.starts[4] {
            return;
        }
        let (before, after) = (entry.before, domains.past(place + 1).extent(var));
        let removals = table.list(Relation::NotEqual);
        if before.is_word() {
            for bit in ones(before.bits & !after.bits & table.removals) {
                fire(self.first_from(removals.clone(), domains.origin(var) + bit as i64));
            }
        } else if let Some(hole) = entry.hole() {
            self.within(removals, hole, hole).for_each(&mut fire);
        } else if !removals.is_empty() {
            let below = self.within(removals.clone(), before.min, after.min - 1);
            let cut_off = below.chain(self.within(removals, after.max + 1, before.max));
            cut_off.filter(|&at| !domains.is_hole(var, self.values[at])).for_each(&mut fire);
        }
        if table.starts[2] != table.starts[4] {
            self.within(table.list(Relation::AtMost), after.max, before.max - 1)
                .chain(self.within(table.list(Relation::AtLeast), before.min + 1, after.min))
                .for_each(fire);
        }
    }
}

impl Table {
    #[inline(always)]
    fn list(&self, relation: Relation) -> Range<usize> {
        self.starts[relation as usize] as usize..self.starts[relation as usize + 1] as usize
    }
}
