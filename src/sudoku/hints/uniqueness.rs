//! Steps that hold only if the puzzle has one solution, and no variants.
//!
//! In a *deadly pattern* each cell has two digits, and each of those has two of the cells in each of its
//! houses. Any way to fill it gives a second way, by taking the other digit in every cell. So one of the
//! cells holds a candidate from outside the pattern, a *guardian*.

use super::subsets::find_locked;
use super::{Hint, Position, Technique, words};
use crate::sudoku::{Cell, Digits, House, cell_name};

/// The most cells of a unique loop.
pub(super) const LONGEST_LOOP: usize = 10;

/// How the guardians remove candidates. Players number these as types 1, 2, 4 and 3.
#[derive(Clone, Copy)]
pub(super) enum Use {
    OneCell,
    OneDigit,
    LockedDigit,
    /// With this many other cells.
    Subset(usize),
}

pub(super) struct Found {
    pub hint: Hint,
    pub used: Use,
    /// How many cells the pattern has.
    pub cells: usize,
}

/// A pattern of at most `longest` cells on one pair of digits: a unique rectangle, or a longer loop.
pub(super) fn unique_loop(position: &Position, longest: usize) -> Option<Found> {
    if !position.sudoku.variants().is_empty() {
        return None;
    }
    let pairs = position.open_cells().filter(|(_, digits)| digits.len() == 2);
    let mut counts = vec![0; position.sudoku.houses().len()];
    pairs.take_while(|_| position.has_time()).find_map(|(cell, pair)| {
        Loop { position, pair, longest, cells: Vec::new(), counts: &mut counts }.through(cell)
    })
}

struct Loop<'a> {
    position: &'a Position<'a>,
    pair: Digits,
    longest: usize,
    cells: Vec<Cell>,
    /// How many of the cells each house has.
    counts: &'a mut [u8],
}

impl Loop<'_> {
    fn through(&mut self, cell: Cell) -> Option<Found> {
        let houses = self.position.houses_of(cell);
        if houses.iter().any(|&house| self.counts[house] == 2) {
            return None;
        }
        self.cells.push(cell);
        houses.iter().for_each(|&house| self.counts[house] += 1);
        let found = self.complete();
        houses.iter().for_each(|&house| self.counts[house] -= 1);
        self.cells.pop();
        found
    }

    fn complete(&mut self) -> Option<Found> {
        let (position, pair) = (self.position, self.pair);
        let extras = self.cells.iter().map(|&cell| (cell, position.candidates(cell) - pair));
        let guardians: Vec<_> = extras.filter(|(_, digits)| !digits.is_empty()).collect();
        if guardians.len() > 2 && union(&guardians).len() > 1 {
            return None;
        }
        let Some(open) = self.counts.iter().position(|&count| count == 1) else {
            return self.conclude(guardians);
        };
        if self.cells.len() == self.longest {
            return None;
        }
        position.sudoku.houses()[open].cells().iter().find_map(|&cell| {
            let fits = position.candidates(cell) & pair == pair && !self.cells.contains(&cell);
            if fits { self.through(cell) } else { None }
        })
    }

    fn conclude(&self, mut guardians: Vec<(Cell, Digits)>) -> Option<Found> {
        let (position, mut cells) = (self.position, self.cells.clone());
        guardians.sort_unstable_by_key(|&(cell, _)| cell);
        cells.sort_unstable();
        let technique =
            if cells.len() == 4 { Technique::UniqueRectangle } else { Technique::UniqueLoop };
        conclude(position, &guardians, technique, cells.len(), || {
            let (cells, pair) = (words::cells(cells), position.words.digits(self.pair, "and"));
            format!("If {cells} held only {pair}, those could be swapped for a second solution.")
        })
    }
}

/// A bivalue universal grave: the pattern is all the open cells.
pub(super) fn grave(position: &Position) -> Option<Found> {
    if !position.sudoku.variants().is_empty() {
        return None;
    }
    let houses = position.sudoku.houses();
    let mut guardians = Vec::new();
    for (cell, digits) in position.open_cells().filter(|(_, digits)| digits.len() != 2) {
        let is_extra = |&digit: &u8| {
            position
                .houses_of(cell)
                .iter()
                .all(|&at| position.places(&houses[at], digit).count() > 2)
        };
        let extra: Digits = digits.iter().filter(is_extra).collect();
        if (digits - extra).len() != 2 {
            return None;
        }
        guardians.push((cell, extra));
    }
    let is_deadly = houses.iter().all(|house| {
        position.digits().iter().all(|digit| {
            let is_guardian =
                |cell| guardians.iter().any(|&(own, extra)| own == cell && extra.contains(digit));
            matches!(
                position.places(house, digit).filter(|&cell| !is_guardian(cell)).count(),
                0 | 2
            )
        })
    });
    let technique = match guardians[..] {
        _ if !is_deadly => return None,
        [(_, extra)] if extra.len() == 1 => Technique::BugPlusOne,
        _ => Technique::Bug,
    };
    conclude(position, &guardians, technique, position.open_cells().count(), || {
        "If every open cell had two candidates, and each of those two places in a house, there could \
         not be just one solution."
            .into()
    })
}

