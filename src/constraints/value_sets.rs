//! Distinct values that together make one of a list of sets.

use std::sync::Arc;

use crate::domain::{Conflict, Domains, Var};
use crate::propagation::{Constraint, Setup};

#[derive(Clone)]
pub(crate) struct ValueSets {
    cells: Vec<Var>,
    origin: i64,
    sets: Arc<[u64]>,
    /// The values of each cell when it was last read, and those of them that have support.
    values: Vec<u64>,
    kept: Vec<u64>,
}

/// The bit of a word that has only one, and otherwise none.
#[inline]
fn single(bits: u64) -> u64 {
    if bits & bits.wrapping_sub(1) == 0 { bits } else { 0 }
}

/// Keeps what one round of naked and hidden singles leaves of `set`, unless they show that it cannot be.
#[inline]
fn support(set: u64, values: &[u64], kept: &mut [u64]) -> bool {
    let (mut taken, mut once, mut twice, mut clashes) = (0, 0, 0, 0);
    for values in values.iter().map(|values| values & set) {
        clashes |= taken & single(values) | u64::from(values == 0);
        (taken, once, twice) = (taken | single(values), once | values, twice | once & values);
    }
    if clashes == 0 {
        for (values, kept) in values.iter().map(|values| values & set).zip(kept) {
            let forced = values & !twice | single(values);
            *kept |= if forced == 0 { values & !taken } else { forced };
        }
    }
    clashes == 0
}

impl ValueSets {
    /// Bit 0 of a set stands for `origin`, and each set has as many bits as there are cells.
    pub fn new(cells: &[Var], origin: i64, sets: Arc<[u64]>) -> Self {
        let [values, kept] = [(); 2].map(|()| vec![0; cells.len()]);
        Self { cells: cells.to_vec(), origin, sets, values, kept }
    }
}

impl Constraint for ValueSets {
    fn scope(&self) -> Vec<Var> {
        self.cells.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let bit = |value: i64| 1_u64.checked_shl(u32::try_from(value - self.origin).ok()?);
        let set = values.iter().try_fold(0, |set, &value| Some(set | bit(value)?));
        set.is_some_and(|set| self.sets.contains(&set))
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { cells, origin, sets, values, kept } = self;
        for &cell in &*cells {
            domains.set_min(cell, *origin)?;
            domains.set_max(cell, *origin + 63)?;
        }
        let (mut all, mut fixed, mut is_possible) = (0, 0, false);
        for (own, &cell) in values.iter_mut().zip(&*cells) {
            *own = domains.window(cell, *origin);
            (all, fixed) = (all | *own, fixed | single(*own));
        }
        kept.fill(0);
        for &set in sets.iter().filter(|&&set| set & !all | fixed & !set == 0) {
            is_possible |= support(set, values, kept);
        }
        if !is_possible {
            return domains.fail();
        }
        cells
            .iter()
            .zip(kept)
            .try_for_each(|(&cell, kept)| domains.remove_window(cell, *origin, !*kept))
    }
}
