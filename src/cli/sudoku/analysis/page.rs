//! A Sudoku's hints as the steps of a page.

use super::report::name;
use crate::explain::Step;
use crate::sudoku::{Cell, Hint};
use crate::{Atom, Sudoku};

/// The givens and the pencilmarks, with what the givens take from their peers.
pub fn start(sudoku: &Sudoku) -> Vec<Atom> {
    let given =
        sudoku.shape().cells().map(|cell| (cell, sudoku.board()[cell])).filter(|own| own.1 != 0);
    sudoku.givens().chain(given.flat_map(|own| taken(sudoku, own))).collect()
}

/// Its premises are the rules and the cells that its `text` names.
pub fn step(sudoku: &Sudoku, hint: &Hint, text: String) -> Step {
    let lower = text.to_lowercase();
    let is_named = |name: &str| {
        lower
            .match_indices(name)
            .any(|(at, _)| !lower[at + name.len()..].starts_with(char::is_alphanumeric))
    };
    let rules = sudoku.model().rules().filter(|rule| is_named(&rule.to_string().to_lowercase()));
    let cells = sudoku.shape().cells().filter(|&cell| is_named(&name(cell)));
    let facts = cells.map(|cell| Atom::at_least(sudoku.cells()[cell], 1)).collect();
    let (placed, removed) = (hint.placed().iter(), hint.removed().iter());
    let concludes = placed
        .clone()
        .map(|&own| holds(sudoku, own))
        .chain(removed.map(|&own| !holds(sudoku, own)));
    let leaves = placed.flat_map(|&own| taken(sudoku, own)).collect();
    Step::told(text, rules.cloned().collect(), [facts, concludes.collect(), leaves])
}

fn holds(sudoku: &Sudoku, (cell, digit): (Cell, u8)) -> Atom {
    Atom::equal(sudoku.cells()[cell], digit.into())
}

fn taken(sudoku: &Sudoku, (cell, digit): (Cell, u8)) -> impl Iterator<Item = Atom> {
    sudoku.peers(cell).iter().map(move |&peer| !holds(sudoku, (peer, digit)))
}
