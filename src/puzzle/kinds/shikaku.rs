use crate::Model;
use crate::puzzle::file::{self, Section};
use crate::puzzle::link::{self, Part};
use crate::puzzle::rules::{self, Division};
use crate::puzzle::{Kind, Puzzle};

pub const KIND: Kind = Kind {
    title: "Shikaku",
    names: &["shikaku"],
    rules: "Divide the board into rectangles with one clue each. A number says how many cells its rectangle has.",
    link: &[
        Part::Cells(link::NUMBER),
        Part::Check(rules::no_zeros),
        Part::Check(rules::few_rectangles),
    ],
    file: &[Section::Clues(file::NUMBER), Section::InnerSides],
    model,
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let division = Division::shown(puzzle, model);
    let areas = puzzle.clues.iter().map(|(&cell, clue)| (cell, clue.number())).collect();
    for (cell, rectangle) in rules::rectangles(model, &division, &areas) {
        rules::clue(model, cell, &puzzle.clues[&cell], |area| rectangle.has_area(area));
    }
}
