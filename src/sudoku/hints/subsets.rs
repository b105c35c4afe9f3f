//! Pairs, triples, quads and fish. Each is some sets whose union is no larger than their number: cells
//! and their digits, digits and their places, or lines and the lines across them.

use super::{Hint, Position, Technique, words};
use crate::sudoku::{Digits, House, HouseKind};

/// Positions in a house, or lines of the grid, from 0. A set of digits can hold those too.
type Indices = Digits;

/// Gives `judge` each choice of `count` of the `sets` whose union has `count` members, and that union,
/// until it makes something of one.
fn find_locked<T>(
    sets: impl Iterator<Item = (u8, Digits)>,
    count: usize,
    mut judge: impl FnMut(Digits, Digits) -> Option<T>,
) -> Option<T> {
    fn extend<T>(
        sets: &[(u8, Digits)],
        (chosen, union): (Digits, Digits),
        count: usize,
        judge: &mut impl FnMut(Digits, Digits) -> Option<T>,
    ) -> Option<T> {
        if union.len() > count {
            return None;
        } else if chosen.len() == count {
            return judge(chosen, union);
        }
        sets.iter().enumerate().find_map(|(index, &(key, set))| {
            let grown = (chosen | Digits::from_iter([key]), union | set);
            extend(&sets[index + 1..], grown, count, judge)
        })
    }
    let small: Vec<_> = sets.filter(|(_, set)| (1..=count).contains(&set.len())).collect();
    extend(&small, Default::default(), count, &mut judge)
}

fn positions_of(digit: u8, house: &House, position: &Position) -> Indices {
    let cells = (0..).zip(house.cells());
    cells
        .filter(|&(_, &cell)| position.candidates(cell).contains(digit))
        .map(|(at, _)| at)
        .collect()
}

pub(super) fn naked(position: &Position, count: usize, technique: Technique) -> Option<Hint> {
    position.sudoku.houses().iter().find_map(|house| {
        let cells = || (0..).zip(house.cells().iter().copied());
        let sets = cells().map(|(at, cell)| (at, position.candidates(cell)));
        find_locked(sets, count, |chosen, digits| {
            let side = |is_chosen| {
                cells()
                    .filter(move |&(at, _)| chosen.contains(at) == is_chosen)
                    .map(|(_, cell)| cell)
            };
            let removed = position.removable(side(false), digits)?;
            let (names, digits) = (words::cells(side(true)), position.words.digits(digits, "and"));
            let why = format!("In {}, {names} must hold {digits} between them.", house.name());
            Some(Hint::removing(technique, removed, &why, &position.words))
        })
    })
}

pub(super) fn hidden(position: &Position, count: usize, technique: Technique) -> Option<Hint> {
    let all = position.digits();
    position.sudoku.houses().iter().find_map(|house| {
        let sets = all.iter().map(|digit| (digit, positions_of(digit, house, position)));
        find_locked(sets, count, |digits, places| {
            let cells = places.iter().map(|at| house.cells()[usize::from(at)]);
            let removed = position.removable(cells.clone(), all - digits)?;
            let (names, digits) = (words::cells(cells), position.words.digits(digits, "and"));
            let why = format!(
                "{} has no places for {digits} but {names}.",
                words::capitalised(house.name())
            );
            Some(Hint::removing(technique, removed, &why, &position.words))
        })
    })
}

pub(super) fn fish(position: &Position, count: usize, technique: Technique) -> Option<Hint> {
    let numbers = |lines: Indices| words::list(lines.iter().map(|at| (at + 1).to_string()), "and");
    let directions = [(HouseKind::Row, "rows", "columns"), (HouseKind::Column, "columns", "rows")];
    directions.into_iter().find_map(|(kind, along, across)| {
        let lines = (0..).zip(position.sudoku.houses().iter().filter(|house| house.kind() == kind));
        position.digits().iter().find_map(|digit| {
            let sets = lines.clone().map(|(at, line)| (at, positions_of(digit, line, position)));
            find_locked(sets, count, |base, cover| {
                let others = lines.clone().filter(|&(at, _)| !base.contains(at));
                let crossings = others
                    .flat_map(|(_, line)| cover.iter().map(|at| line.cells()[usize::from(at)]));
                let removed = position.removable(crossings, Digits::from_iter([digit]))?;
                let (symbol, base, cover) =
                    (position.words.digit(digit), numbers(base), numbers(cover));
                let why =
                    format!("Every place for {symbol} in {along} {base} is in {across} {cover}.");
                Some(Hint::removing(technique, removed, &why, &position.words))
            })
        })
    })
}
