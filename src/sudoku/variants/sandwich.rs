//! The sandwich sum: the digits between a line's 1 and its largest digit, the *crusts*, make a total.
//!
//! Each way of placing the crusts parts the other cells into a filling and a rest, both with known
//! sums. A digit stays if it is within the bounds of those sums for some placing.

use smallvec::SmallVec;

use crate::sudoku::Digits;
use crate::{Conflict, Constraint, Domains, Priority, Setup, Var};

type Line = SmallVec<[Digits; 16]>;

#[derive(Clone)]
pub(super) struct Sandwich {
    line: Vec<Var>,
    total: i64,
    /// How many cells the filling can have.
    lengths: Vec<usize>,
}

impl Sandwich {
    pub fn new(line: &[Var], total: u32) -> Self {
        let (size, sum) = (line.len(), total as usize);
        let can_fill =
            |&cells: &usize| ((2..2 + cells).sum()..=(size - cells..size).sum()).contains(&sum);
        Self {
            line: line.to_vec(),
            total: total.into(),
            lengths: (0..size - 1).filter(can_fill).collect(),
        }
    }
}

/// Cells with distinct digits and a known sum.
struct Part {
    /// How far the sum is above that of each cell's smallest digit, and below that of the largest.
    rise: i64,
    fall: i64,
    /// The least and the most that one cell can hold, if the others are to be distinct.
    least: i64,
    most: i64,
}

impl Part {
    /// `None` if `cells` cannot make `total`.
    fn new<'a>(cells: impl Iterator<Item = &'a Digits>, total: i64) -> Option<Self> {
        let (mut rise, mut fall, mut count, mut all) = (total, -total, 0, Digits::default());
        for &digits in cells {
            let (smallest, largest) = ends(digits)?;
            (rise, fall) = (rise - smallest, fall + largest);
            (count, all) = (count + 1, all | digits);
        }
        if rise < 0 || fall < 0 || all.len() < count {
            return None;
        }
        // The other cells hold at least the lowest of the digits, and at most the highest.
        let (mut most, mut least, mut low, mut high) = (total, total, all, all);
        for _ in 1..count {
            let (lowest, highest) = (low.smallest()?, high.largest()?);
            (most, least) = (most - i64::from(lowest), least - i64::from(highest));
            (low, high) = (low - Digits::from_iter([lowest]), high - Digits::from_iter([highest]));
        }
        Some(Self { rise, fall, least, most })
    }

    /// Those of a cell's `digits` that leave the other cells a sum within their reach.
    fn narrow(&self, digits: Digits) -> Digits {
        let (smallest, largest) = ends(digits).unwrap_or_default();
        let up_to = |digit: i64| Digits::up_to(digit.clamp(0, largest) as usize);
        (digits & up_to(self.most.min(smallest + self.rise)))
            - up_to(self.least.max(largest - self.fall) - 1)
    }
}

fn ends(digits: Digits) -> Option<(i64, i64)> {
    Some((digits.smallest()?.into(), digits.largest()?.into()))
}

impl Constraint for Sandwich {
    fn scope(&self) -> Vec<Var> {
        self.line.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let largest = values.len() as i64;
        let mut parts = values.split(|&digit| digit == 1 || digit == largest);
        (1..=largest).all(|digit| values.contains(&digit))
            && parts.nth(1).is_some_and(|filling| filling.iter().sum::<i64>() == self.total)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.priority(Priority::Low);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let size = self.line.len();
        let crusts = [1, size as u8];
        let rest_total = (2..size as i64).sum::<i64>() - self.total;
        let digits_of = |&cell: &Var| domains.values(cell).map(|digit| digit as u8).collect();
        let cells: Line = self.line.iter().map(digits_of).collect();
        let plain: Line = cells.iter().map(|&cell| cell - Digits::from_iter(crusts)).collect();
        let places_of =
            |digit| cells.iter().enumerate().filter(move |(_, cell)| cell.contains(digit));

        let (mut kept, mut fitting) = (Line::from_elem(Digits::default(), size), Line::new());
        for (low, _) in places_of(crusts[0]) {
            let is_at_a_distance = |&(high, _): &(usize, _)| {
                high != low && self.lengths.contains(&(high.abs_diff(low) - 1))
            };
            for (high, _) in places_of(crusts[1]).filter(is_at_a_distance) {
                let between = low.min(high) + 1..low.max(high);
                let outside = plain[..between.start - 1].iter().chain(&plain[between.end + 1..]);
                let Some(filling) = Part::new(plain[between.clone()].iter(), self.total) else {
                    continue;
                };
                let Some(rest) = Part::new(outside, rest_total) else { continue };
                fitting.clear();
                fitting.extend(plain.iter().enumerate().map(|(place, &digits)| {
                    if between.contains(&place) { &filling } else { &rest }.narrow(digits)
                }));
                [fitting[low], fitting[high]] = crusts.map(|crust| Digits::from_iter([crust]));
                if !fitting.iter().any(|digits| digits.is_empty()) {
                    kept.iter_mut().zip(&fitting).for_each(|(kept, &more)| *kept = *kept | more);
                }
            }
        }
        if kept[0].is_empty() {
            return domains.fail();
        }
        let mut cells = self.line.iter().zip(cells).zip(kept);
        cells.try_for_each(|((&cell, before), kept)| {
            (before - kept).iter().try_for_each(|digit| domains.remove(cell, digit.into()))
        })
    }
}
