use crate::Direction::{Down, Left, Right, Up};
use crate::puzzle::file::{self, Section};
use crate::puzzle::link::Part;
use crate::puzzle::rules;
use crate::puzzle::{Kind, Puzzle, Symbol, name};
use crate::{Mark, Model, all};

pub const KIND: Kind = Kind {
    title: "Masyu",
    names: &["mashu", "masyu", "pearl"],
    rules: "Draw one loop through the centres of cells that passes every pearl. It goes straight through a white \
        pearl, and turns in at least one of the two cells next to it. It turns in a black pearl, and goes straight \
        through both cells next to it.",
    link: &[Part::Symbols(&[Symbol::White, Symbol::Black])],
    file: &[Section::Clues(file::CIRCLE), Section::Lines],
    model,
    extras: &[],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let line = rules::loop_through_cells(puzzle, model);
    for (&cell, pearl) in &puzzle.clues {
        let (leaves, goes_on) = (|way| line.runs(cell, way, 1), |way| line.runs(cell, way, 2));
        let axes = [(Up, Down), (Left, Right)];
        if pearl.symbol == Some(Symbol::White) {
            let straight = all(axes.map(|(a, b)| leaves(a).iff(leaves(b))));
            let turns = all(axes.map(|(a, b)| !(goes_on(a) & goes_on(b))));
            let rule = (straight & (leaves(Up) ^ leaves(Left)))
                .because("the loop goes straight through it")
                & turns.because("the loop turns next to it");
            model.rule(format!("the white pearl at {}", name(cell)), rule);
            model.mark(Mark::white_dot([cell]));
        } else {
            let turns = all(axes.map(|(a, b)| leaves(a) ^ leaves(b)));
            let straight =
                all([Up, Down, Left, Right].map(|way| leaves(way).implies(goes_on(way))));
            let rule = turns.because("the loop turns in it")
                & straight.because("the loop goes straight next to it");
            model.rule(format!("the black pearl at {}", name(cell)), rule);
            model.mark(Mark::black_dot([cell]));
        }
    }
}
