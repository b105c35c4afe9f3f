use crate::puzzle::file::{self, Section};
use crate::puzzle::link::Part;
use crate::puzzle::rules::Rooms;
use crate::puzzle::{Kind, Puzzle};
use crate::{Model, View, sum};

pub const KIND: Kind = Kind {
    title: "Star Battle",
    names: &["starbattle"],
    rules: "Put the given number of stars in each row, each column and each room. No two stars touch, even at a corner.",
    link: &[Part::Count, Part::Borders],
    file: &[Section::Count, Section::Rooms, Section::Values(file::SHADING)],
    model,
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let (star, count) = (model.bool_grid(puzzle.height, puzzle.width), puzzle.count.unwrap_or(1));
    model.words(&star, [(true, "a star"), (false, "empty")]);
    model.show(View::symbols(&star, [(1, "★")]));
    for line in star.lines() {
        model.rule(format!("the stars of {}", line.name()), sum(&line).eq(count));
    }
    for room in Rooms::shown(puzzle, model).iter() {
        model
            .rule(format!("the stars of {}", room.name()), sum(star.region(&room.cells)).eq(count));
    }
    for block in star.windows(puzzle.height.min(2), puzzle.width.min(2)) {
        model.rule(format!("no stars touch in the block at {}", block.name()), sum(&block).le(1));
    }
}
