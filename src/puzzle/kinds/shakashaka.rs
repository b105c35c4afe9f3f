use crate::puzzle::file::{self, Section, Values, Word};
use crate::puzzle::link::{self, Part};
use crate::puzzle::{Cell, Clue, Kind, Puzzle, name, rules};
use crate::{Mark, Model, Rule, View, all, any, sum};

pub const KIND: Kind = Kind {
    title: "Shakashaka",
    names: &["shakashaka"],
    rules: "Shade half of some white cells, as triangles, so that each white area is a rectangle, upright or tilted. \
            A number counts the triangles that share a side with its cell.",
    link: &[Part::Cells(link::SMALL_NUMBER)],
    file: &[
        Section::Clues(WORD),
        Section::Values(Values::Marks(&[
            (2, "2"),
            (3, "3"),
            (4, "4"),
            (5, "5"),
            (EMPTY, "."),
            (EMPTY, "+"),
        ])),
    ],
    model,
};

const EMPTY: i64 = 0;

/// Clockwise, from the one in a cell's top left corner.
const TRIANGLES: [(i64, &str); 4] = [(5, "◤"), (4, "◥"), (3, "◢"), (2, "◣")];

fn model(puzzle: &Puzzle, model: &mut Model) {
    let half = model.grid(puzzle.height, puzzle.width, [EMPTY, 2, 3, 4, 5]);
    model.words(&half, TRIANGLES.into_iter().chain([(EMPTY, "empty")]));
    model.show(View::symbols(&half, TRIANGLES.into_iter().chain([(EMPTY, " ")])));
    for (&cell, clue) in &puzzle.clues {
        model.rule(format!("{} is black", name(cell)), half[cell].eq(EMPTY));
        model.mark(Mark::block([cell]));
        if clue.number().is_some() {
            let triangles = sum(half.neighbours(cell).map(|other| half[other].ne(EMPTY)));
            rules::clue(model, cell, clue, |count| triangles.eq(count));
        }
    }
    // An area is a rectangle if all its angles are right or straight ones.
    for (corner, places) in rules::corners(&half) {
        let open = places.map(|place| place.filter(|cell: &Cell| !puzzle.clues.contains_key(cell)));
        let is = |at: usize, value| open[at % 4].map_or(false.into(), |cell| half[cell].eq(value));
        // With no turn, the triangle is the one that is farthest from the corner.
        let has = |at: usize, turn: usize| is(at, TRIANGLES[(at + turn) % 4].0);
        let mut angles: Vec<Rule> = Vec::new();
        for at in 0..4 {
            for (turn, back) in [(1, 3), (3, 1)] {
                // A slanted side ends here, with its white towards the place `next`.
                let (slant, next) = (has(at, back), at + turn);
                angles.push(slant.implies(has(next, turn) | is(next, EMPTY)));
                angles.push(slant.implies(has(next, turn) | has(next + turn, turn)));
            }
            let is_white = |at| is(at, EMPTY) | has(at, 0);
            angles.push(all([1, 2, 3].map(|step| is_white(at + step))).implies(is_white(at)));
        }
        model.rule(format!("the angles at the top left of {}", name(corner)), all(angles));
    }
    model.rule("there is a triangle", any(half.cells().iter().map(|cell| cell.ne(EMPTY))));
}

/// A 5 is a black cell without a number.
const WORD: Word = Word {
    read: |word| Some(Clue::of(Some(file::number(word)?).filter(|&number| number != 5))),
    write: |clue| clue.number().unwrap_or(5).to_string(),
};
