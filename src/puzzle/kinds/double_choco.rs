use crate::puzzle::file::{self, Section, Word};
use crate::puzzle::link::{self, Part};
use crate::puzzle::rules::{self, Division, Twins};
use crate::puzzle::{Clue, Extra, Kind, Puzzle, PuzzleError, Symbol};
use crate::{Mark, Model};

pub const KIND: Kind = Kind {
    title: "Double Choco",
    names: &["dbchoco"],
    rules: "Divide the board into regions. Each is made of one white area and one grey area of the same shape, which \
        may be turned or mirrored. A number counts the cells of its area.",
    link: &[Part::Symbols(&[Symbol::Grey]), Part::Cells(link::NUMBER)],
    file: &[Section::Clues(WORD), Section::InnerSides],
    model,
    extras: &[Extra::Check(rules::no_zeros), Extra::Check(is_small)],
};

/// One run of [`Twins`] may take time and memory that grow as the square of the cells.
fn is_small(puzzle: &Puzzle) -> Result<(), PuzzleError> {
    match puzzle.height * puzzle.width {
        0..=1600 => Ok(()),
        cells => {
            Err(PuzzleError::new(format!("it has {cells} cells, but a Double Choco may have 1600")))
        }
    }
}

fn model(puzzle: &Puzzle, model: &mut Model) {
    let division = Division::shown(puzzle, model);
    let is_grey = |cell: &_| puzzle.clues.get(cell).is_some_and(|clue| clue.symbol.is_some());
    let grey = Vec::from_iter(puzzle.cells().filter(is_grey));
    model.show(Mark::area(&grey));
    model.rule("half of the cells are grey", 2 * grey.len() == puzzle.height * puzzle.width);
    division.no_loose_ends(model);
    let twins = Twins::new(&division, grey, puzzle.numbers());
    model.rule("each region has a white and a grey area of one shape", twins);
    for (&cell, clue) in puzzle.clues.iter().filter(|own| !own.1.numbers.is_empty()) {
        model.show(Mark::clue([cell], clue.text()));
    }
}

/// A dash for grey, and then any number, with 0 for a question mark.
const WORD: Word = Word {
    read: |word| {
        let (symbol, rest) =
            word.strip_prefix('-').map_or((None, word), |rest| (Some(Symbol::Grey), rest));
        let number = if rest.is_empty() { None } else { Some(file::number(rest)?) };
        let numbers = Vec::from_iter(number.map(|number| (number > 0).then_some(number)));
        Some(Clue { numbers, symbol, arrow: None })
    },
    write: |clue| clue.symbol.map_or("", |_| "-").to_owned() + &clue.text().replace('?', "0"),
};
