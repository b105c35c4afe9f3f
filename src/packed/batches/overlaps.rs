//! What two rules imply together. A value that one must hold, and can hold only where it meets a group, leaves the rest of
//! that group.

use std::collections::BTreeMap;

use super::row::{LANES, Place, Row};
use super::{Batch, Filter, Rule};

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

#[derive(Clone, Default)]
pub(super) struct Overlaps {
    /// The two sides of each meeting, and where each side's values are in `outside` and `confined`.
    pub meetings: Vec<[Side; 2]>,
    places: Vec<[Place; 2]>,
    /// For each row of those: a batch, and for each of its positions the lanes where that is outside the meeting.
    masks: Vec<(usize, Vec<Row>)>,
    outside: Vec<Row>,
    confined: Vec<Row>,
}

impl Overlaps {
    /// `cells` has the variables of each rule.
    pub fn new(batches: &[Batch], rules: &[Rule], cells: &[Vec<usize>]) -> Self {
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
        for (rule, &cell) in
            seats.keys().flat_map(|&rule| cells[rule].iter().map(move |cell| (rule, cell)))
        {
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
                    overlaps.masks.push((batch, vec![Row::default(); batches[batch].rows.len()]));
                    overlaps.masks.len() - 1
                });
                counts[rule] += 1;
                let outside =
                    cells[rule].iter().enumerate().filter(|(_, cell)| !cells[other].contains(cell));
                outside
                    .clone()
                    .for_each(|(position, _)| overlaps.masks[row].1[position][lane] = u16::MAX);
                (
                    Side { rule, rest: outside.map(|(_, &cell)| cell).collect() },
                    Place::new(row, lane),
                )
            });
            overlaps.meetings.push([a, b]);
            overlaps.places.push([at_a, at_b]);
        }
        overlaps.outside = vec![Row::default(); overlaps.masks.len()];
        overlaps.confined = overlaps.outside.clone();
        overlaps
    }

    /// Reads `batches` that are at their fixpoint.
    #[inline(always)]
    pub fn survey(&mut self, batches: &[Batch], rows: &[Row]) {
        for (((batch, masks), outside), confined) in
            self.masks.iter().zip(&mut self.outside).zip(&mut self.confined)
        {
            let Batch { filter, rows: own, .. } = &batches[*batch];
            let (mut required, can_lose) = match filter {
                Filter::Groups(groups) => (groups.required, true),
                Filter::Covers(covers) => (covers.required, false),
                Filter::Sums(_) => continue,
            };
            let mut values = Row::default();
            for (cell, mask) in rows[own.clone()].iter().zip(masks) {
                for lane in 0..LANES {
                    values[lane] |= cell[lane] & mask[lane];
                }
            }
            for lane in 0..LANES {
                required[lane] &= !values[lane];
            }
            (*outside, *confined) = (if can_lose { values } else { Row::default() }, required);
        }
    }

    /// The values that the rest of each side of a meeting loses.
    #[inline(always)]
    pub fn losses(&self, meeting: usize) -> [u16; 2] {
        let ([a, b], confined) = (self.places[meeting], &self.confined[..self.outside.len()]);
        [a.read(&self.outside) & b.read(confined), b.read(&self.outside) & a.read(confined)]
    }
}
