use crate::puzzle::file::{self, Section, Values, Word};
use crate::puzzle::link::{self, Part};
use crate::puzzle::{Clue, Extra, Kind, Puzzle, name, rules};
use crate::{Atom, Mark, Model, Rule, Var, View, all, any, sum};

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
    extras: &[Extra::Unnumbered],
};

const EMPTY: i64 = 0;

/// Clockwise, from the one in a cell's top left corner.
const TRIANGLES: [(i64, &str); 4] = [(5, "◤"), (4, "◥"), (3, "◢"), (2, "◣")];

fn model(puzzle: &Puzzle, model: &mut Model) {
    let half = model.grid(puzzle.height, puzzle.width, [EMPTY, 2, 3, 4, 5]);
    model.words(&half, TRIANGLES.into_iter().chain([(EMPTY, "empty")]));
    model.show(View::symbols(&half, TRIANGLES.into_iter().chain([(EMPTY, " ")])));
    for (&cell, clue) in &puzzle.clues {
        model.given(format!("{} is black", name(cell)), [Atom::equal(half[cell], EMPTY)]);
        model.mark(Mark::block([cell]));
        if clue.number().is_some() {
            let triangles = sum(half.neighbours(cell).map(|other| half[other].ne(EMPTY)));
            rules::clue(model, cell, clue, |count| triangles.eq(count));
        }
    }
    // An area is a rectangle if all its angles are right or straight ones.
    for (corner, places) in rules::corners(&half) {
        let open = places.map(|place| place.filter(|cell| !puzzle.clues.contains_key(cell)));
        model.rule(
            format!("the angles at the top left of {}", name(corner)),
            right_angles(open.map(|place| place.map(|cell| half[cell]))),
        );
    }
    model.rule("there is a triangle", any(half.cells().iter().map(|cell| cell.ne(EMPTY))));
}

/// No white angle is of 45°, 135° or over 180°, amid these four places. `None` is black, or beyond the edge.
fn right_angles(places: [Option<Var>; 4]) -> Rule {
    let is = |at: usize, value| places[at % 4].map(|half| Atom::equal(half, value));
    // With no turn, it is the triangle that lies away from the corner. With two, it covers the corner.
    let has = |at: usize, turn: usize| is(at, TRIANGLES[(at + turn) % 4].0);
    let mut parts = Vec::new();
    for at in 0..4 {
        for turn in [1, 3] {
            // A slanted side that ends here needs another, at a right angle or straight on.
            let (Some(slant), next) = (has(at, 4 - turn), at + turn) else { continue };
            for straight_on in [is(next, EMPTY), has(next + turn, turn)] {
                parts.push(any([Some(!slant), has(next, turn), straight_on].into_iter().flatten()));
            }
        }
        let others = (1..4).flat_map(|step| (1..4).map(move |turn| has(at + step, turn)));
        if let Some(more_black) = others.collect::<Option<Vec<_>>>() {
            parts.push(any(more_black.into_iter().chain(has(at, 2).map(|covers| !covers))));
        }
    }
    all(parts)
}

/// A 5 is a black cell without a number.
const WORD: Word = Word {
    read: |word| Some(Clue::of(Some(file::number(word)?).filter(|&number| number != 5))),
    write: |clue| clue.number().unwrap_or(5).to_string(),
};
