use crate::puzzle::file::{self, Section};
use crate::puzzle::link::{self, Part};
use crate::puzzle::{Kind, Puzzle, name, rules};
use crate::{Mark, Model, all, any, connected, exactly_one};

pub const KIND: Kind = Kind {
    title: "Nurimisaki",
    names: &["nurimisaki"],
    rules: "Shade some cells, so that the white ones are connected, and no 2×2 block is of one colour. The circles \
            are just the capes: the white cells with one white neighbour. A number counts the white cells in a \
            straight line from its cape, itself included.",
    link: &[Part::Cells(link::NUMBER), Part::Check(rules::no_zeros)],
    file: &[Section::Clues(file::NUMBER), Section::Values(file::SHADING)],
    model,
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let shaded = rules::shading(puzzle, model);
    for cell in puzzle.cells() {
        let exits = || shaded.neighbours(cell).map(|other| (other, !shaded[other]));
        if let Some(clue) = puzzle.clues.get(&cell) {
            let is_cape = !shaded[cell] & exactly_one(exits().map(|exit| exit.1));
            let view = clue.number().map(|count| rules::sees(model, &shaded, cell, count));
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
