//! A digit whose places in one house all lie in another.

use super::{Hint, Position, Technique};
use crate::sudoku::{Cell, Digits, House, HouseKind};

pub(super) fn pointing(position: &Position) -> Option<Hint> {
    confined(position, Technique::Pointing, |_| true)
}

/// One that leaves a hidden single in another box, and so can be seen without pencilmarks.
pub(super) fn direct_pointing(position: &Position) -> Option<Hint> {
    let boxes = position.sudoku.houses().iter().filter(|house| !is_line(house));
    confined(position, Technique::Pointing, |removed| {
        boxes.clone().any(|house| position.leaves_single(house, removed))
    })
}

pub(super) fn claiming(position: &Position) -> Option<Hint> {
    confined(position, Technique::Claiming, |_| true)
}

fn is_line(house: &House) -> bool {
    matches!(house.kind(), HouseKind::Row | HouseKind::Column | HouseKind::Diagonal)
}

fn confined(
    position: &Position,
    technique: Technique,
    is_wanted: impl Fn(&[(Cell, u8)]) -> bool,
) -> Option<Hint> {
    let houses = position.sudoku.houses();
    let sources =
        (0..houses.len()).filter(|&at| is_line(&houses[at]) == (technique == Technique::Claiming));
    let mut crossings = sources.flat_map(|at| {
        position
            .crossings(at)
            .iter()
            .map(move |&(other, shared)| (&houses[at], &houses[other], shared))
    });
    crossings.find_map(|(house, other, shared)| {
        let (mut inside, mut outside) = (Digits::default(), Digits::default());
        for (at, &cell) in (0..).zip(house.cells()) {
            let side = if shared.contains(at) { &mut inside } else { &mut outside };
            *side = *side | position.candidates(cell);
        }
        (inside - outside).iter().find_map(|digit| {
            let rest = position.places(other, digit).filter(|cell| !house.cells().contains(cell));
            let removed = position.removable(rest, Digits::from_iter([digit]));
            let removed = removed.filter(|removed| is_wanted(removed))?;
            let (symbol, house, other) = (position.words.digit(digit), house.name(), other.name());
            let why = format!("Every place for {symbol} in {house} is in {other}.");
            Some(Hint::removing(technique, removed, &why, &position.words))
        })
    })
}
