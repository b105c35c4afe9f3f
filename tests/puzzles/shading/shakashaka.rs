//! Shakashaka, checked by cutting each cell into quarters along its diagonals.

use backtrail::Filling;
use backtrail::puzzle::{Cell, Puzzle};

use super::board::{Board, SIDES, groups, number, scatter};
use crate::brute_force::compare;

/// By a cell's value, which of its quarters are white, clockwise from the top.
fn is_white(value: i64, quarter: usize) -> bool {
    value == 0 || [[0, 1], [0, 3], [2, 3], [1, 2]][value as usize - 2].contains(&quarter)
}

/// Every filling in which each triangle faces white cells. Any other has an angle of 45°.
fn fillings(puzzle: &Puzzle) -> Vec<Filling> {
    let is_open = |cell: Cell| !puzzle.clues.contains_key(&cell);
    puzzle.cells().fold(vec![Filling::default()], |so_far, cell| {
        let mut longer = Vec::new();
        for (filling, value) in
            so_far.iter().flat_map(|own| [0, 2, 3, 4, 5].map(|value| (own, value)))
        {
            let faces_white = |side: usize| {
                let other =
                    Board { puzzle, filling }.step(cell, SIDES[side]).filter(|&own| is_open(own));
                other.is_some_and(|own| {
                    filling.cells.get(&own).is_none_or(|&value| is_white(value, side ^ 2))
                })
            };
            if value == 0
                || (is_open(cell) && (0..4).filter(|&side| is_white(value, side)).all(faces_white))
            {
                longer.push(filling.clone());
                longer.last_mut().unwrap().cells.insert(cell, value);
            }
        }
        longer
    })
}

/// It is one if it fills the least upright box round it, or the least tilted one.
fn is_rectangle(area: &[(Cell, usize)]) -> bool {
    // In half cells, so that a quarter's area is 1.
    let points = Vec::from_iter(area.iter().flat_map(|&((row, col), quarter)| {
        let corners = [(0, 0), (0, 2), (2, 2), (2, 0), (0, 0)];
        [(1, 1), corners[quarter], corners[quarter + 1]]
            .map(|(y, x)| (2 * row as i64 + y, 2 * col as i64 + x))
    }));
    let span = |down, across| {
        let along = points.iter().map(|(y, x)| down * y + across * x);
        along.clone().max().unwrap() - along.min().unwrap()
    };
    [span(1, 0) * span(0, 1), span(1, 1) * span(1, -1) / 2].contains(&(area.len() as i64))
}

#[test]
fn shakashaka() {
    let draw = |rng: &mut fastrand::Rng, blank: &dyn Fn(usize, usize) -> Puzzle| {
        let (height, width) = [(1, 3), (2, 2), (2, 4), (3, 2), (3, 3)][rng.usize(..5)];
        let mut puzzle = blank(height, width);
        scatter(rng, &mut puzzle, 2, number(2));
        puzzle
    };
    compare("shakashaka", 60, draw, fillings, |puzzle, filling| {
        let board = Board { puzzle, filling };
        let open = puzzle.cells().filter(|cell| !puzzle.clues.contains_key(cell));
        let white = open
            .flat_map(|cell| (0..4).map(move |quarter| (cell, quarter)))
            .filter(|own| is_white(board.at(own.0), own.1));
        let meet = |(a, one): (Cell, usize), (b, other): (Cell, usize)| {
            if one ^ other == 2 { board.step(a, SIDES[one]) == Some(b) } else { a == b }
        };
        board.clues_are(|cell| board.beside(cell).filter(|&own| board.at(own) > 0).count() as i64)
            && puzzle.cells().any(|cell| board.at(cell) > 0)
            && groups(white, meet).iter().all(|area| is_rectangle(area))
    });
}
