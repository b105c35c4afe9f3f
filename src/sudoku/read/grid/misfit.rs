//! Makes what it can of rows that are not a grid, and otherwise says why they are not.

use super::{Role, Row};
use crate::sudoku::read::entry::Outcome;
use crate::sudoku::read::text::line::Line;
use crate::sudoku::read::token::{
    DELIMITERS, Mark, characters, commonest, has_boxes, is_marked, tokens,
};
use crate::sudoku::read::{Layout, Options};

/// How many cells most of the rows seem to have, with no grid to go by, and how many rows have any.
pub fn extent(rows: &[Row]) -> (usize, usize) {
    let widths = rows.iter().filter(|row| row.has_cells()).map(|Row { text, .. }| {
        let (words, walls) = (tokens(text).count(), text.matches('|').count().saturating_sub(2));
        match (text.matches(DELIMITERS).count().max(walls) + 1, characters(text).count()) {
            (fields @ 5.., _) if fields > words + 1 => fields,
            _ if words > 4 || tokens(text).all(|word| Mark::of(word).is_some()) => words,
            (_, 81) if is_marked(text) => 9,
            (_, cells) => cells,
        }
    });
    (commonest(widths.clone()).unwrap_or(0), widths.count())
}

pub fn explain<'a>(rows: &'a [Row], options: &Options) -> Vec<Outcome> {
    let line = |row: &'a Row| Line { number: row.line, text: &row.text, options, is_alone: true };
    let lines = rows.iter().filter(|row| row.has_cells()).map(line);
    let (size, count) = extent(rows);
    let is_grid = size > 49 && count == size || size == 9 && count >= 4;
    let are_puzzles = !is_grid && lines.clone().all(|line| line.puzzles().is_some());
    // Too few to be what is left of a grid.
    if are_puzzles || size != 9 && (count < 3 || size > 16 && 4 * count < size) {
        return lines.flat_map(|line| line.puzzles().unwrap_or(vec![Err(line.error())])).collect();
    }
    let rows: Vec<&Row> = rows.iter().filter(|row| row.role <= Role::Empty).collect();
    let (count, first, last) = (rows.len(), rows[0].line, rows[rows.len() - 1].line);
    let mut cells = rows.iter().flat_map(|row| characters(&row.text));
    let cause = match cells.find(|cell| Mark::of(cell).is_none()) {
        _ if size > 49 => format!("the rows have {size} cells, but the largest grid is 49×49"),
        Some(odd) if count == size => format!("{odd:?} is not a cell; a blank is 0 or ."),
        _ if count == 9 || !has_boxes(size) => format!("the grid has {count} rows of {size} cells"),
        _ if count < size => format!("the grid ends after {count} of its {size} rows"),
        _ => format!("there are {count} rows of {size} cells from here to line {last}"),
    };
    let is_cut = count < size && count != 9 && has_boxes(size);
    let has_margins = rows.iter().any(|row| row.role == Role::Empty);
    let advice = if has_margins { "; to tell blanks from margins, put 0 in them" } else { "" };
    vec![Err(Layout::Grid.error(if is_cut { last } else { first }, cause + advice))]
}
