//! Variables that all differ, with their values as the bits of a word.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Peers;
use crate::domain::{Conflict, Domains, Var, ones};

#[derive(Clone)]
pub(super) struct Group {
    pub cells: Vec<Var>,
    /// The value that bit 0 stands for.
    pub origin: i64,
    /// Up to 64 other variables that differ from several cells, and for each cell a bit for each that it differs from.
    pub outsiders: Vec<Var>,
    seen_by: Vec<u64>,
    /// The values of each cell when it was last read, and those of them that have support.
    pub values: Vec<u64>,
    kept: Vec<u64>,
}

/// The bit of a word that has only one, and otherwise none.
#[inline]
pub(super) fn single(bits: u64) -> u64 {
    if bits & bits.wrapping_sub(1) == 0 { bits } else { 0 }
}

impl Group {
    pub fn new(cells: &[Var], origin: i64) -> Self {
        let [seen_by, values, kept] = [(); 3].map(|()| vec![0; cells.len()]);
        Self { cells: cells.to_vec(), origin, outsiders: Vec::new(), seen_by, values, kept }
    }

    pub fn among(mut self, peers: &Peers) -> Self {
        let mut sights: BTreeMap<usize, (Var, u64)> = BTreeMap::new();
        for (place, &cell) in self.cells.iter().enumerate().take(64) {
            for peer in peers.of(cell) {
                sights.entry(peer.index()).or_insert((peer, 0)).1 |= 1 << place;
            }
        }
        self.cells.iter().for_each(|cell| _ = sights.remove(&cell.index()));
        let mut sights: Vec<_> =
            sights.into_values().filter(|&(_, seen)| single(seen) == 0).collect();
        sights.sort_by_key(|&(_, seen)| Reverse(seen.count_ones()));
        for (bit, (outsider, seen)) in sights.into_iter().enumerate().take(64) {
            self.outsiders.push(outsider);
            ones(seen).for_each(|place| self.seen_by[place] |= 1 << bit);
        }
        self
    }

    /// Whether these values of its cells differ from each other, and from those of the outsiders that they see.
    pub fn differs(&self, own: &[i64], outside: &[i64]) -> bool {
        own.iter().enumerate().all(|(place, value)| {
            !own[..place].contains(value)
                && ones(self.seen_by[place]).all(|bit| outside[bit] != *value)
        })
    }

    #[inline]
    pub fn read(&mut self, domains: &Domains) {
        for (values, &cell) in self.values.iter_mut().zip(&self.cells) {
            *values = domains.window(cell, self.origin);
        }
    }

    /// The cells, as they were read, take one of `sets` between them.
    pub fn narrow_to(&mut self, sets: &[u64], domains: &mut Domains) -> Result<(), Conflict> {
        let (mut all, mut fixed) = (0, 0);
        for (&values, kept) in self.values.iter().zip(&mut self.kept) {
            (all, fixed, *kept) = (all | values, fixed | single(values), 0);
        }
        let (mut required, mut is_possible) = (!fixed, false);
        for &set in sets {
            if set & !all | fixed & !set == 0 && self.support(set) {
                (required, is_possible) = (required & set, true);
            }
        }
        if !is_possible {
            return domains.fail();
        }
        for ((&cell, values), kept) in self.cells.iter().zip(&self.values).zip(&self.kept) {
            if values != kept {
                domains.remove_window(cell, self.origin, values & !kept)?;
            }
        }
        for value in ones(required) {
            let sights = self.kept.iter().zip(&self.seen_by);
            let places =
                sights.map(|(kept, &seen_by)| seen_by | (kept >> value & 1).wrapping_sub(1));
            let barred = ones(places.fold(u64::MAX, |barred, seen_by| barred & seen_by));
            for &outsider in barred.map_while(|bit| self.outsiders.get(bit)) {
                domains.remove_window(outsider, self.origin, 1 << value)?;
            }
        }
        Ok(())
    }

    /// Keeps what one round of naked and hidden singles leaves of `set`. False if they show that it cannot be.
    #[inline]
    fn support(&mut self, set: u64) -> bool {
        let (mut taken, mut once, mut twice, mut clashes) = (0, 0, 0, 0);
        for values in self.values.iter().map(|values| values & set) {
            clashes |= taken & single(values) | u64::from(values == 0);
            (taken, once, twice) = (taken | single(values), once | values, twice | once & values);
        }
        if clashes == 0 {
            for (values, kept) in self.values.iter().map(|values| values & set).zip(&mut self.kept)
            {
                let forced = values & !twice | single(values);
                *kept |= if forced == 0 { values & !taken } else { forced };
            }
        }
        clashes == 0
    }
}
