//! A digit whose places in one house all lie in another.

use super::{Hint, Position, Technique};
use crate::sudoku::{Cell, Digits, House, HouseKind};

pub(super) fn pointing(position: &Position) -> Option<Hint> {
    let mut boxes = position.sudoku.houses().iter().filter(|house| !is_line(house));
    boxes.find_map(|house| confined(position, house, Technique::Pointing))
}

pub(super) fn claiming(position: &Position) -> Option<Hint> {
    let mut lines = position.sudoku.houses().iter().filter(|house| is_line(house));
    lines.find_map(|house| confined(position, house, Technique::Claiming))
}

fn is_line(house: &House) -> bool {
    matches!(house.kind(), HouseKind::Row | HouseKind::Column | HouseKind::Diagonal)
}

fn has(house: &House, cell: Cell) -> bool {
    house.cells().binary_search(&cell).is_ok()
}

fn confined(position: &Position, house: &House, technique: Technique) -> Option<Hint> {
    // For each house that crosses this one, the digits that have no place outside the crossing.
    position.sudoku.houses().iter().find_map(|other| {
        let (mut inside, mut outside) = (Digits::default(), Digits::default());
        for &cell in house.cells().iter().filter(|&&cell| !position.candidates(cell).is_empty()) {
            let side = if has(other, cell) { &mut inside } else { &mut outside };
            *side = *side | position.candidates(cell);
        }
        (inside - outside).iter().find_map(|digit| {
            let rest = position.places(other, digit).filter(|&cell| !has(house, cell));
            let removed = position.removable(rest, Digits::from_iter([digit]))?;
            let (symbol, house, other) = (position.words.digit(digit), house.name(), other.name());
            let why = format!("Every place for {symbol} in {house} is in {other}.");
            Some(Hint::removing(technique, removed, &why, &position.words))
        })
    })
}
