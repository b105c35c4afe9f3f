use crate::puzzle::file::{self, Section, Values};
use crate::puzzle::link::{self, Part};
use crate::puzzle::rules::{self, Rooms};
use crate::puzzle::{Extra, Kind, Puzzle, name};
use crate::{Model, any, sum};

pub const KIND: Kind = Kind {
    title: "Country Road",
    names: &["country"],
    rules: "Draw one loop through the centres of cells that visits each room exactly once. A number says how many \
        cells of its room the loop passes. Of two cells with a thick line between them, it passes at least one.",
    link: &[Part::Borders, Part::Rooms(link::NUMBER)],
    file: &[
        // A line for flags, which is blank.
        Section::Own(|_, _, _| Ok(()), |_, _| "\n".to_owned()),
        Section::Before(2, &Section::Rooms),
        Section::Since(2, &Section::Borders),
        Section::RoomClues(file::NUMBER),
        Section::Lines,
        Section::Values(Values::Marks(&[])),
    ],
    model,
    extras: &[Extra::Check(rules::no_zeros)],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let line = rules::loop_through_cells(puzzle, model);
    let rooms = Rooms::shown(puzzle, model);
    let mut gates = vec![Vec::new(); rooms.iter().len()];
    for &(a, b) in &puzzle.borders {
        let rule = any([a, b].map(|cell| line.has(cell)));
        model.rule(format!("the border between {} and {}", name(a), name(b)), rule);
        [a, b].into_iter().for_each(|cell| gates[rooms[cell].number].push(line.between(a, b)));
    }
    for (room, gates) in rooms.iter().zip(gates) {
        let once = if rooms.iter().len() > 1 { sum(gates).eq(2) } else { sum(gates).le(2) };
        let is_visited = any(room.cells.iter().map(|&cell| line.has(cell)));
        model.rule(format!("one visit to {}", room.name()), once & is_visited);
        room.clue_counts(model, |cell| line.has(cell));
    }
}
