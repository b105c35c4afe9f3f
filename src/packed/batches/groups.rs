//! A batch of groups. Each set that a group may take gets one round of naked and hidden singles, and a cell keeps what is
//! left of any.

use super::row::{LANES, Row, all_if, blend, single};

#[derive(Clone, Default)]
pub(super) struct Groups {
    /// Each group's first set, its second, and so on. One that has run out has the empty set.
    sets: Vec<Row>,
    /// Scratch, for each of those: what is left of it, its values with one place, and those that are taken.
    rounds: Vec<[Row; 3]>,
    /// The lanes whose cells take every value of a set.
    is_tight: Row,
    /// As of the latest run: the values that are in every set which is left.
    pub required: Row,
    /// And if no group has a choice of sets, those of them that have one place.
    pub placed: Row,
}

impl Groups {
    /// Without `sets`, the cells may take any values that differ.
    pub fn add(&mut self, lane: usize, sets: Option<&[u16]>) {
        self.is_tight[lane] = all_if(sets.is_some());
        let sets = sets.unwrap_or(&[u16::MAX]);
        self.sets.resize(self.sets.len().max(sets.len()).max(1), Row::default());
        self.rounds.resize(self.sets.len(), Default::default());
        self.sets.iter_mut().zip(sets).for_each(|(row, &set)| row[lane] = set);
    }

    /// Finds what is `kept` of the `cells`, of which a vacant one has no values. Gives the lanes that can hold.
    #[inline(always)]
    pub fn filter(&mut self, cells: &[Row], kept: &mut [Row]) -> Row {
        let (mut holds, mut required, mut hidden) = (Row::default(), self.is_tight, Row::default());
        for (set, round) in self.sets.iter().zip(&mut self.rounds) {
            let [mut taken, mut once, mut twice, mut faults, mut left] = [Row::default(); 5];
            for cell in cells {
                for lane in 0..LANES {
                    let values = cell[lane] & set[lane];
                    faults[lane] |= taken[lane] & single(values) | cell[lane] & all_if(values == 0);
                    taken[lane] |= single(values);
                    twice[lane] |= once[lane] & values;
                    once[lane] |= values;
                }
            }
            for lane in 0..LANES {
                let needed = set[lane] & self.is_tight[lane];
                let fits = all_if(faults[lane] | needed & !once[lane] == 0);
                (left[lane], hidden[lane]) = (set[lane] & fits, needed & !twice[lane]);
                holds[lane] |= fits;
                required[lane] &= set[lane] | !fits;
            }
            *round = [left, hidden, taken];
        }
        for (cell, kept) in cells.iter().zip(kept) {
            let mut all = Row::default();
            for [left, hidden, taken] in &self.rounds {
                for lane in 0..LANES {
                    let values = cell[lane] & left[lane];
                    let forced = values & hidden[lane] | single(values);
                    all[lane] |= blend(all_if(forced == 0), values & !taken[lane], forced);
                }
            }
            *kept = all;
        }
        self.required = required;
        self.placed = if self.sets.len() == 1 { hidden } else { Row::default() };
        holds
    }
}
