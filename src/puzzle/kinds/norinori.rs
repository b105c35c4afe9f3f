use crate::puzzle::file::{self, Section};
use crate::puzzle::link::Part;
use crate::puzzle::rules::{self, Rooms};
use crate::puzzle::{Kind, Puzzle, name};
use crate::{Model, sum};

pub const KIND: Kind = Kind {
    title: "Norinori",
    names: &["norinori"],
    rules: "Shade two cells in each room. Each shaded cell shares a side with just one other, in any room.",
    link: &[Part::Borders],
    file: &[
        Section::Before(1, &Section::Rooms),
        Section::Since(1, &Section::Borders),
        Section::Values(file::SHADING),
    ],
    model,
    extras: &[],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let shaded = rules::shading(puzzle, model);
    for room in Rooms::shown(puzzle, model).iter() {
        model.rule(
            format!("two shaded cells in {}", room.name()),
            sum(shaded.region(&room.cells)).eq(2),
        );
    }
    for cell in puzzle.cells() {
        let partners = sum(shaded.neighbours(cell).map(|other| shaded[other]));
        model.rule(
            format!("{} is white or half a domino", name(cell)),
            shaded[cell].implies(partners.eq(1)),
        );
    }
}