fn union(guardians: &[(Cell, Digits)]) -> Digits {
    guardians.iter().fold(Digits::default(), |all, &(_, digits)| all | digits)
}

/// What follows from one of the `guardians` being true.
fn conclude(
    position: &Position,
    guardians: &[(Cell, Digits)],
    technique: Technique,
    pattern_size: usize,
    pattern: impl FnOnce() -> String,
) -> Option<Found> {
    let (cells, digits): (Vec<Cell>, _) =
        (guardians.iter().map(|own| own.0).collect(), union(guardians));
    let (used, removed, more) = match (&cells[..], digits.smallest()?) {
        (&[cell], _) => {
            (Use::OneCell, position.removable([cell], position.digits() - digits)?, String::new())
        }
        (_, digit) if digits.len() == 1 => {
            let removed = position.removable(position.seeing_all(&cells, digit), digits)?;
            (Use::OneDigit, removed, String::new())
        }
        _ => {
            let shared =
                position.houses_of(cells[0]).iter().map(|&at| &position.sudoku.houses()[at]);
            let mut shared =
                shared.filter(|house| cells.iter().all(|cell| house.cells().contains(cell)));
            (shared.clone().find_map(|house| locked_digit(position, guardians, house)))
                .or_else(|| shared.find_map(|house| subset(position, &cells, digits, house)))?
        }
    };
    let claim = |&(cell, digits): &(Cell, Digits)| {
        format!("{} is {}", cell_name(cell), position.words.digits(digits, "or"))
    };
    let claims: Vec<String> = guardians.iter().map(claim).collect();
    let why = format!("{} So {}.{more}", pattern(), claims.join(", or "));
    let hint = Hint::removing(technique, removed, &why, &position.words);
    Some(Found { hint, used, cells: pattern_size })
}

/// How the guardians were used, what that removes, and a further sentence on why.
type Conclusion = (Use, Vec<(Cell, u8)>, String);

/// One of two cells holds a guardian, and the other a digit that has no other place in their `house`.
fn locked_digit(
    position: &Position,
    guardians: &[(Cell, Digits)],
    house: &House,
) -> Option<Conclusion> {
    let &[(first, _), (second, _)] = guardians else { return None };
    let common = (position.candidates(first) & position.candidates(second)) - union(guardians);
    let digit = common.iter().find(|&digit| position.places(house, digit).count() == 2)?;
    let others = position.digits() - Digits::from_iter([digit]);
    let removed =
        guardians.iter().filter_map(|&(cell, extra)| position.removable([cell], others - extra));
    let symbol = position.words.digit(digit);
    let more = format!(" The other is {symbol}, which has no other place in {}.", house.name());
    Some((Use::LockedDigit, removed.flatten().collect(), more))
}

/// The guarded `cells` act as one cell with the candidates `extra`, in a naked subset of their `house`.
fn subset(position: &Position, cells: &[Cell], extra: Digits, house: &House) -> Option<Conclusion> {
    let others = (0..).zip(house.cells().iter().copied());
    let others =
        others.filter(|&(_, cell)| !cells.contains(&cell) && !position.candidates(cell).is_empty());
    (1..=4).find_map(|count| {
        let sets = others.clone().map(|(at, cell)| (at, position.candidates(cell) | extra));
        find_locked(sets, (count, count + 1), |chosen, digits| {
            let side = |is_chosen| {
                others
                    .clone()
                    .filter(move |&(at, _)| chosen.contains(at) == is_chosen)
                    .map(|(_, cell)| cell)
            };
            let removed = position.removable(side(false), digits)?;
            let (names, digits) = (words::cells(side(true)), position.words.digits(digits, "and"));
            let more = format!(" With {names}, that uses up {digits} in {}.", house.name());
            Some((Use::Subset(count), removed, more))
        })
    })
}
