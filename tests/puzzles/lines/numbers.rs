//! The kinds whose cells are filled with numbers.

use std::collections::{BTreeMap, BTreeSet};

use backtrail::Direction::{self, Down, Left, Right, Up};
use backtrail::Filling;
use backtrail::puzzle::{Cell, Clue, Puzzle};

use super::{agrees, flood, number, scatter};
use crate::brute_force::compare;

type Numbers = BTreeMap<Cell, i64>;

/// Every way to give `cells` numbers up to `most`, such that each `may_follow` those before it.
fn fillings(
    cells: impl Iterator<Item = Cell>,
    most: usize,
    may_follow: impl Fn(&Numbers, Cell, i64) -> bool,
) -> Vec<Filling> {
    let mut all = vec![Filling::default()];
    for cell in cells {
        for before in std::mem::take(&mut all) {
            for number in
                (1..=most as i64).filter(|&number| may_follow(&before.cells, cell, number))
            {
                let cells = before.cells.clone().into_iter().chain([(cell, number)]).collect();
                all.push(Filling { cells, ..Filling::default() });
            }
        }
    }
    all
}

/// The numbers from `cell` on, as far as they go.
fn run(puzzle: &Puzzle, numbers: &Numbers, cell: Cell, way: Direction) -> Vec<i64> {
    way.ray(cell, puzzle.size()).map_while(|at| numbers.get(&at).copied()).collect()
}

fn is_new(puzzle: &Puzzle, numbers: &Numbers, cell: Cell, number: i64) -> bool {
    [Up, Left].into_iter().all(|way| !run(puzzle, numbers, cell, way).contains(&number))
}

fn latin_squares(puzzle: &Puzzle) -> Vec<Filling> {
    fillings(puzzle.cells(), puzzle.height.max(puzzle.width), |numbers, cell, number| {
        is_new(puzzle, numbers, cell, number) && fits_clue(puzzle, cell, number)
    })
}

fn fits_clue(puzzle: &Puzzle, cell: Cell, number: i64) -> bool {
    puzzle.clues.get(&cell).is_none_or(|clue| agrees(clue, number as usize))
}

/// The line from outside the board.
fn line_from(puzzle: &Puzzle, numbers: &Numbers, (side, at): (Direction, usize)) -> Vec<i64> {
    let first = [(0, at), (puzzle.height - 1, at), (at, 0), (at, puzzle.width - 1)][side as usize];
    [vec![numbers[&first]], run(puzzle, numbers, first, side.opposite())].concat()
}

#[test]
fn fillomino() {
    let region =
        |numbers: &Numbers, cell| flood(cell, |at, _, next| numbers.get(&next) == numbers.get(&at));
    compare(
        "fillomino",
        30,
        |rng, board| {
            let mut puzzle = scatter(board(rng.usize(1..=2), 3), rng, 2, |rng| number(rng, 1..=4));
            puzzle
                .borders
                .extend(puzzle.neighbours().concat().into_iter().filter(|_| rng.u8(..9) == 0));
            puzzle
        },
        |puzzle| {
            fillings(puzzle.cells(), puzzle.cells().count(), |numbers, cell, number| {
                let sizes = BTreeSet::from_iter(numbers.values().chain([&number]));
                fits_clue(puzzle, cell, number) && sizes.into_iter().sum::<i64>() <= 6
            })
        },
        |puzzle, Filling { cells, .. }| {
            cells.iter().all(|(&cell, &size)| region(cells, cell).len() as i64 == size)
                && puzzle.borders.iter().all(|(a, b)| cells[a] != cells[b])
        },
    );
}

#[test]
fn sudoku() {
    compare(
        "sudoku",
        30,
        |rng, board| scatter(board(4, 4), rng, 4, |rng| number(rng, 1..=4)),
        latin_squares,
        |_, filling| {
            let in_boxes =
                filling.cells.iter().map(|(cell, digit)| (cell.0 / 2, cell.1 / 2, digit));
            BTreeSet::from_iter(in_boxes).len() == 16
        },
    );
}

#[test]
fn kakuro() {
    compare(
        "kakuro",
        30,
        |rng, board| {
            let (mut puzzle, mut cells) = (board(2, 3), Vec::from_iter(board(2, 3).cells()));
            rng.shuffle(&mut cells);
            let mut sum = || Some(rng.i64(2..=12)).filter(|_| rng.u8(..4) > 0);
            for &cell in &cells[3..] {
                puzzle.clues.insert(cell, Clue { numbers: vec![sum(), sum()], ..Clue::default() });
            }
            for &(row, col) in &cells[..3] {
                let sides = [(row == 0).then_some((Up, col)), (col == 0).then_some((Left, row))];
                let clue = |side| Some((side, Clue::of(sum()?)));
                puzzle.outside.extend(sides.into_iter().flatten().filter_map(clue));
            }
            puzzle
        },
        |puzzle| {
            let white = puzzle.cells().filter(|cell| !puzzle.clues.contains_key(cell));
            fillings(white, 9, |numbers, cell, digit| is_new(puzzle, numbers, cell, digit))
        },
        |puzzle, Filling { cells, .. }| {
            let adds_up = |run: Vec<i64>, total: Option<i64>| {
                run.is_empty() || total.is_none_or(|total| total == run.iter().sum::<i64>())
            };
            puzzle
                .outside
                .iter()
                .all(|(&side, own)| adds_up(line_from(puzzle, cells, side), own.number()))
                && puzzle.clues.iter().all(|(&cell, block)| {
                    adds_up(run(puzzle, cells, cell, Right), block.numbers[0])
                        && adds_up(run(puzzle, cells, cell, Down), block.numbers[1])
                })
        },
    );
}

#[test]
fn skyscrapers() {
    compare(
        "skyscrapers",
        30,
        |rng, board| {
            let mut puzzle = scatter(board(rng.usize(2..=4), 4), rng, 9, |rng| number(rng, 1..=4));
            for side in Direction::ALL {
                puzzle.outside.insert((side, rng.usize(..puzzle.height)), number(rng, 1..=3));
            }
            puzzle
        },
        latin_squares,
        |puzzle, filling| {
            puzzle.outside.iter().all(|(&side, clue)| {
                let line = line_from(puzzle, &filling.cells, side);
                let is_seen = |&at: &usize| line[..at].iter().all(|&before| before < line[at]);
                agrees(clue, (0..line.len()).filter(is_seen).count())
            })
        },
    );
}
