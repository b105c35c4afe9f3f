//! Which cells must differ: the full houses, and the smaller groups that variants add.

use super::variants::Marking;
use super::{Cell, Kind, Shape, cell_name};

/// What sort of [`House`] one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HouseKind {
    /// A row.
    Row,
    /// A column.
    Column,
    /// A box, or the region of a jigsaw that stands for one.
    Box,
    /// A long diagonal.
    Diagonal,
    /// A window of a windoku.
    Window,
    /// A disjoint group, or a variant such as a cage with a cell for every digit.
    Extra,
}

/// Cells that have each digit exactly once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct House {
    kind: HouseKind,
    name: String,
    cells: Vec<Cell>,
}

impl House {
    fn new(kind: HouseKind, name: String, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable();
        Self { kind, name, cells }
    }

    /// What sort it is.
    pub fn kind(&self) -> HouseKind {
        self.kind
    }

    /// What a player calls it: `row 4`, `region 2`, `the rising diagonal`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its cells in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

fn rectangle((top, left): Cell, height: usize, width: usize) -> impl Iterator<Item = Cell> {
    (top..top + height).flat_map(move |row| (left..left + width).map(move |col| (row, col)))
}

fn numbered<C: IntoIterator<Item = Cell>>(
    kind: HouseKind,
    word: &str,
    groups: impl IntoIterator<Item = C>,
) -> Vec<House> {
    (1..).zip(groups).map(|(n, cells)| House::new(kind, format!("{word} {n}"), cells)).collect()
}

/// Rows, columns, boxes, and then the houses of each variant in turn.
pub(super) fn houses(shape: Shape, markings: &[Marking]) -> Vec<House> {
    let size = shape.size();
    let rows = (0..size).map(|row| rectangle((row, 0), 1, size));
    let columns = (0..size).map(|col| rectangle((0, col), size, 1));
    let mut houses = numbered(HouseKind::Row, "row", rows);
    houses.extend(numbered(HouseKind::Column, "column", columns));
    if let Some((height, width)) = shape.boxes() {
        let corners = shape.cells().filter(|(row, col)| row % height == 0 && col % width == 0);
        let boxes = corners.map(|corner| rectangle(corner, height, width));
        houses.extend(numbered(HouseKind::Box, "box", boxes));
    }
    // A jigsaw comes first, since other variants build on the boxes.
    let (jigsaw, others): (Vec<_>, _) = markings.iter().partition(|own| own.kind == Kind::Jigsaw);
    for marking in [jigsaw, others].concat() {
        let definition = marking.kind.definition();
        houses.extend((definition.houses)(marking, &houses, size));
        if definition.is_distinct && marking.distinct_cells().len() == size {
            houses.push(House::new(
                HouseKind::Extra,
                marking.to_string(),
                marking.distinct_cells(),
            ));
        }
    }
    houses
}

/// The box or region of `cell`, or its row if there are none.
pub(super) fn box_of(houses: &[House], cell: Cell) -> &House {
    let mut boxes = houses.iter().filter(|house| house.kind == HouseKind::Box);
    boxes.find(|house| house.cells.contains(&cell)).unwrap_or(&houses[cell.0])
}

pub(super) fn regions(regions: Vec<Vec<Cell>>) -> Vec<House> {
    numbered(HouseKind::Box, "region", regions)
}

pub(super) fn diagonal(marking: &Marking, cells: impl Iterator<Item = Cell>) -> Vec<House> {
    vec![House::new(HouseKind::Diagonal, marking.to_string(), cells)]
}

pub(super) fn disjoint_groups(houses: &[House], size: usize) -> Vec<House> {
    let boxes = || houses.iter().filter(|house| house.kind == HouseKind::Box);
    let groups = (0..size).map(|place| boxes().map(|house| house.cells[place]).collect::<Vec<_>>());
    numbered(HouseKind::Extra, "disjoint group", groups.filter(|cells| !cells.is_empty()))
}

pub(super) fn windows(size: usize) -> Vec<House> {
    let side = size.isqrt();
    let corners = rectangle((0, 0), side - 1, side - 1)
        .map(|(down, across)| (1 + down * (side + 1), 1 + across * (side + 1)));
    numbered(HouseKind::Window, "window", corners.map(|at| rectangle(at, side, side)))
}

/// The scattered sets of cells that also have each digit once in a windoku. A run of rows through the
/// windows has each digit once in every window, and so once in the columns that part them.
pub(super) fn hidden_windows(shape: Shape) -> impl Iterator<Item = Vec<Cell>> {
    let side = shape.size().isqrt();
    // Which run of windows a line goes through, from 1; or 0 for none.
    let run =
        move |line: usize| if line.is_multiple_of(side + 1) { 0 } else { line / (side + 1) + 1 };
    let hidden = rectangle((0, 0), side, side).filter(|&(down, across)| down == 0 || across == 0);
    hidden
        .map(move |runs| shape.cells().filter(|&(row, col)| (run(row), run(col)) == runs).collect())
}

/// For each cell, the others that must differ from it, in reading order.
pub(super) fn peers(shape: Shape, houses: &[House], markings: &[Marking]) -> Vec<Vec<Cell>> {
    let groups: Vec<_> = markings.iter().flat_map(|own| own.distinct_groups(shape)).collect();
    let mut peers = vec![Vec::new(); shape.size().pow(2)];
    for group in houses.iter().map(House::cells).chain(groups.iter().map(Vec::as_slice)) {
        for &cell in group {
            peers[shape.place(cell)].extend(group.iter().filter(|&&other| other != cell));
        }
    }
    for peers in &mut peers {
        peers.sort_unstable();
        peers.dedup();
    }
    peers
}

/// `r1c1 and r2c3`
pub(super) fn pair_name([a, b]: [Cell; 2]) -> String {
    format!("{} and {}", cell_name(a), cell_name(b))
}
