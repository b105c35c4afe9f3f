use crate::puzzle::file::{self, Section, Word};
use crate::puzzle::link::{self, Part, Token};
use crate::puzzle::rules::{self, Inside};
use crate::puzzle::{Clue, Extra, Kind, Puzzle, Symbol, name};
use crate::{Mark, Model, sum};

pub const KIND: Kind = Kind {
    title: "Castle Wall",
    names: &["castle"],
    rules: "Draw one loop through the centres of cells without clues. White clues are inside it, black ones outside, \
        and grey ones on either side. A number is the total length of the loop's straight stretches that lie along \
        its arrow.",
    link: &[Part::Cells(TOKEN)],
    file: &[Section::Clues(WORD), Section::Lines],
    model,
    extras: &[Extra::Check(rules::numbers_have_arrows)],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let line = rules::loop_through_cells(puzzle, model);
    let inside = Inside::of_links(puzzle, model, &line);
    for (&cell, clue) in &puzzle.clues {
        let (colour, side, mark) = match clue.symbol {
            Some(Symbol::White) => ("white", inside.has(cell), Mark::region([cell])),
            Some(Symbol::Black) => ("black", !inside.has(cell), Mark::block([cell])),
            _ => ("grey", true.into(), Mark::area([cell])),
        };
        model.rule(format!("the {colour} clue at {}", name(cell)), side & !line.has(cell));
        model.mark(mark);
        if let Some(way) = clue.arrow {
            let ray = Vec::from_iter(way.ray(cell, puzzle.size()));
            let length = sum(ray.windows(2).map(|pair| line.between(pair[0], pair[1])));
            rules::clue(model, cell, clue, |number| length.eq(number));
        }
    }
}

const COLOURS: [Symbol; 3] = [Symbol::Grey, Symbol::White, Symbol::Black];

fn coloured(colour: i64, clue: Clue) -> Option<Clue> {
    let symbol = Some(*COLOURS.get(colour as usize)?);
    (!clue.numbers.is_empty()).then_some(Clue { symbol, ..clue })
}

fn colour(clue: &Clue) -> usize {
    COLOURS.iter().position(|&own| clue.symbol == Some(own)).unwrap_or(0)
}

const TOKEN: Token = Token {
    skip: 'a',
    read: |text| {
        Some((coloured(link::digits(text, 1, 3)?, (link::ARROW_NUMBER.read)(text)?.0)?, 0))
    },
    write: |clue| Some(format!("{}{}", colour(clue), (link::ARROW_NUMBER.write)(clue)?)),
};

/// A player who ticks a clue off adds 4 to its colour.
const WORD: Word = Word {
    read: |word| {
        let (clue, colour) = word.rsplit_once(',')?;
        coloured(file::number(colour).filter(|&own| own < 8)? % 4, (file::ARROW_NUMBER.read)(clue)?)
    },
    write: |clue| format!("{},{}", (file::ARROW_NUMBER.write)(clue), colour(clue)),
};
