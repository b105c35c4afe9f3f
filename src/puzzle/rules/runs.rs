//! The runs of cells between walls.

use crate::Direction;
use crate::puzzle::{Cell, Puzzle};

/// The longest straight runs of cells that have no wall in them, going `Right` or `Down`, in reading order.
pub fn runs(puzzle: &Puzzle, way: Direction, is_wall: impl Fn(Cell) -> bool) -> Vec<Vec<Cell>> {
    let starts_one = |&cell: &Cell| {
        !is_wall(cell) && way.opposite().ray(cell, puzzle.size()).next().is_none_or(&is_wall)
    };
    let run = |first| {
        let cells = [first].into_iter().chain(way.ray(first, puzzle.size()));
        cells.take_while(|&cell| !is_wall(cell)).collect()
    };
    puzzle.cells().filter(starts_one).map(run).collect()
}
