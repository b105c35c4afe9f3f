use crate::puzzle::file::{self, Section, Values};
use crate::puzzle::link::{self, Part};
use crate::puzzle::{Extra, Kind, Puzzle, PuzzleError, rules};
use crate::{Mark, Model, all_different};

pub const KIND: Kind = Kind {
    title: "Sudoku",
    names: &["sudoku"],
    rules: "Put a number from 1 to the size of the board in each cell, so that no row, column or box has one twice.",
    link: &[Part::Cells(link::NUMBER)],
    file: &[Section::Clues(file::NUMBER), Section::Values(Values::Numbers)],
    model,
    extras: &[Extra::Check(has_boxes), Extra::Check(rules::no_zeros)],
};

fn has_boxes(&Puzzle { height, width, .. }: &Puzzle) -> Result<(), PuzzleError> {
    if height == width && [4, 6, 9, 16, 25].contains(&width) {
        return Ok(());
    }
    Err(PuzzleError::new(format!(
        "its board has {height} rows and {width} columns, but a Sudoku has 4, 6, 9, 16 or 25 of each"
    )))
}

fn model(puzzle: &Puzzle, model: &mut Model) {
    let size = puzzle.width;
    let digit = model.grid(size, size, 1..=size as i64);
    model.show(&digit);
    for line in digit.lines() {
        model.rule(line.name(), all_different(&line));
    }
    for block in digit.boxes(size.isqrt(), size / size.isqrt()) {
        model.rule(block.name(), all_different(&block));
        model.mark(Mark::region(block.positions()));
    }
    for (&cell, clue) in &puzzle.clues {
        rules::given(model, cell, clue, digit[cell]);
    }
}
