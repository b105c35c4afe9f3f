use crate::puzzle::file::{self, Section, Values};
use crate::puzzle::link::Part;
use crate::puzzle::{Kind, Puzzle, Symbol, name, rules};
use crate::{Atom, Mark, Model, View};

pub const KIND: Kind = Kind {
    title: "Yin-Yang",
    names: &["yinyang"],
    rules: "Put a white or a black stone in each cell. The stones of each colour are connected, and fill no 2×2 block.",
    link: &[Part::Symbols(&[Symbol::White, Symbol::Black])],
    file: &[Section::Clues(file::CIRCLE), Section::Values(Values::Numbers)],
    model,
    extras: &[],
};

const WHITE: i64 = 1;
const BLACK: i64 = 2;
const COLOURS: [(i64, &str); 2] = [(WHITE, "white"), (BLACK, "black")];

fn model(puzzle: &Puzzle, model: &mut Model) {
    let stone = model.grid(puzzle.height, puzzle.width, WHITE..=BLACK);
    model.words(&stone, COLOURS);
    model.show(View::symbols(&stone, [(WHITE, "○"), (BLACK, "●")]));
    for (&cell, clue) in &puzzle.clues {
        let (colour, mark) = match clue.symbol {
            Some(Symbol::White) => (WHITE, Mark::white_dot([cell])),
            _ => (BLACK, Mark::black_dot([cell])),
        };
        model.given(format!("the stone at {}", name(cell)), [Atom::equal(stone[cell], colour)]);
        model.mark(mark);
    }
    for (colour, word) in COLOURS {
        rules::no_block(model, &stone, colour, &format!("{word} block"));
    }
    rules::both_connected(model, &stone, COLOURS);
}
