use crate::puzzle::file::{self, Section};
use crate::puzzle::link::{self, Part};
use crate::puzzle::{Cell, Extra, Kind, Puzzle, name, rules};
use crate::{Direction, Grid, Mark, Model, Rule, all, any, connected, exactly_one};

pub const KIND: Kind = Kind {
    title: "Nurimisaki",
    names: &["nurimisaki"],
    rules: "Shade some cells, so that the white ones are connected, and no 2×2 block is of one colour. The circles \
            are just the capes: the white cells with one white neighbour. A number counts the white cells in a \
            straight line from its cape, itself included.",
    link: &[Part::Cells(link::NUMBER)],
    file: &[Section::Clues(file::NUMBER), Section::Values(file::SHADING)],
    model,
    extras: &[Extra::Check(rules::check_views), Extra::Unnumbered, Extra::Numbers(2, 6)],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let shaded = rules::shading(puzzle, model);
    for cell in puzzle.cells() {
        let exits = || shaded.neighbours(cell).map(|other| (other, !shaded[other]));
        if let Some(clue) = puzzle.clues.get(&cell) {
            rules::white_clue(model, &shaded, cell);
            let is_cape = exactly_one(exits().map(|exit| exit.1));
            let view = clue.number().map(|count| line_of(&shaded, cell, count.max(1) as usize));
            model.rule(format!("the cape at {}", name(cell)), is_cape & all(view));
            model.mark(
                Mark::white_dot([cell])
                    .text(clue.number().map_or(String::new(), |own| own.to_string())),
            );
        } else {
            let has_another = |way| any(exits().filter(|exit| exit.0 != way).map(|exit| exit.1));
            let leads_on = exits().map(|(way, _)| shaded[cell] | shaded[way] | has_another(way));
            model.rule(format!("{} is no cape", name(cell)), all(leads_on));
        }
    }
    rules::no_block(model, &shaded, true, "shaded block");
    rules::no_block(model, &shaded, false, "white block");
    model.rule("the white cells are connected", connected(&shaded, false));
    rules::some_shaded(model, &shaded);
}

/// Whichever way leads out of the `cape`, the white line has `count` cells.
fn line_of(shaded: &Grid<bool>, cape: Cell, count: usize) -> Rule {
    all(Direction::ALL.into_iter().filter_map(|way| {
        let line = shaded.region(shaded.ray(cape, way).take(count));
        let fits = line.split_at_checked(count - 1).map(|(white, end)| !any(white) & all(end));
        Some(*line.first()? | any(fits))
    }))
}
