//! The kinds whose lines join clues.

use backtrail::puzzle::{Cell, Clue, KINDS, Kind, Puzzle, Shortcut};
use backtrail::{Direction, Filling, Model, NotUnique, Solution};
use fastrand::Rng;

use super::{Lines, agrees, arrow, drawings, exits, networks, number, scatter, step};
use crate::brute_force::compare;

/// The drawings whose lines fit `at_clue`, or `elsewhere`.
fn fillings(
    puzzle: &Puzzle,
    most: i64,
    at_clue: impl Fn(&Clue, [i64; 4]) -> bool,
    elsewhere: impl Fn([i64; 4]) -> bool,
) -> Vec<Filling> {
    let fit =
        |cell, lines| puzzle.clues.get(&cell).map_or(elsewhere(lines), |own| at_clue(own, lines));
    let all = drawings(puzzle.size(), most, fit).into_iter();
    all.map(|lines| Filling { lines, ..Filling::default() }).collect()
}

fn total(lines: [i64; 4]) -> usize {
    lines.iter().sum::<i64>() as usize
}

/// Follows a line to the next clue, and gives that with the side that it is met on, and the turns on the way.
fn follow(
    puzzle: &Puzzle,
    lines: &Lines,
    mut cell: Cell,
    mut way: Direction,
) -> (Cell, Direction, usize) {
    let mut turns = 0;
    loop {
        cell = step(cell, way).unwrap();
        if puzzle.clues.contains_key(&cell) {
            return (cell, way.opposite(), turns);
        }
        let next = exits(lines, cell).into_iter().find(|&next| next != way.opposite()).unwrap();
        (turns, way) = (turns + usize::from(next != way), next);
    }
}

#[test]
fn firefly() {
    let firefly = |rng: &mut Rng| {
        let clue = if rng.bool() { Clue::of(None) } else { number(rng, 0..=4) };
        arrow(rng, clue)
    };
    compare(
        "firefly",
        150,
        |rng, board| {
            let mut puzzle = scatter(board(3, rng.usize(3..=4)), rng, 5, firefly);
            puzzle.clues.retain(|&cell, clue| step(cell, clue.arrow.unwrap()).is_some());
            puzzle
        },
        |puzzle| {
            let shines = |clue: &Clue, lines: [i64; 4]| lines[clue.arrow.unwrap() as usize] == 1;
            fillings(puzzle, 1, shines, |lines| [0, 2].contains(&total(lines)))
        },
        |puzzle, Filling { lines, .. }| {
            let is_beam = |(&cell, clue): (&Cell, &Clue)| {
                exits(lines, cell).into_iter().all(|way| {
                    let (end, side, turns) = follow(puzzle, lines, cell, way);
                    let starts_here = clue.arrow == Some(way);
                    starts_here != (puzzle.clues[&end].arrow == Some(side))
                        && (!starts_here || agrees(clue, turns))
                })
            };
            !puzzle.clues.is_empty()
                && networks(lines).len() == 1
                && puzzle.clues.iter().all(is_beam)
        },
    );
}

/// Some pairs of clues, which may repeat.
fn pairs(mut puzzle: Puzzle, rng: &mut Rng) -> Puzzle {
    let mut cells = Vec::from_iter(puzzle.cells());
    rng.shuffle(&mut cells);
    for pair in cells.chunks_exact(2).take(rng.usize(1..=3)) {
        let clue = number(rng, 1..=5);
        puzzle.clues.extend(pair.iter().map(|&cell| (cell, clue.clone())));
    }
    puzzle
}

#[test]
fn numberlink() {
    for (kind, degrees) in [("numlin", &[0, 2][..]), ("numlin-filled", &[2])] {
        compare(
            kind,
            80,
            |rng, board| pairs(board(rng.usize(1..=3), rng.usize(3..=4)), rng),
            |puzzle| {
                fillings(
                    puzzle,
                    1,
                    |_, lines| total(lines) == 1,
                    |lines| degrees.contains(&total(lines)),
                )
            },
            |puzzle, filling| {
                networks(&filling.lines).iter().all(|line| {
                    let ends =
                        Vec::from_iter(line.iter().filter_map(|cell| puzzle.clues.get(cell)));
                    matches!(ends[..], [one, other] if one == other)
                })
            },
        );
    }
}

#[test]
fn hashi() {
    let island = |rng: &mut Rng| if rng.u8(..3) > 0 { Clue::of(None) } else { number(rng, 1..=4) };
    compare(
        "hashi",
        60,
        |rng, board| scatter(board(3, 3), rng, 2, island),
        |puzzle| {
            let is_island = |clue: &Clue, lines| total(lines) > 0 && agrees(clue, total(lines));
            let is_water =
                |[up, down, left, right]: [i64; 4]| up == down && left == right && up * left == 0;
            fillings(puzzle, 2, is_island, is_water)
        },
        |_, filling| networks(&filling.lines).len() == 1,
    );
}

#[test]
fn the_shortcut_of_a_numberlink_never_changes_the_outcome() {
    let (rng, mut proofs) = (&mut Rng::with_seed(1), 0);
    for _ in 0..400 {
        let kind = Kind::find(["numlin", "numlin-filled"][rng.usize(..2)], KINDS).unwrap();
        let puzzle = pairs(Puzzle::new(kind, rng.usize(2..=4), rng.usize(2..=4)).unwrap(), rng);
        let (model, Shortcut { model: taut, proof }) = (puzzle.model(), puzzle.shortcut().unwrap());
        let file =
            |model: &Model, own: Solution| puzzle.file(&model.filling(|var| Some(own.get(var))));
        let expected = match taut.search().unique() {
            Ok(only) if only.evaluate(&proof) == Some(1) => Ok(file(&taut, only)),
            Err(NotUnique::None) => Err(NotUnique::None),
            _ => continue,
        };
        proofs += usize::from(expected.is_ok());
        assert_eq!(model.search().unique().map(|only| file(&model, only)), expected, "{puzzle:?}");
    }
    assert!(proofs > 20, "{proofs}");
}
