use crate::puzzle::file::{self, Section, Values};
use crate::puzzle::link::{self, Part};
use crate::puzzle::rules;
use crate::puzzle::{Extra, Kind, Puzzle};
use crate::{Model, sum};

pub const KIND: Kind = Kind {
    title: "Slitherlink",
    names: &["slither", "slitherlink"],
    rules: "Draw one loop along the sides of the cells. A number says how many sides of its cell the loop uses.",
    link: &[Part::Cells(link::SMALL_NUMBER)],
    file: &[
        Section::Clues(file::NUMBER),
        Section::Since(1, &Section::Values(Values::Marks(&[]))),
        Section::Sides,
    ],
    model,
    extras: &[Extra::Numbers(0, 3)],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let line = rules::loop_along_sides(puzzle, model);
    for (&cell, clue) in &puzzle.clues {
        rules::clue(model, cell, clue, |count| sum(line.around(cell)).eq(count));
    }
}
