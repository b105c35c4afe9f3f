use crate::Model;
use crate::puzzle::file::{self, Section};
use crate::puzzle::link::{self, Part};
use crate::puzzle::{Kind, Puzzle, rules};

pub const KIND: Kind = Kind {
    title: "Kurodoko",
    names: &["kurodoko", "kuromasu"],
    rules: "Shade some cells, no two of which share a side, and keep the white ones connected. A number is white, \
            and counts the white cells that it sees along its row and column, itself included.",
    link: &[Part::Cells(link::NUMBER), Part::Check(rules::check_views)],
    file: &[Section::Clues(file::NUMBER), Section::Values(file::SHADING)],
    model,
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let shaded = rules::shading(puzzle, model);
    rules::sight_clues(puzzle, model, &shaded);
    rules::apart_and_connected(model, &shaded);
    rules::some_shaded(model, &shaded);
}
