//! The kinds with rooms.

use backtrail::Filling;
use backtrail::puzzle::{Cell, Puzzle, Symbol};
use fastrand::Rng;

use super::board::{Board, SIDES, borders, compare_shadings, groups, number, rooms, touch};
use crate::brute_force::{assignments, compare};

const SIZES: &[Cell] = &[(1, 2), (1, 5), (4, 1), (2, 2), (2, 4), (3, 3), (3, 3), (3, 4)];

#[test]
fn heyawake() {
    let draw = |rng: &mut Rng, puzzle: &mut Puzzle| {
        borders(rng, puzzle, 0.5);
        for room in puzzle.rooms() {
            puzzle.clues.extend((rng.u8(..3) == 0).then(|| (room[0], number(2)(rng))));
        }
    };
    let crossed = |board: Board, cell, by| {
        let line = Vec::from_iter(
            [cell].into_iter().chain(board.ray(cell, by)).take_while(|&own| board.at(own) == 0),
        );
        line.windows(2).filter(|pair| board.puzzle.has_border(pair[0], pair[1])).count()
    };
    compare_shadings("heyawake", SIZES, draw, |board| {
        let has_its_count = |room: Vec<Cell>| {
            board
                .puzzle
                .numbers()
                .all(|(cell, count)| cell != room[0] || board.count(room.clone(), 1) == count)
        };
        board.is_scattered()
            && board.with(0).all(|cell| SIDES.iter().all(|&by| crossed(board, cell, by) < 2))
            && board.puzzle.rooms().into_iter().all(has_its_count)
    });
}

/// Every way to shade `count` cells in each of `parts`, which make up the board.
fn with_each(parts: Vec<Vec<Cell>>, count: i64) -> Vec<Filling> {
    parts.iter().fold(vec![Filling::default()], |so_far, part| {
        let ways =
            assignments(part, &[0, 1]).into_iter().filter(|way| way.values().sum::<i64>() == count);
        let extended = ways.flat_map(|way| {
            so_far.iter().cloned().map(move |mut filling| {
                filling.cells.extend(&way);
                filling
            })
        });
        extended.collect()
    })
}

#[test]
fn lits() {
    let draw = |rng: &mut Rng, blank: &dyn Fn(usize, usize) -> Puzzle| {
        let (height, width, count) =
            [(1, 4, 1), (3, 3, 1), (3, 4, 2), (4, 4, 2), (3, 5, 2), (4, 4, 3)][rng.usize(..6)];
        let mut puzzle = blank(height, width);
        rooms(rng, &mut puzzle, count);
        let stray = rng.choice(puzzle.neighbours().concat()).filter(|_| rng.bool());
        puzzle.borders.extend(stray);
        puzzle
    };
    // The distances between its cells tell a tetromino, however it lies.
    let shape = |piece: &[Cell]| {
        let distances = piece.iter().flat_map(|a| {
            piece.iter().map(|b| a.0.abs_diff(b.0).pow(2) + a.1.abs_diff(b.1).pow(2))
        });
        distances.sum::<usize>()
    };
    compare(
        "lits",
        40,
        draw,
        |puzzle| with_each(puzzle.rooms(), 4),
        |puzzle, filling| {
            let board = Board { puzzle, filling };
            let pieces = groups(board.with(1), |a, b| touch(a, b) && !puzzle.has_border(a, b));
            let meet = |a: &[Cell], b: &[Cell]| {
                a != b && a.iter().any(|&a| b.iter().any(|&b| touch(a, b)))
            };
            pieces.len() == puzzle.rooms().len()
                && !board.has_block(1)
                && board.is_connected(1)
                && !pieces.iter().any(|a| pieces.iter().any(|b| meet(a, b) && shape(a) == shape(b)))
        },
    );
}

#[test]
fn norinori() {
    let draw = |rng: &mut Rng, puzzle: &mut Puzzle| borders(rng, puzzle, 0.35);
    compare_shadings("norinori", SIZES, draw, |board| {
        board.areas(1).iter().all(|area| area.len() == 2)
            && board.puzzle.rooms().into_iter().all(|room| board.count(room, 1) == 2)
    });
}

#[test]
fn nurimaze() {
    let draw = |rng: &mut Rng, puzzle: &mut Puzzle| {
        let (count, marks) = (puzzle.cells().count() - rng.usize(..2), rng.usize(2..=3));
        rooms(rng, puzzle, count);
        let symbols =
            [Symbol::Start, Symbol::Goal, [Symbol::Circle, Symbol::Triangle][rng.usize(..2)]];
        let mut cells = Vec::from_iter(puzzle.cells());
        rng.shuffle(&mut cells);
        puzzle.clues.extend(cells.into_iter().zip(symbols.map(Into::into)).take(marks));
    };
    compare_shadings("nurimaze", SIZES, draw, |board| {
        let marked = |symbol| {
            board
                .puzzle
                .clues
                .iter()
                .filter(move |own| own.1.symbol == Some(symbol))
                .map(|own| *own.0)
        };
        let is_on_the_way = |cell| {
            let has_both = |part: &Vec<Cell>| {
                marked(Symbol::Start).chain(marked(Symbol::Goal)).all(|end| part.contains(&end))
            };
            !groups(board.with(0).filter(|&own| own != cell), touch).iter().any(has_both)
        };
        let passages: i64 = board.with(0).map(|cell| board.count(board.beside(cell), 0)).sum();
        board.count(board.puzzle.clues.keys().copied(), 1) == 0
            && passages / 2 + 1 == board.with(0).count() as i64
            && board.is_connected(0)
            && !board.has_block(1)
            && board
                .puzzle
                .rooms()
                .iter()
                .all(|room| room.iter().all(|&cell| board.at(cell) == board.at(room[0])))
            && marked(Symbol::Circle).all(is_on_the_way)
            && !marked(Symbol::Triangle).any(is_on_the_way)
    });
}

#[test]
fn star_battle() {
    let draw = |rng: &mut Rng, blank: &dyn Fn(usize, usize) -> Puzzle| {
        let (height, width, count) =
            [(1, 1, 1), (1, 3, 2), (4, 5, 1), (4, 4, 1), (4, 4, 1), (5, 5, 1), (3, 3, 0)]
                [rng.usize(..7)];
        let mut puzzle = blank(height, width);
        rooms(rng, &mut puzzle, height);
        puzzle.count = Some(count);
        puzzle
    };
    let by_rows = |puzzle: &Puzzle| {
        with_each(groups(puzzle.cells(), |a, b| a.0 == b.0), puzzle.count.unwrap())
    };
    compare("starbattle", 60, draw, by_rows, |puzzle, filling| {
        let board = Board { puzzle, filling };
        let are_near = |a: Cell, b: Cell| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) == 1;
        !board.with(1).any(|a| board.with(1).any(|b| are_near(a, b)))
            && [groups(puzzle.cells(), |a, b| a.1 == b.1), puzzle.rooms()]
                .concat()
                .into_iter()
                .all(|part| Some(board.count(part, 1)) == puzzle.count)
    });
}
