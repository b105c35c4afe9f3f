use crate::puzzle::file::{self, Section};
use crate::puzzle::link::{self, Part};
use crate::puzzle::rules::{clue_name, refuse_clues};
use crate::puzzle::{Cell, Extra, Kind, Puzzle, name};
use crate::{Direction, Mark, Model, View, all, any};

pub const KIND: Kind = Kind {
    title: "Hotaru Beam",
    names: &["firefly", "hotaru"],
    rules: "From each firefly, draw a beam that starts at its dot and runs through the centres of cells to a \
        firefly, but not to the side with the dot. Beams neither branch nor cross, and join all the fireflies \
        into one network. A number says how often its firefly's beam turns.",
    link: &[Part::Cells(link::ARROW_NUMBER)],
    file: &[Section::Clues(file::ARROW_NUMBER), Section::Lines],
    model,
    extras: &[Extra::Check(|puzzle| {
        refuse_clues(puzzle, |clue| clue.arrow.is_none(), "has no arrow")
    })],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let (height, width) = puzzle.size();
    let line = model.links(height, width);
    model.show(&line);
    let exit = model.named("exit").grid(height, width, 0..=4);
    model.words(&exit, (0..).zip(["none", "up", "down", "left", "right"]));
    // Along a beam without a number nothing is counted, and no turns are left.
    let most = puzzle.numbers().map(|(_, turns)| turns).max().unwrap_or(0);
    let left = model.named("turns left").grid(height, width, 0..=most);
    let is_counted = model.named("counted").bool_grid(height, width);
    model.show_layer("Exits", View::symbols(&exit, (0..).zip(["", "↑", "↓", "←", "→"])));
    model.show_layer("Turns left", &left);
    let goes = |cell: Cell, way| exit[cell].eq(link::number_of(Some(way)));

    let has_firefly = !puzzle.clues.is_empty();
    model.rule("the beams make one network", line.connected() & has_firefly);
    for cell in puzzle.cells() {
        if let Some(clue) = puzzle.clues.get(&cell) {
            let turns = left[cell].eq(clue.number().unwrap_or(0));
            let starts = exit[cell].eq(link::number_of(clue.arrow));
            model.rule(
                clue_name(cell, clue),
                starts & turns & is_counted[cell].iff(clue.number().is_some()),
            );
            let firefly = clue.number().into_iter().fold(Mark::white_dot([cell]), Mark::text);
            model.mark(clue.arrow.into_iter().fold(firefly, Mark::facing));
        } else {
            let passes =
                line.degree(cell).eq(line.has(cell) * 2) & line.has(cell).iff(exit[cell].ne(0));
            let is_idle = !is_counted[cell];
            let counts = is_idle.implies(left[cell].eq(0)) & (line.has(cell) | is_idle);
            model.rule(format!("a beam neither forks nor ends at {}", name(cell)), passes & counts);
        }
        let leaves = Direction::ALL.map(|way| {
            let Some(next) = exit.ray(cell, way).next() else { return !goes(cell, way) };
            let (forth, back) = (goes(cell, way), goes(next, way.opposite()));
            let onward = if puzzle.clues.contains_key(&next) {
                forth.implies(left[cell].eq(0))
            } else {
                let (straight, counted) = (goes(next, way), is_counted[cell]);
                all([
                    forth.implies(counted.iff(is_counted[next])),
                    (&forth & &straight).implies(left[cell].eq(left[next])),
                    (&forth & !straight & counted).implies(left[cell].eq(left[next] + 1)),
                ])
            };
            let is_drawn = line.between(cell, next);
            all([
                forth.implies(is_drawn & !&back).because("a beam runs one way"),
                any([!is_drawn, forth, back]).because("each line is part of a beam"),
                onward.because("it must turn as often as its number says"),
            ])
        });
        model.rule(format!("the beam from {}", name(cell)), all(leaves));
    }
}
