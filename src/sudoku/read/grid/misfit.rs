//! Makes what it can of rows that are not a grid, and otherwise says why they are not.

use super::super::entry::{Outcome, counted};
use super::super::text::line::{Line, positional};
use super::super::token::{DELIMITERS, Mark, characters, commonest, fits, has_boxes, tokens};
use super::super::{Layout, Options};
use super::{Role, Row, View, labels, table};

/// How many cells a row seems to have, with no grid to go by.
fn width(text: &str) -> usize {
    let words: Vec<&str> = tokens(text).collect();
    let walls = text.matches('|').count().saturating_sub(2);
    let fields = text.matches(DELIMITERS).count().max(walls) + 1;
    let are_marks = words.iter().all(|word| Mark::of(word).is_some());
    if fields > words.len() + 1 && fields > 4 {
        fields
    } else if words.len() > 4 || are_marks || fits(&words, 4) {
        words.len()
    } else {
        positional(text, 9).filter(|cells| cells.len() == 9).map_or(characters(text).count(), |_| 9)
    }
}

/// The usual width of these rows, and how many there are.
pub fn extent(rows: &[Row]) -> (usize, usize) {
    let widths = rows.iter().filter(|row| row.has_cells()).map(|row| width(&row.text));
    (commonest(widths.clone()).unwrap_or(0), widths.count())
}

pub fn explain(rows: &[Row], options: &Options) -> Vec<Outcome> {
    let filled: Vec<&Row> = rows.iter().filter(|row| row.has_cells()).collect();
    let lines = filled.iter().map(|row| Line {
        number: row.line,
        text: &row.text,
        options,
        may_be_row: false,
        is_list: false,
    });
    let (size, count) = extent(rows);
    let is_huge = size > 49 && count == size;
    if options.layout.is_none() && !is_huge && (size != 9 || count < 4) {
        if let Some(puzzles) = lines.clone().map(|line| line.puzzles()).collect::<Option<Vec<_>>>()
        {
            return puzzles.into_iter().flatten().collect();
        } else if let Some(puzzles) = wrapped(&filled, options) {
            return puzzles;
        }
    }
    // Too few to be what is left of a grid.
    if size != 9 && (count < 3 || (size > 16 && 4 * count < size)) {
        return lines
            .flat_map(|line| line.puzzles().unwrap_or_else(|| vec![Err(line.error())]))
            .collect();
    }
    let views = table::views(rows);
    if let Some(header) = rows.first().filter(|row| row.role == Role::Empty)
        && views.len() + 1 == size
        && views.iter().all(|view| view.row.line != header.line)
    {
        let cause = format!(
            "the table has {} of its {size} rows under an empty header; if that is a row, \
             put 0 in its blanks",
            views.len()
        );
        return vec![Err(Layout::Grid.error(header.line, cause))];
    }
    let unlabelled = labels::without_leading(&views).filter(|_| size != 9);
    let fault = fault(&unlabelled.unwrap_or(views));
    fault.map(|(line, cause)| Err(Layout::Grid.error(line, cause))).into_iter().collect()
}

/// A line of 81 cells that was broken at some width.
fn wrapped(rows: &[&Row], options: &Options) -> Option<Vec<Outcome>> {
    let (last, full) = rows.split_last().filter(|(_, full)| !full.is_empty())?;
    let length = |row: &Row| characters(&row.text).count();
    let is_even =
        full.iter().all(|row| length(row) == length(rows[0]) && length(row) >= length(last));
    let text: String = rows.iter().flat_map(|row| characters(&row.text)).collect();
    let line =
        Line { number: rows[0].line, text: &text, options, may_be_row: false, is_list: false };
    (is_even && text.len() == 81 && length(rows[0]) > 18).then(|| line.puzzles())?
}

/// The line at fault, and the cause.
fn fault(rows: &[View]) -> Option<(usize, String)> {
    let (first, last, count) = (rows.first()?.row.line, rows.last()?.row.line, rows.len());
    let filled = || rows.iter().filter(|row| row.has_cells());
    let size = commonest(filled().map(|row| width(row.text)))?;
    let has_margins =
        rows.iter().any(|row| row.role == Role::Empty && row.text.contains(DELIMITERS));
    let is_flanked =
        |row: &View| row.text.starts_with(DELIMITERS) && row.text.ends_with(DELIMITERS);
    let has_side_margins =
        count < size && size <= count + 2 && has_boxes(count) && rows.iter().all(is_flanked);
    let odd_row = filled().find(|row| width(row.text) != size);
    let odd_cell = filled()
        .find_map(|row| Some((row, characters(row.text).find(|cell| Mark::of(cell).is_none())?)));
    Some(if size > 49 {
        (first, format!("the rows have {size} cells, but the largest grid is 49×49"))
    } else if has_side_margins || (has_margins && count > 9 && count < 2 * size) {
        (
            first,
            "empty rows or columns leave in doubt where the grid starts; put 0 in its blanks"
                .into(),
        )
    } else if count != size && (!has_boxes(size) || count == 9) {
        (
            first,
            format!("the grid has {count} rows of {}, so it is not square", counted(size, "cell")),
        )
    } else if count < size {
        (last, format!("the grid ends after {count} of its {size} rows"))
    } else if !count.is_multiple_of(size) {
        let cause = format!(
            "there are {count} rows of {size} cells from here to line {last}, so a grid has a row too \
             few or too many"
        );
        (first, cause)
    } else if let Some(odd) = odd_row {
        (
            odd.row.line,
            format!("the row has {}, but most have {size}", counted(width(odd.text), "cell")),
        )
    } else if let Some((odd, cell)) = odd_cell {
        (odd.row.line, format!("{cell:?} is not a cell; a blank is 0 or ."))
    } else {
        (first, format!("most rows have a number that is too large for a {size}×{size} grid"))
    })
}
