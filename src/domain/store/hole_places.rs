//! Where on the trail a wide domain lost each value from its inside.
//!
//! That is found by following the variable's links. But one reason may name thousands of holes, so a store
//! that learns keeps an index for each variable that has many.

use std::collections::HashMap;

use super::Domains;
use crate::domain::Var;

/// A variable is indexed while it has at least this many holes that were not declared.
pub(super) const MANY: u32 = 256;

/// By variable and value. The place of a value that is back in the domain is stale.
pub(super) type HolePlaces = HashMap<usize, HashMap<i64, usize>>;

impl Domains {
    /// The place of the entry that made `value` a hole, which it is, unless that was before `start`.
    pub(crate) fn hole_place(&self, var: Var, value: i64, start: usize) -> Option<usize> {
        if self.logs_each_removal && self.slots[var.index()].punched >= MANY {
            return self.hole_places[&var.index()].get(&value).copied().filter(|&at| at >= start);
        }
        let mut changes = self.changes(var).take_while(|&(place, _)| place >= start);
        changes.find(|(_, entry)| entry.hole() == Some(value)).map(|(place, _)| place)
    }

    /// Notes that the next entry is for the hole `value`, which is one of many.
    #[cold]
    pub(super) fn index_hole(&mut self, var: Var, value: i64) {
        if self.slots[var.index()].punched == MANY {
            self.index_holes(var);
        }
        self.hole_places.entry(var.index()).or_default().insert(value, self.trail.len());
    }

    pub(super) fn index_holes(&mut self, var: Var) {
        let places = self.changes(var).filter_map(|(place, entry)| Some((entry.hole()?, place)));
        self.hole_places.insert(var.index(), places.collect());
    }
}
