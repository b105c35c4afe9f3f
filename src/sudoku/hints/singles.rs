//! The steps that place a digit.

use super::{Hint, Position, Technique};
use crate::sudoku::{Digits, HouseKind, cell_name};

pub(super) fn naked(position: &Position) -> Option<Hint> {
    let (cell, digits) = position.open_cells().find(|(_, digits)| digits.len() == 1)?;
    let digit = digits.smallest()?;
    let (name, symbol) = (cell_name(cell), position.words.digit(digit));
    let words = format!("{name} is {symbol}, the only digit left for it.");
    Some(Hint::placing(Technique::NakedSingle, cell, digit, words))
}

/// One in a box is the easiest to see, so boxes come first.
pub(super) fn hidden(position: &Position) -> Option<Hint> {
    hidden_in_box(position).or_else(|| hidden_in(position, |kind| kind != HouseKind::Box))
}

pub(super) fn hidden_in_box(position: &Position) -> Option<Hint> {
    hidden_in(position, |kind| kind == HouseKind::Box)
}

fn hidden_in(position: &Position, is_searched: fn(HouseKind) -> bool) -> Option<Hint> {
    position.sudoku.houses().iter().filter(|house| is_searched(house.kind())).find_map(|house| {
        let (mut once, mut twice) = (Digits::default(), Digits::default());
        for digits in house.cells().iter().map(|&cell| position.candidates(cell)) {
            (once, twice) = (once | digits, twice | (once & digits));
        }
        let digit = (once - twice).smallest()?;
        let cell = position.places(house, digit).next()?;
        let (name, symbol) = (cell_name(cell), position.words.digit(digit));
        let words =
            format!("{name} is {symbol}, as {symbol} has no other place in {}.", house.name());
        Some(Hint::placing(Technique::HiddenSingle, cell, digit, words))
    })
}
