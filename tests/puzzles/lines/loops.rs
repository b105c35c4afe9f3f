//! The kinds with one loop.

use backtrail::Direction::{self, Down, Left, Right, Up};
use backtrail::puzzle::rules::{Inside, loop_along_sides};
use backtrail::puzzle::{Cell, Clue, KINDS, Puzzle, Symbol};
use backtrail::{Filling, Model};

use super::{Lines, agrees, arrow, count, drawings, exits, networks, number, scatter, step};
use crate::brute_force::compare;

/// Each loop, and no loop at all.
fn loops(size: Cell) -> Vec<Lines> {
    let mut all = drawings(size, 1, |_, lines| [0, 2].contains(&lines.iter().sum()));
    all.retain(|lines| networks(lines).len() <= 1);
    all
}

fn through_cells(puzzle: &Puzzle) -> Vec<Filling> {
    let all = loops(puzzle.size()).into_iter().filter(|lines| !lines.is_empty());
    all.map(|lines| Filling { lines, ..Filling::default() }).collect()
}

fn passes(filling: &Filling, cell: Cell) -> bool {
    !exits(&filling.lines, cell).is_empty()
}

#[test]
fn slitherlink() {
    compare(
        "slither",
        40,
        |rng, board| scatter(board(rng.usize(1..=3), 3), rng, 3, |rng| number(rng, 0..=4)),
        |puzzle| {
            let all = loops((puzzle.height + 1, puzzle.width + 1)).into_iter();
            all.map(|sides| Filling { sides, ..Filling::default() }).collect()
        },
        |puzzle, Filling { sides, .. }| {
            let around = |near: Cell| {
                let far = (near.0 + 1, near.1 + 1);
                let all = [(near, Right), (near, Down), (far, Left), (far, Up)];
                all.into_iter().filter(|&(corner, way)| count(sides, corner, way) > 0).count()
            };
            !sides.is_empty() && puzzle.clues.iter().all(|(&cell, clue)| agrees(clue, around(cell)))
        },
    );
}

#[test]
fn masyu() {
    let pearl =
        |rng: &mut fastrand::Rng| Clue::from([Symbol::White, Symbol::Black][rng.usize(..2)]);
    compare(
        "masyu",
        40,
        |rng, board| scatter(board(rng.usize(3..=4), 4), rng, 7, pearl),
        through_cells,
        |puzzle, filling| {
            let is_straight =
                |cell| matches!(exits(&filling.lines, cell)[..], [Up, Down] | [Left, Right]);
            puzzle.clues.iter().all(|(&cell, pearl)| {
                let ways = exits(&filling.lines, cell).into_iter();
                let goes_on = ways.filter_map(|way| step(cell, way)).all(is_straight);
                let is_white = pearl.symbol == Some(Symbol::White);
                passes(filling, cell) && is_straight(cell) == is_white && goes_on != is_white
            })
        },
    );
}

#[test]
fn yajilin() {
    let clue = |rng: &mut fastrand::Rng| match number(rng, 0..=1) {
        _ if rng.u8(..4) == 0 => Clue::default(),
        clue => arrow(rng, clue),
    };
    compare(
        "yajilin",
        80,
        |rng, board| scatter(board(rng.usize(1..=4), rng.usize(2..=4)), rng, 5, clue),
        |puzzle| {
            let shade = |lines: Lines| {
                let is_left =
                    |cell| !puzzle.clues.contains_key(&cell) && exits(&lines, cell).is_empty();
                let cells = puzzle.cells().map(|cell| (cell, is_left(cell).into())).collect();
                Filling { cells, lines, ..Filling::default() }
            };
            loops(puzzle.size()).into_iter().map(shade).collect()
        },
        |puzzle, filling| {
            let is_shaded = |cell: &Cell| filling.cells[cell] == 1;
            let seen =
                |cell, way: Direction| way.ray(cell, puzzle.size()).filter(is_shaded).count();
            !puzzle.neighbours().concat().iter().any(|(a, b)| is_shaded(a) && is_shaded(b))
                && puzzle.clues.iter().all(|(&cell, clue)| {
                    !passes(filling, cell)
                        && clue.arrow.is_none_or(|way| agrees(clue, seen(cell, way)))
                })
        },
    );
}

#[test]
fn country_road() {
    compare(
        "country",
        60,
        |rng, board| {
            let (mut puzzle, rarity) = (board(rng.usize(2..=4), 4), rng.u8(2..6));
            puzzle
                .borders
                .extend(puzzle.neighbours().concat().into_iter().filter(|_| rng.u8(..rarity) == 0));
            for room in puzzle.rooms() {
                if rng.u8(..4) == 0 {
                    puzzle.clues.insert(room[0], number(rng, 1..=room.len() as i64));
                }
            }
            puzzle
        },
        through_cells,
        |puzzle, filling| {
            let crossings = |&cell: &Cell| {
                let ends =
                    exits(&filling.lines, cell).into_iter().filter_map(|way| step(cell, way));
                ends.filter(|&end| puzzle.has_border(cell, end)).count()
            };
            puzzle.borders.iter().all(|&(a, b)| passes(filling, a) || passes(filling, b))
                && puzzle.rooms().iter().all(|room| {
                    let passed = room.iter().filter(|&&cell| passes(filling, cell)).count();
                    let is_counted =
                        puzzle.clues.get(&room[0]).is_none_or(|own| agrees(own, passed));
                    passed > 0 && is_counted && room.iter().map(crossings).sum::<usize>() <= 2
                })
        },
    );
}

#[test]
fn castle_wall() {
    let clue = |rng: &mut fastrand::Rng| {
        let symbol = rng.choice([Symbol::White, Symbol::Black, Symbol::Grey]);
        let clue = Clue { symbol, ..number(rng, 0..=1) };
        arrow(rng, clue)
    };
    compare(
        "castle",
        60,
        |rng, board| scatter(board(rng.usize(3..=4), 4), rng, 8, clue),
        through_cells,
        |puzzle, filling| {
            let lines = |cell, along: Direction, way| {
                along
                    .ray(cell, puzzle.size())
                    .filter(|&at| count(&filling.lines, at, way) > 0)
                    .count()
            };
            puzzle.clues.iter().all(|(&cell, clue)| {
                let is_inside = lines(cell, Left, Up) % 2 == 1;
                !passes(filling, cell)
                    && clue.symbol != Some(if is_inside { Symbol::Black } else { Symbol::White })
                    && clue.arrow.is_none_or(|way| agrees(clue, lines(cell, way, way)))
            })
        },
    );
}

#[test]
fn the_inside_of_a_loop_along_sides_is_what_it_goes_round() {
    let (puzzle, mut model) = (Puzzle::from_link("slither/3/3/o", KINDS).unwrap(), Model::new());
    let line = loop_along_sides(&puzzle, &mut model);
    let inside = Inside::of_edges(&puzzle, &mut model, &line);
    let solutions = Vec::from_iter(model.search().solutions().map(Result::unwrap));
    assert_eq!(solutions.len(), 213);
    for (solution, (row, col)) in
        solutions.iter().flat_map(|own| puzzle.cells().map(move |cell| (own, cell)))
    {
        let crossings = (0..=col).filter(|&col| solution.get(line.vertical()[(row, col)])).count();
        assert_eq!(solution.evaluate(inside.has((row, col))), Some(crossings as i64 % 2));
    }
}
