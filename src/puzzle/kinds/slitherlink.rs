use crate::puzzle::file::{self, Section, Values};
use crate::puzzle::link::{self, Part};
use crate::puzzle::{Kind, Puzzle, name};
use crate::{Mark, Model, single_loop, sum};

pub const KIND: Kind = Kind {
    title: "Slitherlink",
    names: &["slither"],
    rules: "Draw one loop along the sides of the cells. A number says how many sides of its cell the loop uses.",
    link: &[Part::Cells(link::SMALL_NUMBER)],
    file: &[
        Section::Clues(file::NUMBER),
        Section::Since(1, &Section::Values(Values::Marks(&[]))),
        Section::Sides,
    ],
    model,
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let line = model.edges(puzzle.height, puzzle.width);
    model.show(&line);
    model.rule("one loop", single_loop(&line));
    for (&cell, clue) in &puzzle.clues {
        let sides = clue.number().map_or(true.into(), |count| sum(line.around(cell)).eq(count));
        model.rule(format!("the {} at {}", clue.text(), name(cell)), sides);
        model.mark(Mark::clue([cell], clue.text()));
    }
}
