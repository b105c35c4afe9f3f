//! What two rules imply together. A value that one must hold, and can hold only where it meets a group, leaves the rest of
//! that group.

use std::collections::BTreeMap;

use super::row::{LANES, Place, Row, single};
use super::{Batch, Filter, Rule};
use crate::domain::{Conflict, ones};
use crate::packed::vector::Cpu;

/// A rule's further meetings are left out, since each makes its whole batch slower.
const MOST_MEETINGS: usize = 32;

/// One rule, as it meets another.
#[derive(Clone)]
pub(super) struct Side {
    /// Its place among the rules.
    pub rule: usize,
    /// Its cells that the other lacks, by their places among the variables.
    pub rest: Vec<usize>,
}

/// A row of sides, whose rules are in one batch.
#[derive(Clone)]
struct Sides {
    batch: usize,
    /// For each position, the lanes where that is outside the meeting.
    masks: Vec<Row>,
    /// The lanes that have a side, and for each the side that it meets and where that is.
    taken: Row,
    others: [(u32, Place); LANES],
    /// As of the latest survey: the values that a rule must hold within the meeting, but has not placed.
    confined: Row,
}

#[derive(Clone, Default)]
pub(super) struct Overlaps {
    /// The two sides of each meeting.
    pub meetings: Vec<[Side; 2]>,
    rows: Vec<Sides>,
    /// As of the latest survey: by row, the values that a side could lose; by batch, those that a rule has yet to place.
    outside: Vec<Row>,
    wanted: Vec<Row>,
}

impl Overlaps {
    /// `cells` has the variables of each rule. Rules meet only in those that are open at the start.
    pub fn new(
        batches: &[Batch],
        rules: &[Rule],
        cells: &[Vec<usize>],
        is_open: impl Fn(usize) -> bool,
    ) -> Self {
        let but_sums = batches
            .iter()
            .enumerate()
            .filter(|(_, batch)| !matches!(batch.filter, Filter::Sums(_)));
        let seats = but_sums.flat_map(|(number, batch)| {
            batch.rules.iter().enumerate().map(move |(lane, &rule)| (rule, (number, lane)))
        });
        let seats = BTreeMap::from_iter(seats);
        let (mut rules_of, mut shared) =
            (BTreeMap::<usize, Vec<usize>>::new(), BTreeMap::<[usize; 2], usize>::new());
        let members =
            seats.keys().flat_map(|&rule| cells[rule].iter().map(move |&cell| (rule, cell)));
        for (rule, cell) in members.filter(|&(_, cell)| is_open(cell)) {
            let earlier = rules_of.entry(cell).or_default();
            earlier.iter().for_each(|&other| *shared.entry([other, rule]).or_default() += 1);
            earlier.push(rule);
        }
        let narrows = |a: usize, b: usize| rules[a].may_require() && rules[b].is_group();
        let (mut overlaps, mut counts, mut rows) =
            (Self::default(), vec![0; cells.len()], BTreeMap::new());
        for ([a, b], _) in shared
            .into_iter()
            .filter(|&([a, b], count)| count >= 2 && (narrows(a, b) || narrows(b, a)))
        {
            if counts[a].max(counts[b]) == MOST_MEETINGS {
                continue;
            }
            let [(a, at_a), (b, at_b)] = [[a, b], [b, a]].map(|[rule, other]| {
                let (batch, lane) = seats[&rule];
                let row = *rows.entry((batch, counts[rule])).or_insert_with(|| {
                    let (taken, others, confined) = Default::default();
                    let masks = vec![Row::default(); batches[batch].rows.len()];
                    overlaps.rows.push(Sides { batch, masks, taken, others, confined });
                    overlaps.rows.len() - 1
                });
                counts[rule] += 1;
                let outside =
                    cells[rule].iter().enumerate().filter(|(_, cell)| !cells[other].contains(cell));
                outside
                    .clone()
                    .for_each(|(position, _)| overlaps.rows[row].masks[position][lane] = u16::MAX);
                (Side { rule, rest: outside.map(|(_, &cell)| cell).collect() }, (row, lane))
            });
            let first = 2 * overlaps.meetings.len() as u32;
            for ((row, lane), other, at) in [(at_a, first + 1, at_b), (at_b, first, at_a)] {
                let sides = &mut overlaps.rows[row];
                (sides.taken[lane], sides.others[lane]) =
                    (u16::MAX, (other, Place::new(at.0, at.1)));
            }
            overlaps.meetings.push([a, b]);
        }
        overlaps.outside = vec![Row::default(); overlaps.rows.len()];
        overlaps.wanted = vec![Row::default(); batches.len()];
        overlaps
    }

    /// Reads `batches` that are at their fixpoint, where a value that is placed has left its groups.
    #[inline(always)]
    pub fn survey(&mut self, batches: &[Batch], rows: &[Row]) {
        for (batch, wanted) in batches.iter().zip(&mut self.wanted) {
            let mut required = match &batch.filter {
                Filter::Groups(groups) => groups.required,
                Filter::Covers(covers) => covers.required,
                Filter::Sums(_) => continue,
            };
            for cell in &rows[batch.rows.clone()] {
                for lane in 0..LANES {
                    required[lane] &= !single(cell[lane]);
                }
            }
            *wanted = required;
        }
        for (sides, outside) in self.rows.iter_mut().zip(&mut self.outside) {
            let (batch, mut values) = (&batches[sides.batch], Row::default());
            for (cell, mask) in rows[batch.rows.clone()].iter().zip(&sides.masks) {
                for lane in 0..LANES {
                    values[lane] |= cell[lane] & mask[lane];
                }
            }
            let mut confined = self.wanted[sides.batch];
            for lane in 0..LANES {
                confined[lane] &= sides.taken[lane] & !values[lane];
            }
            sides.confined = confined;
            *outside =
                if matches!(batch.filter, Filter::Groups(_)) { values } else { Row::default() };
        }
    }

    /// Tells `lose` the number of each side whose rest loses some values, that rest, and the values.
    #[inline(always)]
    pub fn losses<C: Cpu>(
        &self,
        cpu: C,
        mut lose: impl FnMut(usize, &[usize], u16) -> Result<(), Conflict>,
    ) -> Result<(), Conflict> {
        for pair in self.rows.chunks(2) {
            let mut lanes = 0;
            for (half, sides) in pair.iter().enumerate() {
                lanes |= u64::from(sides.confined.beyond(&Row::default(), cpu)) << (half * LANES);
            }
            for bit in ones(lanes) {
                let (sides, lane) = (&pair[bit / LANES], bit % LANES);
                let (side, place) = (sides.others[lane].0 as usize, sides.others[lane].1);
                let lost = sides.confined[lane] & place.read(&self.outside);
                if lost != 0 {
                    lose(side, &self.meetings[side / 2][side % 2].rest, lost)?;
                }
            }
        }
        Ok(())
    }
}
