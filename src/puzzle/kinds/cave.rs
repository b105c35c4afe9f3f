use crate::Model;
use crate::puzzle::file::{self, Section};
use crate::puzzle::link::{self, Part};
use crate::puzzle::{Extra, Kind, Puzzle, rules};

pub const KIND: Kind = Kind {
    title: "Cave",
    names: &["cave", "bag", "corral"],
    rules: "Shade some cells, so that the white ones are connected, and each group of shaded ones reaches the edge. \
            A number is white, and counts the white cells that it sees along its row and column, itself included.",
    link: &[Part::Cells(link::NUMBER)],
    file: &[Section::Clues(file::NUMBER), Section::Values(file::SHADING)],
    model,
    extras: &[Extra::Check(rules::check_views), Extra::Numbers(2, 12)],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let shaded = rules::shading(puzzle, model);
    rules::sight_clues(puzzle, model, &shaded);
    rules::connected_without_holes(model, &shaded);
    rules::some_shaded(model, &shaded);
}
