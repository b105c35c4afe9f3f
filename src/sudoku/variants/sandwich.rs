//! The sandwich sum: the digits between a line's 1 and its largest digit, the *crusts*, make a total.
//!
//! Each way of placing the crusts parts the other cells into a filling and a rest. A digit stays if it suits some placing:
//! one of the sets of digits that make the total, or in a large grid the bounds of the two sums.

use smallvec::SmallVec;

use crate::sudoku::Digits;
use crate::{Conflict, Constraint, Domains, Var};

/// A longer line has too many sets of digits to try.
const LONGEST_WITH_SETS: usize = 10;

type Line = SmallVec<[Digits; 16]>;

#[derive(Clone)]
pub(super) struct Sandwich {
    line: Vec<Var>,
    total: i64,
    /// The digits but for the crusts.
    plain: Digits,
    /// By their size, the sets of those that make the total.
    fillings: Option<Vec<Vec<Digits>>>,
}

impl Sandwich {
    pub fn new(line: &[Var], total: u32) -> Self {
        let size = line.len();
        let fillings = (size <= LONGEST_WITH_SETS).then(|| {
            let mut fillings = vec![Vec::new(); size];
            let sets = (0..1 << (size - 2)).map(|bits| Digits(bits << 2));
            for set in sets.filter(|set| set.iter().map(u32::from).sum::<u32>() == total) {
                fillings[set.len()].push(set);
            }
            fillings
        });
        let plain = Digits::up_to(size - 1) - Digits::up_to(1);
        Self { line: line.to_vec(), total: total.into(), plain, fillings }
    }

    /// Adds to `kept` what the other `cells` can hold if the crusts are at `first` and `last`, and tells whether they can be.
    fn keep_around(
        &self,
        [first, last]: [usize; 2],
        cells: &[Digits],
        kept: &mut [Digits],
    ) -> bool {
        let (filling, before, after) =
            (&cells[first + 1..last], &cells[..first], &cells[last + 1..]);
        let Some(fillings) = &self.fillings else {
            let rest = self.plain.iter().map(i64::from).sum::<i64>() - self.total;
            let parts = Part::new(filling.iter(), self.total)
                .zip(Part::new(before.iter().chain(after), rest));
            return parts
                .map(|(inside, outside)| {
                    keep(
                        [first, last],
                        cells,
                        kept,
                        |own| inside.narrow(own),
                        |own| outside.narrow(own),
                    )
                })
                .is_some();
        };
        let union = |cells: &[Digits]| cells.iter().fold(Digits::default(), |all, &own| all | own);
        let meet = |cells: &[Digits], set: Digits| cells.iter().all(|&own| !(own & set).is_empty());
        let (within, without) = (union(filling), union(before) | union(after));
        let (mut inside, mut outside, mut is_possible) = Default::default();
        for &set in &fillings[filling.len()] {
            // Each digit needs a cell on its side, and each cell a digit.
            let rest = self.plain - set;
            if ((set - within) | (rest - without)).is_empty()
                && meet(filling, set)
                && meet(before, rest)
                && meet(after, rest)
            {
                (inside, outside, is_possible) = (set | inside, rest | outside, true);
            }
        }
        if is_possible {
            keep([first, last], cells, kept, |own| own & inside, |own| own & outside);
        }
        is_possible
    }
}

/// Adds to `kept` what is left of the `cells` between two crusts, and of those beyond them.
fn keep(
    [first, last]: [usize; 2],
    cells: &[Digits],
    kept: &mut [Digits],
    inside: impl Fn(Digits) -> Digits,
    outside: impl Fn(Digits) -> Digits,
) {
    (first + 1..last).for_each(|place| kept[place] = kept[place] | inside(cells[place]));
    let beyond = (0..first).chain(last + 1..cells.len());
    beyond.for_each(|place| kept[place] = kept[place] | outside(cells[place]));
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

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let cells: Line = self.line.iter().map(|&cell| Digits(domains.window(cell, 0))).collect();
        let plain: Line = cells.iter().map(|&cell| cell & self.plain).collect();
        let crusts = [1, cells.len() as u8].map(|digit| Digits::from_iter([digit]));
        // As if places were digits.
        let places_of = |crust: Digits| {
            Digits(
                cells.iter().rfold(0, |bits, &cell| bits << 1 | u64::from(cell & crust == crust)),
            )
        };
        let [low, high] = crusts.map(places_of);

        let mut kept = Line::from_elem(Digits::default(), cells.len());
        for first in (low | high).iter() {
            let partners = |own: Digits, other: Digits| {
                if own.contains(first) { other } else { Digits::default() }
            };
            let lasts = [partners(low, high), partners(high, low)];
            for last in (lasts[0] | lasts[1]).iter().filter(|&last| last > first) {
                let ends @ [a, b] = [first, last].map(usize::from);
                if self.keep_around(ends, &plain, &mut kept) {
                    for way in (0..2).filter(|&way| lasts[way].contains(last)) {
                        (kept[a], kept[b]) = (kept[a] | crusts[way], kept[b] | crusts[1 - way]);
                    }
                }
            }
        }
        if kept.iter().any(|digits| digits.is_empty()) {
            return domains.fail();
        }
        self.line
            .iter()
            .zip(kept)
            .try_for_each(|(&cell, kept)| domains.remove_window(cell, 0, !kept.0))
    }
}
