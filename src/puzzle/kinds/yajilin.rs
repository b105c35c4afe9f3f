use crate::puzzle::file::{self, Section};
use crate::puzzle::link::{self, Part};
use crate::puzzle::rules;
use crate::puzzle::{Extra, Kind, Puzzle, name};
use crate::{Atom, Mark, Model, sum};

pub const KIND: Kind = Kind {
    title: "Yajilin",
    names: &["yajilin", "yajirin"],
    rules: "Shade some cells, and draw one loop through the centres of all the others. A cell with a clue is neither \
        shaded nor on the loop. Shaded cells do not share a side. A number counts the shaded cells that its arrow \
        points at.",
    link: &[Part::Styles("b"), Part::Cells(link::ARROW_NUMBER)],
    file: &[Section::Clues(file::ARROW_NUMBER), Section::Values(file::SHADING), Section::Lines],
    model,
    extras: &[Extra::Check(rules::numbers_have_arrows), Extra::Numbers(0, 3)],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let shaded = rules::shading(puzzle, model);
    rules::shaded_apart(model, &shaded);
    let is_free = |cell| !puzzle.clues.contains_key(&cell);
    // As on puzz.link, a board whose free cells can all be shaded needs no loop.
    let needs_loop = shaded.adjacent_pairs().any(|(a, b)| is_free(a) && is_free(b));
    let line = needs_loop.then(|| rules::loop_through_cells(puzzle, model));
    let is_on_loop = |cell| line.as_ref().map_or(false.into(), |line| line.has(cell));
    for cell in puzzle.cells() {
        let Some(clue) = puzzle.clues.get(&cell) else {
            let rule = shaded[cell] ^ is_on_loop(cell);
            model.rule(format!("{} is shaded or on the loop", name(cell)), rule);
            continue;
        };
        let links = line
            .iter()
            .flat_map(|line| shaded.neighbours(cell).map(move |next| line.between(cell, next)));
        model.given(
            format!("{} has a clue", name(cell)),
            links.chain([shaded[cell]]).map(|var| Atom::equal(var, false)),
        );
        model.mark(Mark::area([cell]));
        if !clue.numbers.is_empty() {
            let seen = clue.arrow.into_iter().flat_map(|way| shaded.ray(cell, way));
            rules::clue(model, cell, clue, |count| sum(shaded.region(seen)).eq(count));
        }
    }
}
