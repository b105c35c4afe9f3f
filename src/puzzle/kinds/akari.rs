use crate::puzzle::file::{self, Section};
use crate::puzzle::link::{self, Part};
use crate::puzzle::{Extra, Kind, Puzzle, name, rules};
use crate::{Atom, Direction, Mark, Model, View, any, sum};

pub const KIND: Kind = Kind {
    title: "Akari",
    names: &["lightup", "akari", "bijutsukan"],
    rules: "Put lights in white cells until all are lit. A light shines along its row and column as far as a black \
            cell, and may not shine on another. A number counts the lights that share a side with its cell.",
    link: &[Part::LinkedAs("akari"), Part::Cells(link::SMALL_NUMBER)],
    file: &[Section::Both(file::NUMBER, file::SHADING)],
    model,
    extras: &[Extra::Unnumbered],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let light = model.bool_grid(puzzle.height, puzzle.width);
    model.words(&light, [(true, "a light"), (false, "empty")]);
    model.show(View::symbols(&light, [(1, "○")]));
    for (&cell, clue) in &puzzle.clues {
        model.given(format!("{} is black", name(cell)), [Atom::equal(light[cell], false)]);
        model.mark(Mark::block([cell]));
        if clue.number().is_some() {
            rules::clue(model, cell, clue, |count| {
                sum(light.region(light.neighbours(cell))).eq(count)
            });
        }
    }
    let is_black = |cell| puzzle.clues.contains_key(&cell);
    for way in [Direction::Right, Direction::Down] {
        for run in rules::runs(puzzle, way, is_black).iter().filter(|run| run.len() > 1) {
            let (first, last) = (name(run[0]), name(run[run.len() - 1]));
            model.rule(
                format!("at most one light from {first} to {last}"),
                sum(light.region(run)).le(1),
            );
        }
    }
    for cell in puzzle.cells().filter(|&cell| !is_black(cell)) {
        let rays =
            Direction::ALL.map(|way| light.ray(cell, way).take_while(|&other| !is_black(other)));
        let sources = rays.into_iter().flatten().chain([cell]);
        model.rule(format!("{} is lit", name(cell)), any(sources.map(|source| light[source])));
    }
}
