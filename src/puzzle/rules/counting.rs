//! Counting arguments. Each follows from rules that a model has already, but a search would be slow to see it.

use std::collections::BTreeMap;

use super::Rooms;
use crate::puzzle::Cell;
use crate::{Grid, Rule, Var, all, any, sum};

/// What follows from [`apart_and_connected`](super::apart_and_connected) if `count` of `cells` are shaded, where
/// they are crowded enough for it to help.
///
/// The shaded cells form diagonal chains, and no chain may close a cycle, alone or with the edge. So they share
/// fewer corners than there are cells, and must touch three corners for each cell.
pub fn enough_corners(shaded: &Grid<bool>, cells: &[Cell], count: i64) -> Option<Rule> {
    if count < 4 || shaded.height().min(shaded.width()) < 2 {
        return None;
    }
    let corners = gather(shaded, cells, |(row, col)| {
        [(row, col), (row, col + 1), (row + 1, col), (row + 1, col + 1)]
    });
    // In halves. A cell at the edge is joined to it, which uses up one of its two corners there.
    let worth = |(row, col): Cell| {
        if (row % shaded.height() == 0) == (col % shaded.width() == 0) { 2 } else { 1 }
    };
    let is_inland = cells.iter().all(|&cell| shaded.neighbours(cell).count() == 4);
    let needed = 6 * count + 2 * i64::from(is_inland);
    let spare = corners.keys().copied().map(worth).sum::<i64>() - needed;
    let touched = corners.into_iter().map(|(corner, cells)| any(cells) * worth(corner));
    (4 * spare <= needed).then(|| sum(touched).ge(needed))
}

/// What follows if `count` of `cells` are true, and no 2×2 block has two: however such blocks tile the board, `count`
/// of them are taken. A tiling that leaves most of its blocks free is left out.
pub fn enough_blocks(grid: &Grid<bool>, cells: &[Cell], count: i64) -> Rule {
    let tilings = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, across)| {
        gather(grid, cells, |(row, col)| [((row + down) / 2, (col + across) / 2)])
    });
    let crowded = tilings.iter().filter(|blocks| blocks.len() as i64 <= 2 * count + 1);
    all(crowded.map(|blocks| sum(blocks.values().map(any)).eq(count)))
}

/// What follows if `count` cells are true in each room, and as many in each of some `lines` that make up an area.
///
/// Take the rooms that lie mostly in that area. What they have outside it makes up for what the others have inside.
pub fn leftovers(
    grid: &Grid<bool>,
    rooms: &Rooms,
    count: i64,
    lines: usize,
    is_inside: impl Fn(Cell) -> bool,
) -> Rule {
    let (mut innies, mut outies, mut taken) = (Vec::new(), Vec::new(), 0);
    for room in rooms.iter() {
        let (inside, outside): (Vec<Cell>, Vec<Cell>) =
            room.cells.iter().partition(|&&cell| is_inside(cell));
        if inside.len() > outside.len() {
            outies.extend(outside);
            taken += 1;
        } else {
            innies.extend(inside);
        }
    }
    (sum(grid.region(innies)) - sum(grid.region(outies))).eq(count * (lines as i64 - taken))
}

/// The variables of `cells`, under each of their `keys`.
fn gather<const N: usize>(
    grid: &Grid<bool>,
    cells: &[Cell],
    keys: impl Fn(Cell) -> [Cell; N],
) -> BTreeMap<Cell, Vec<Var<bool>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &cell in cells {
        keys(cell).into_iter().for_each(|key| groups.entry(key).or_default().push(grid[cell]));
    }
    groups
}
