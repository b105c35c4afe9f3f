use crate::puzzle::file::{self, Section};
use crate::puzzle::link::{self, Part};
use crate::puzzle::rules::{self, Rooms};
use crate::puzzle::{Clue, Extra, Kind, Puzzle, name};
use crate::{Model, any};

pub const KIND: Kind = Kind {
    title: "Heyawake",
    names: &["heyawake", "heyawacky"],
    rules: "Shade some cells, no two of which share a side, and keep the white ones connected. A number counts the \
            shaded cells of its room. No straight line of white cells crosses two thick lines.",
    link: &[Part::Borders, Part::Rooms(link::NUMBER)],
    file: &[
        Section::Before(1, &Section::Rooms),
        Section::Since(1, &Section::Borders),
        Section::RoomClues(file::NUMBER),
        Section::Values(file::SHADING),
    ],
    model,
    extras: &[Extra::Rectangles, Extra::Numbers(0, 5)],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let shaded = rules::shading(puzzle, model);
    for room in Rooms::shown(puzzle, model).iter() {
        room.clue_counts(model, |cell| shaded[cell]);
        let count = room.clue.as_ref().and_then(Clue::number);
        if let Some(rule) =
            count.and_then(|count| rules::enough_corners(&shaded, &room.cells, count))
        {
            model.rule(format!("the shaded cells of {} must spread out", room.name()), rule);
        }
    }
    for line in shaded.lines() {
        let cells = line.positions();
        let borders = Vec::from_iter(
            (1..cells.len()).filter(|&at| puzzle.has_border(cells[at - 1], cells[at])),
        );
        for pair in borders.windows(2) {
            let (first, last) = (pair[0] - 1, pair[1]);
            let rule =
                format!("no white line from {} to {}", name(cells[first]), name(cells[last]));
            model.rule(rule, any(&line[first..=last]));
        }
    }
    rules::apart_and_connected(model, &shaded);
    rules::some_shaded(model, &shaded);
}
