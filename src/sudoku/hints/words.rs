//! The pieces of a player's sentences.

use std::borrow::Borrow;

use crate::sudoku::{Cell, Digits, Symbols, cell_name};

/// `a`, `a and b`, `a, b and c`.
pub(super) fn list(items: impl IntoIterator<Item: Borrow<str>>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {}", most.join(", "), last.borrow())
        }
        _ => items.concat(),
    }
}

pub(super) fn cells(cells: impl IntoIterator<Item = Cell>) -> String {
    list(cells.into_iter().map(cell_name), "and")
}

pub(super) fn capitalised(phrase: &str) -> String {
    let mut letters = phrase.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Names digits as the puzzle does.
#[derive(Clone)]
pub(super) struct Words(pub Symbols);

impl Words {
    pub fn digit(&self, digit: u8) -> &str {
        self.0.name(digit)
    }

    pub fn digits(&self, digits: Digits, conjunction: &str) -> String {
        list(digits.iter().map(|digit| self.digit(digit)), conjunction)
    }

    /// `Remove 1 from r1c1 and r1c2; 2 and 3 from r1c3.`
    pub fn removals(&self, removed: &[(Cell, u8)]) -> String {
        let mut groups: Vec<(Digits, Vec<Cell>)> = Vec::new();
        for of_cell in removed.chunk_by(|a, b| a.0 == b.0) {
            let (cell, digits) = (of_cell[0].0, of_cell.iter().map(|&(_, digit)| digit).collect());
            match groups.iter_mut().find(|(known, _)| *known == digits) {
                Some((_, cells)) => cells.push(cell),
                None => groups.push((digits, vec![cell])),
            }
        }
        let phrase =
            |(digits, from)| format!("{} from {}", self.digits(digits, "and"), cells(from));
        format!("Remove {}.", groups.into_iter().map(phrase).collect::<Vec<_>>().join("; "))
    }
}
