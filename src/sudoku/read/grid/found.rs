//! Makes puzzles of rows, once it is known which belong together.

use super::super::cells::{Cells, is_map};
use super::super::entry::{Entry, Outcome, counted};
use super::super::{Layout, Options};
use super::stretch::Stretch;
use super::{Role, Row, View, boxes, misfit};
use crate::Sudoku;
use crate::sudoku::{Board, Shape};

pub enum Found {
    Grid(Grid),
    /// A puzzle on a line, or a refusal.
    Other(Outcome),
}

pub struct Grid {
    pub line: usize,
    pub outcome: Outcome,
    /// Its cells, if they look like a map of regions or cages.
    pub labels: Option<Vec<String>>,
    pub shape: Option<Shape>,
    pub is_called_solution: bool,
    /// Whether its frame has stars for corners, as Simple Sudoku draws it.
    pub is_starred: bool,
}

/// What a stretch of the rows holds. `header` is the numbers above them.
pub fn found(rows: &[Row], stretch: &Stretch, header: &[usize], options: &Options) -> Vec<Found> {
    let rows = &rows[stretch.rows.clone()];
    let is_starred = rows[0].role == Role::Rule && rows[0].text.trim_start().starts_with("*-");
    match &stretch.table {
        Some(table) => (table.rows.chunks(table.size))
            .map(|rows| Found::Grid(Grid { is_starred, ..grid(rows, header, options) }))
            .collect(),
        None => misfit::explain(rows, options).into_iter().map(Found::Other).collect(),
    }
}

fn grid(rows: &[(View, Vec<&str>)], header: &[usize], options: &Options) -> Grid {
    let size = rows.len();
    let views: Vec<View> = rows.iter().map(|&(view, _)| view).collect();
    let first = views[0].row;
    let mut cells = Cells {
        texts: rows.iter().flat_map(|(_, cells)| cells).copied().collect(),
        layout: Layout::Grid,
        lines: views.iter().map(|view| view.row.line).collect(),
        is_compact: size > 9 && !first.text.trim().contains([' ', '\t', ',', ';']),
        box_height: None,
    };
    let odd_row = rows.iter().position(|(_, cells)| cells.len() != size);
    let outcome = match (odd_row, boxes::height(&views)) {
        (Some(row), _) => {
            let found = counted(rows[row].1.len(), "cell");
            let cause = format!("row {} has {found}, but a row has {size}", row + 1);
            Err(Layout::Grid.error(cells.lines[row], cause))
        }
        (_, Err(cause)) if options.shape.is_none() => Err(Layout::Grid.error(first.line, cause)),
        (_, drawn) => {
            let stated = match *header {
                [height @ 2..25, width @ 2..25] if height * width == size => Some(height),
                _ => None,
            };
            cells.box_height = drawn.ok().flatten().or(stated);
            cells.read(options).and_then(|entry| unless_row_is_missing(entry, first.role))
        }
    };
    let labels = (odd_row.is_none() && is_map(&cells.texts))
        .then(|| cells.texts.iter().map(|&label| label.into()).collect());
    let is_called_solution = first.is_called_solution;
    Grid {
        line: first.line,
        outcome,
        labels,
        shape: cells.shape(options).ok(),
        is_called_solution,
        is_starred: false,
    }
}

/// Labels or a margin may pass for the first row of a grid that lacks one. That shows in a clash which
/// goes when the other rows leave room for the missing one.
fn unless_row_is_missing(entry: Entry, first_row: Role) -> Outcome {
    let mistaken = match first_row {
        Role::Heading(_) => "the columns' labels",
        Role::Empty => "a margin",
        _ => return Ok(entry),
    };
    let Some(clash) = entry.sudoku.clash() else { return Ok(entry) };
    let (shape, size) = (entry.sudoku.shape(), entry.sudoku.shape().size());
    let is_sound_with_blank_row = |row: usize| {
        let (above, below) = entry.sudoku.board().digits()[size..].split_at(row * size);
        Board::new(shape, &[above, &vec![0; size], below].concat())
            .is_ok_and(|board| Sudoku::new(board).clash().is_none())
    };
    if !(0..size).any(is_sound_with_blank_row) {
        return Ok(entry);
    }
    let cause =
        format!("the grid lacks a row if this line is {mistaken}; if it is the first row, {clash}");
    Err(Layout::Grid.error(entry.line, cause))
}
