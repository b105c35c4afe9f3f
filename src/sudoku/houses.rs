//! Which cells must differ: the full houses, and the smaller groups that variants add.

use super::{Cell, Kind, Shape, Variant, cell_name};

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
    /// A cage with a cell for every digit.
    Cage,
    /// A disjoint group, or a marking such as an extra region with a cell for every digit.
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
pub(super) fn houses(shape: Shape, variants: &[Variant]) -> Vec<House> {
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
    houses.extend(variants.iter().flat_map(|variant| houses_of(variant, size)));
    if variants.iter().any(|variant| variant.of_kind(Kind::DisjointGroups).is_some()) {
        let boxes = || houses.iter().filter(|house| house.kind == HouseKind::Box);
        let groups =
            (0..size).map(|place| boxes().map(|house| house.cells[place]).collect::<Vec<_>>());
        let groups =
            numbered(HouseKind::Extra, "disjoint group", groups.filter(|cells| !cells.is_empty()));
        houses.extend(groups);
    }
    houses
}

fn houses_of(variant: &Variant, size: usize) -> Vec<House> {
    let single = |kind, cells: Vec<Cell>| vec![House::new(kind, variant.to_string(), cells)];
    match variant {
        Variant::FallingDiagonal => {
            single(HouseKind::Diagonal, (0..size).map(|step| (step, step)).collect())
        }
        Variant::RisingDiagonal => {
            single(HouseKind::Diagonal, (0..size).map(|step| (step, size - 1 - step)).collect())
        }
        Variant::Jigsaw(regions) => numbered(HouseKind::Box, "region", regions.iter().cloned()),
        Variant::Windoku => {
            let side = size.isqrt();
            let corners = rectangle((0, 0), side - 1, side - 1)
                .map(|(down, across)| (1 + down * (side + 1), 1 + across * (side + 1)));
            numbered(HouseKind::Window, "window", corners.map(|at| rectangle(at, side, side)))
        }
        Variant::Cage { cells, .. } if cells.len() == size => {
            single(HouseKind::Cage, cells.clone())
        }
        Variant::Marking(marking) if marking.kind.definition().is_distinct => {
            let cells = marking.distinct_cells();
            if cells.len() == size { single(HouseKind::Extra, cells) } else { Vec::new() }
        }
        _ => Vec::new(),
    }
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

/// The pairs of cells that an anti-knight or anti-king rule keeps apart, less those in one line.
pub(super) fn chess_pairs(variant: &Variant, shape: Shape) -> impl Iterator<Item = [Cell; 2]> {
    let moves: &[(usize, isize)] = match variant {
        Variant::AntiKnight => &[(1, -2), (1, 2), (2, -1), (2, 1)],
        Variant::AntiKing => &[(1, -1), (1, 1)],
        _ => &[],
    };
    // Most variants have no moves, and need not look at each cell.
    let cells = shape.cells().take_while(|_| !moves.is_empty());
    cells.flat_map(move |(row, col)| {
        moves.iter().filter_map(move |&(down, across)| {
            let to = (row + down, col.checked_add_signed(across)?);
            (to.0.max(to.1) < shape.size()).then_some([(row, col), to])
        })
    })
}

/// The groups short of a house in which `variant` lets no digit repeat.
pub(super) fn groups(variant: &Variant, shape: Shape) -> Vec<Vec<Cell>> {
    match variant {
        Variant::Cage { cells, .. } | Variant::Thermometer(cells) => vec![cells.clone()],
        Variant::Marking(marking) if marking.kind.definition().is_distinct => {
            vec![marking.distinct_cells()]
        }
        _ => chess_pairs(variant, shape).map(Vec::from).collect(),
    }
}

/// For each cell, the others that must differ from it, in reading order.
pub(super) fn peers(shape: Shape, houses: &[House], variants: &[Variant]) -> Vec<Vec<Cell>> {
    let groups: Vec<_> = variants.iter().flat_map(|variant| groups(variant, shape)).collect();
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
