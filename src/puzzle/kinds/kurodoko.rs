use crate::Model;
use crate::puzzle::file::{self, Section};
use crate::puzzle::link::{self, Part};
use crate::puzzle::{Extra, Kind, Puzzle, rules};

pub const KIND: Kind = Kind {
    title: "Kurodoko",
    names: &["kurodoko", "kuromasu"],
    rules: "Shade some cells, no two of which share a side, and keep the white ones connected. A number is white, \
            and counts the white cells that it sees along its row and column, itself included.",
    link: &[Part::Cells(link::NUMBER)],
    file: &[Section::Clues(file::NUMBER), Section::Values(file::SHADING)],
    model,
    extras: &[Extra::Check(rules::check_views), Extra::Numbers(2, 12)],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let shaded = rules::shading(puzzle, model);
    rules::sight_clues(puzzle, model, &shaded);
    rules::apart_and_connected(model, &shaded);
    rules::some_shaded(model, &shaded);
}
