//! The kinds without rooms.

use backtrail::Direction;
use backtrail::puzzle::{Cell, Clue, Puzzle, Symbol};
use fastrand::Rng;

use super::board::{Board, SIDES, compare_shadings, compare_values, groups, number, scatter};

const SIZES: &[Cell] = &[(1, 1), (1, 5), (4, 1), (2, 2), (2, 4), (3, 3), (3, 3), (3, 4)];

/// Up to `count` clues, each up to `most`.
fn numbers(count: usize, most: i64) -> impl Fn(&mut Rng, &mut Puzzle) {
    move |rng, puzzle| scatter(rng, puzzle, count, number(most))
}

/// The same, from 1 on.
fn sizes(count: usize, most: i64) -> impl Fn(&mut Rng, &mut Puzzle) {
    move |rng, puzzle| {
        scatter(rng, puzzle, count, |rng| {
            Clue::of(number(most - 1)(rng).number().map(|own| own + 1))
        })
    }
}

#[test]
fn akari() {
    compare_shadings("akari", SIZES, numbers(3, 2), |board| {
        let is_open = |cell: &Cell| !board.puzzle.clues.contains_key(cell);
        let is_lit = |cell| {
            SIDES.iter().any(|&by| board.count(board.ray(cell, by).take_while(is_open), 1) > 0)
        };
        board.clues_are(|cell| board.count(board.beside(cell), 1))
            && board
                .puzzle
                .cells()
                .filter(is_open)
                .all(|cell| is_lit(cell) == (board.at(cell) == 0))
    });
}

#[test]
fn cave() {
    compare_shadings("cave", SIZES, sizes(2, 6), |board| {
        board.clues_are(|cell| board.seen(cell))
            && board.with(1).count() > 0
            && board.is_connected(0)
            && board
                .areas(1)
                .iter()
                .all(|area| area.iter().any(|&cell| board.beside(cell).count() < 4))
    });
}

#[test]
fn hitori() {
    compare_shadings("hitori", SIZES, numbers(20, 4), |board| {
        let white = || board.puzzle.numbers().filter(|own| board.at(own.0) == 0);
        let clash =
            |(a, x): (Cell, i64), (b, y): (Cell, i64)| x == y && (a.0 == b.0) != (a.1 == b.1);
        board.is_scattered() && !white().any(|a| white().any(|b| clash(a, b)))
    });
}

#[test]
fn kurodoko() {
    compare_shadings("kurodoko", SIZES, sizes(2, 6), |board| {
        board.clues_are(|cell| board.seen(cell)) && board.is_scattered()
    });
}

fn lengths(line: impl Iterator<Item = bool>) -> Vec<Option<i64>> {
    let text = String::from_iter(line.map(|is_shaded| if is_shaded { '#' } else { ' ' }));
    text.split_whitespace().map(|run| Some(run.len() as i64)).collect()
}

#[test]
fn nonogram() {
    let clues_of = |puzzle: &Puzzle, is_shaded: &dyn Fn(Cell) -> bool| {
        let rows = (0..puzzle.height).map(|row| {
            ((Direction::Left, row), lengths((0..puzzle.width).map(|col| is_shaded((row, col)))))
        });
        let cols = (0..puzzle.width).map(|col| {
            ((Direction::Up, col), lengths((0..puzzle.height).map(|row| is_shaded((row, col)))))
        });
        let lines = rows.chain(cols).filter(|line| !line.1.is_empty());
        lines.map(|(line, numbers)| (line, Clue { numbers, ..Clue::default() })).collect()
    };
    let draw = |rng: &mut Rng, puzzle: &mut Puzzle| {
        let picture = rng.u32(..);
        puzzle.outside = clues_of(puzzle, &|(row, col)| picture >> (5 * row + col) & 1 == 1);
        if rng.u8(..4) == 0 {
            puzzle.outside.insert((Direction::Left, 0), Clue::of(rng.i64(1..5)));
        }
    };
    compare_shadings("nonogram", &SIZES[..6], draw, |board| {
        board.puzzle.outside == clues_of(board.puzzle, &|cell| board.at(cell) == 1)
    });
}

#[test]
fn nurikabe() {
    compare_shadings("nurikabe", SIZES, sizes(3, 4), |board| {
        let has_its_clue = |island: &Vec<Cell>| {
            let clues =
                Vec::from_iter(island.iter().filter_map(|cell| board.puzzle.clues.get(cell)));
            matches!(clues[..], [clue] if clue.number().is_none_or(|size| size == island.len() as i64))
        };
        board.count(board.puzzle.clues.keys().copied(), 1) == 0
            && !board.has_block(1)
            && board.is_connected(1)
            && board.areas(0).iter().all(has_its_clue)
    });
}

#[test]
fn nurimisaki() {
    compare_shadings("nurimisaki", SIZES, sizes(3, 3), |board| {
        let is_cape = |cell| board.count(board.beside(cell), 0) == 1;
        board.clues_are(|cell| board.seen(cell))
            && board.with(0).all(|cell| is_cape(cell) == board.puzzle.clues.contains_key(&cell))
            && board.with(1).count() > 0
            && !board.has_block(0)
            && !board.has_block(1)
            && board.is_connected(0)
    });
}

#[test]
fn tapa() {
    let clue = |rng: &mut Rng| {
        let (count, most) = [(1, 8), (1, 3), (2, 3), (2, 2), (3, 2), (4, 1)][rng.usize(..6)];
        let numbers =
            (0..count).map(|_| (rng.u8(..4) > 0).then(|| rng.i64(i64::from(count > 1)..=most)));
        Clue { numbers: numbers.collect(), ..Clue::default() }
    };
    let fits = |board: Board, cell: Cell, clue: &Clue| {
        let ring =
            board.with(1).filter(|own| own.0.abs_diff(cell.0) <= 1 && own.1.abs_diff(cell.1) <= 1);
        let mut runs =
            Vec::from_iter(groups(ring, super::board::touch).iter().map(|run| run.len() as i64));
        runs.resize(runs.len().max(1), 0);
        runs.len() == clue.numbers.len()
            && clue.numbers.iter().flatten().all(|number| {
                runs.iter().position(|run| run == number).map(|at| runs.remove(at)).is_some()
            })
    };
    compare_shadings(
        "tapa",
        SIZES,
        |rng, puzzle| scatter(rng, puzzle, 2, clue),
        |board| {
            board
                .puzzle
                .clues
                .iter()
                .all(|(&cell, clue)| board.at(cell) == 0 && fits(board, cell, clue))
                && !board.has_block(1)
                && board.areas(1).len() == 1
        },
    );
}

#[test]
fn yin_yang() {
    const STONES: [Symbol; 2] = [Symbol::White, Symbol::Black];
    let draw = |rng: &mut Rng, puzzle: &mut Puzzle| {
        scatter(rng, puzzle, 3, |rng| STONES[rng.usize(..2)].into())
    };
    compare_values("yinyang", SIZES, &[1, 2], draw, |board| {
        board
            .puzzle
            .clues
            .iter()
            .all(|(&cell, clue)| clue.symbol == Some(STONES[board.at(cell) as usize - 1]))
            && [1, 2].iter().all(|&colour| !board.has_block(colour) && board.is_connected(colour))
    });
}
