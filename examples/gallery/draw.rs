//! Pictures of grids, as text without a final newline.

use backtrail::Direction;

use super::Cell;

/// By which of up, right, down and left have a line, from the lowest bit.
const CORNERS: [char; 16] =
    ['·', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

/// The cells in columns of one width, set to the right.
pub fn table(rows: &[Vec<impl ToString>]) -> String {
    let width = widest(rows);
    join(rows.iter().map(|row| {
        row.iter().map(|cell| format!("{:>width$}", cell.to_string())).collect::<Vec<_>>().join(" ")
    }))
}

/// A table with a sign between each two neighbours, given the left or upper one first.
pub fn with_signs(rows: &[Vec<i64>], sign: impl Fn(Cell, Cell) -> char) -> String {
    let size = (2 * rows.len() - 1, 2 * rows[0].len() - 1);
    table(&tabulate(size, |(y, x)| match (y % 2, x % 2) {
        (0, 0) => rows[y / 2][x / 2].to_string(),
        (1, 1) => String::new(),
        _ => sign((y / 2, x / 2), (y.div_ceil(2), x.div_ceil(2))).to_string(),
    }))
}

/// The sign that points at the smaller of the neighbours `a` and `b`, if `is_less` knows which.
pub fn inequality(a: Cell, b: Cell, is_less: impl Fn(Cell, Cell) -> bool) -> char {
    match (is_less(a, b), is_less(b, a), a.0 == b.0) {
        (true, _, true) => '<',
        (true, _, false) => '∧',
        (_, true, true) => '>',
        (_, true, false) => '∨',
        _ => ' ',
    }
}

/// The cells with a line round each region. What lies outside the grid is in the region `None`.
pub fn outlined(rows: &[Vec<String>], region: impl Fn(Cell) -> Option<usize>) -> String {
    let (inner, width) = (widest(rows), rows[0].len());
    let text = |(row, col): Cell| rows.get(row)?.get(col);
    let region = |cell| text(cell).and_then(|_| region(cell));
    let before = |index: usize| index.wrapping_sub(1);
    let has_top = |(row, col)| region((before(row), col)) != region((row, col));
    let has_left = |(row, col)| region((row, before(col))) != region((row, col));

    let top = |cell @ (row, col): Cell| {
        let arms = [
            has_top((row, before(col))),
            has_left(cell),
            has_top(cell),
            has_left((before(row), col)),
        ];
        let corner = CORNERS[arms.into_iter().fold(0, |bits, arm| 2 * bits + usize::from(arm))];
        format!("{corner}{}", if has_top(cell) { "─" } else { " " }.repeat(inner + 2))
    };
    let middle = |cell| {
        let side = if has_left(cell) { '│' } else { ' ' };
        format!("{side} {:>inner$} ", text(cell).map_or("", String::as_str))
    };
    let lines = (0..=2 * rows.len()).map(|y| {
        let cells = (0..=width).map(|col| (y / 2, col));
        if y % 2 == 0 { cells.map(top).collect() } else { cells.map(middle).collect() }
    });
    join(lines)
}

/// Lines between the centres of cells, which `leave` them in some directions. A `label` covers a cell's centre.
pub fn lines(
    size: (usize, usize),
    leave: impl Fn(Cell, Direction) -> bool,
    label: impl Fn(Cell) -> Option<String>,
) -> String {
    use Direction::{Down, Left, Right, Up};
    let centre = |cell| {
        let arms = [Left, Down, Right, Up]
            .into_iter()
            .fold(0, |bits, way| 2 * bits + usize::from(leave(cell, way)));
        let stroke = if leave(cell, Right) { "─" } else { " " };
        let text = label(cell).unwrap_or_else(|| CORNERS[arms].to_string());
        text.clone() + &stroke.repeat(4_usize.saturating_sub(text.chars().count()))
    };
    let below = |cell| if leave(cell, Down) { "│   " } else { "    " }.to_owned();
    let rows = tabulate((2 * size.0 - 1, size.1), |(y, col)| {
        if y % 2 == 0 { centre((y / 2, col)) } else { below((y / 2, col)) }
    });
    join(rows.iter().map(|row| row.concat()))
}

/// The rows of a grid of this height and width.
pub fn tabulate<T>((height, width): (usize, usize), cell: impl Fn(Cell) -> T) -> Vec<Vec<T>> {
    (0..height).map(|row| (0..width).map(|col| cell((row, col))).collect()).collect()
}

/// The lines, without spaces at their ends.
pub fn join(lines: impl Iterator<Item = String>) -> String {
    lines.map(|line| line.trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

fn widest(rows: &[Vec<impl ToString>]) -> usize {
    rows.iter().flatten().map(|cell| cell.to_string().chars().count()).max().unwrap_or(0)
}
