//! The ways to lay a shape in a room.

use super::Room;
use crate::Shape;
use crate::puzzle::{Cell, Puzzle};

/// The cells that `shape` covers at each place in `room`, as it is turned now, where no thick line cuts it.
pub fn placements(puzzle: &Puzzle, room: &Room, shape: &Shape) -> Vec<Vec<Cell>> {
    let laid_at = |&(top, start): &Cell| {
        let left = start.checked_sub(shape.cells().first()?.1)?;
        let cells = shape.cells().iter().map(|&(row, col)| (top + row, left + col));
        let fits = cells.clone().all(|cell| room.cells.binary_search(&cell).is_ok());
        fits.then(|| Vec::from_iter(cells))
    };
    let is_whole = |cells: &Vec<Cell>| {
        let is_cut = |a: Cell, b: Cell| cells.contains(&b) && puzzle.has_border(a, b);
        !cells.iter().any(|&a| is_cut(a, (a.0, a.1 + 1)) || is_cut(a, (a.0 + 1, a.1)))
    };
    room.cells.iter().filter_map(laid_at).filter(is_whole).collect()
}
