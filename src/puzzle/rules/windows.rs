//! Small windows on a board, which may overhang its edge. A place beyond the edge is `None`.

use crate::Grid;
use crate::puzzle::Cell;

/// The eight places round `cell`, clockwise from the top left.
pub fn ring<T>(grid: &Grid<T>, cell: Cell) -> [Option<Cell>; 8] {
    [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]
        .map(|step| grid.step(cell, step))
}

/// Each corner of any cell, with the four places round it, clockwise from the top left. A corner goes by the place
/// below and to the right of it.
pub fn corners<T>(grid: &Grid<T>) -> impl Iterator<Item = (Cell, [Option<Cell>; 4])> {
    let corners = (0..=grid.height()).flat_map(|row| (0..=grid.width()).map(move |col| (row, col)));
    corners.map(|corner| {
        (corner, [(-1, -1), (-1, 0), (0, 0), (0, -1)].map(|step| grid.step(corner, step)))
    })
}
