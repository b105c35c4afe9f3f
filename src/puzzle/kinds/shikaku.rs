use crate::Model;
use crate::puzzle::file::{self, Section};
use crate::puzzle::link::{self, Part};
use crate::puzzle::rules::{self, Division};
use crate::puzzle::{Extra, Kind, Puzzle};

pub const KIND: Kind = Kind {
    title: "Shikaku",
    names: &["shikaku"],
    rules: "Divide the board into rectangles with one clue each. A number says how many cells its rectangle has.",
    link: &[Part::Cells(link::NUMBER)],
    file: &[Section::Clues(file::NUMBER), Section::InnerSides],
    model,
    extras: &[
        Extra::Check(rules::no_zeros),
        Extra::Check(rules::few_rectangles),
        Extra::Regions(5),
        Extra::Numbers(2, 12),
    ],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let division = Division::shown(puzzle, model);
    let areas = puzzle.clues.iter().map(|(&cell, clue)| (cell, clue.number())).collect();
    for (cell, rectangle) in rules::rectangles(model, &division, &areas) {
        rules::clue(model, cell, &puzzle.clues[&cell], |area| rectangle.has_area(area));
    }
}
