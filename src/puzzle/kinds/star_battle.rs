use crate::puzzle::file::{self, Section};
use crate::puzzle::link::Part;
use crate::puzzle::rules::{self, Rooms};
use crate::puzzle::{Extra, Kind, Puzzle};
use crate::{Model, View, sum};

pub const KIND: Kind = Kind {
    title: "Star Battle",
    names: &["starbattle"],
    rules: "Put the given number of stars in each row, each column and each room. No two stars touch, even at a corner.",
    link: &[Part::Count, Part::Borders],
    file: &[Section::Count, Section::Rooms, Section::Values(file::SHADING)],
    model,
    extras: &[Extra::RoomPerRow],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let (star, count) = (model.bool_grid(puzzle.height, puzzle.width), puzzle.count.unwrap_or(1));
    model.words(&star, [(true, "a star"), (false, "empty")]);
    model.show(View::symbols(&star, [(1, "★")]));
    for line in star.lines() {
        model.rule(format!("the stars of {}", line.name()), sum(&line).eq(count));
    }
    let rooms = Rooms::shown(puzzle, model);
    for room in rooms.iter() {
        model
            .rule(format!("the stars of {}", room.name()), sum(star.region(&room.cells)).eq(count));
    }
    for block in star.windows(puzzle.height.min(2), puzzle.width.min(2)) {
        model.rule(format!("no stars touch in the block at {}", block.name()), sum(&block).le(1));
    }

    // The rest follows from those rules.
    for room in rooms.iter() {
        model.rule(
            format!("the blocks of {}", room.name()),
            rules::enough_blocks(&star, &room.cells, count),
        );
    }
    for (axis, lines) in
        [Vec::from_iter(star.rows()), Vec::from_iter(star.cols())].iter().enumerate()
    {
        for (before, pair) in (1..).zip(lines.windows(2)) {
            let (first, second) = (pair[0].name(), pair[1].name());
            let band = [pair[0].positions(), pair[1].positions()].concat();
            model.rule(
                format!("the blocks of {first} and {second}"),
                rules::enough_blocks(&star, &band, 2 * count),
            );
            let leftovers = rules::leftovers(&star, &rooms, count, before, |(row, col)| {
                [row, col][axis] < before
            });
            model.rule(format!("the rooms that cross from {first} to {second}"), leftovers);
        }
    }
}
