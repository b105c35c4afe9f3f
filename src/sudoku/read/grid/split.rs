//! The ways to split rows into cells. Each gives the readings that it can offer, best first.

use std::borrow::Cow;

use super::{Role, Row};
use crate::sudoku::read::notation::csv;
use crate::sudoku::read::token::{
    DELIMITERS, WALLS, characters, commonest, has_boxes, is_blank, is_word, offset, positional,
    tokens,
};

/// The cells of each row.
pub type Reading<'a> = Vec<Vec<Cow<'a, str>>>;
type Split = fn(&[Row]) -> Vec<Reading<'_>>;

pub const SPLITS: [Split; 5] = [
    |rows| each(rows, |text| tokens(text).filter(|&token| token != "+").collect()),
    |rows| each(rows, |text| characters(text).collect()),
    by_field,
    |rows| each(rows, |text| positional(text.trim(), 9).unwrap_or_default()),
    |rows| Vec::from_iter(by_column(rows)),
];

fn each(rows: &[Row], split: fn(&str) -> Vec<&str>) -> Vec<Reading<'_>> {
    vec![rows.iter().map(|row| split(&row.text).into_iter().map(Cow::from).collect()).collect()]
}

/// The rows with `|` for each wall, less those at the ends if all the rows have them.
fn within_walls(rows: &[Row]) -> Vec<String> {
    let inside = |row: &Row| Some(row.text.trim().strip_prefix(WALLS)?.strip_suffix(WALLS)?.into());
    let are_walled = rows.iter().all(|row| !row.has_cells() || inside(row).is_some());
    let text = |row: &Row| inside(row).filter(|_| are_walled).unwrap_or(row.text.clone());
    rows.iter().map(|row| text(row).replace(WALLS, "|")).collect()
}

/// A spreadsheet or a table, where an empty field is an empty cell.
fn by_field(rows: &[Row]) -> Vec<Reading<'_>> {
    let lines: String = rows.iter().flat_map(|row| [&row.text, "\n"]).collect();
    let uses = |&delimiter: &char| lines.matches(delimiter).count();
    let mut table = match DELIMITERS.into_iter().max_by_key(uses) {
        Some(delimiter) if uses(&delimiter) > uses(&'|') => csv::fields(&lines, delimiter),
        _ if !lines.contains(WALLS) => return Vec::new(),
        _ => csv::fields(&within_walls(rows).join("\n"), '|'),
    };
    let mut filled = table.clone();
    filled.retain(|fields| fields.concat().contains(|next: char| !"-+=*_:".contains(next)));
    let ends_empty = filled.iter().any(|fields| fields.last().is_some_and(String::is_empty));
    let is_sparse = filled.iter().any(|fields| fields.iter().rev().skip(1).any(String::is_empty));
    let has_blanks = filled.iter().flatten().any(|field| !field.is_empty() && is_blank(field));
    // Where blanks are written out, a delimiter at the end of a row does not stand for one more.
    if table.len() != rows.len() || has_blanks && ends_empty && !is_sparse {
        return Vec::new();
    }
    // Some programs drop the empty fields at the end of every row.
    let is_trimmed = is_sparse && !ends_empty && !has_blanks;
    let widths = filled.iter().map(Vec::len);
    let width = if is_trimmed { widths.max() } else { commonest(widths) }.unwrap_or(0);
    let short = table.iter_mut().filter(|fields| is_trimmed || fields.concat().is_empty());
    short.for_each(|fields| fields.resize(width, String::new()));
    // A column of notes may be a margin too. If the grid takes it in, they are damaged cells.
    let is_note = |field: &String| field.is_empty() || is_word(field) && field.len() > 2;
    let is_margin = |at| filled.iter().all(|fields| fields.get(at).is_none_or(is_note));
    let is_empty: Vec<bool> = (0..width).map(is_margin).collect();
    // A 6×6 grid with a margin is likelier than a 7×7 jigsaw without a 7.
    let has = |size: usize| filled.iter().any(|fields| fields.contains(&size.to_string()));
    let is_likely = |&size: &usize| has(size) || has_boxes(size) && size + 2 >= width;
    let sizes = (width < 16).then_some(9).into_iter().chain((4..50).rev().filter(is_likely));
    let reading = |size: usize| {
        let columns = select(&is_empty, size).filter(|columns| columns.len() == size)?;
        let row = |fields: &Vec<String>| match fields.len() == width {
            true => columns.iter().map(|&column| fields[column].clone().into()).collect(),
            // It stays as much too short or too long as it is.
            false => fields.iter().skip(width - size).cloned().map(Cow::from).collect(),
        };
        Some(table.iter().map(row).collect())
    };
    sizes.chain([width.max(4)]).filter_map(reading).collect()
}

/// The rows or columns that belong to grids of this size, if there is just one way to choose them
/// among empty ones that may be margins or separate the boxes.
pub fn select(is_empty: &[bool], size: usize) -> Option<Vec<usize>> {
    let count = is_empty.len();
    let filled: Vec<usize> = (0..count).filter(|&line| !is_empty[line]).collect();
    let is_unbroken = |grid: &[usize]| grid.len() == size && grid[size - 1] - grid[0] == size - 1;
    if filled.chunks(size).all(is_unbroken) {
        return Some(filled).filter(|filled| !filled.is_empty());
    } else if count.is_multiple_of(size) {
        return Some((0..count).collect());
    }
    let holds_all = |lines: &Vec<usize>| filled.iter().all(|line| lines.contains(line));
    let mut choices = Vec::new();
    for band in (1..=size).filter(|&band| size.is_multiple_of(band)) {
        let lines = |start| Vec::from_iter((0..size).map(|at| start + at + at / band));
        choices.extend((0..=filled[0]).map(lines).filter(|lines| lines[size - 1] < count));
    }
    choices.retain(holds_all);
    choices.pop().filter(|_| choices.is_empty())
}

/// A drawing of one grid in which a blank is a space, so that only its column tells a cell's place.
/// The room between two walls is shared out evenly, and the cells must stand alike in their shares.
fn by_column(rows: &[Row]) -> Option<Reading<'_>> {
    let texts = within_walls(rows);
    let boxes: Vec<Vec<&str>> = texts.iter().map(|text| text.split('|').collect()).collect();
    let drawn = || (0..rows.len()).filter(|&row| rows[row].role <= Role::Empty);
    let (size, across) = (drawn().count(), boxes[drawn().next()?].len());
    let is_given = |cell: &str| cell.is_ascii() && !is_blank(&cell[..1]);
    let is_plain = |row: usize| boxes[row].len() == across && tokens(&texts[row]).all(is_given);
    let is_sparse = |text: &&String| characters(text).count() < size && text.contains(' ');
    let sparse = drawn().map(|row| &texts[row]).filter(is_sparse).count();
    let is_drawing = drawn().all(is_plain) && (size > 9 && sparse > 0 || 2 * sparse > size);
    let count = Some(size / across).filter(|count| is_drawing && count * across == size)?;
    let pitch = |part: &&str| ((part.len() + 1) / count).max(part.trim_end().len().div_ceil(count));
    let pitch = drawn().flat_map(|row| &boxes[row]).map(pitch).max()?.max(1);
    let ends = |part| tokens(part).map(move |cell| (offset(part, cell) + cell.len()) % pitch);
    let ends = |stack: usize| Vec::from_iter(drawn().flat_map(|row| ends(boxes[row][stack])));
    (0..across).all(|stack| ends(stack).is_sorted_by(|a, b| a == b)).then_some(())?;
    let cell = |part: &str, at| String::from_iter(part.chars().skip(at * pitch).take(pitch));
    let cells = |part| (0..count).map(move |at| cell(part, at).trim().to_owned().into());
    Some(boxes.iter().map(|row| row.iter().copied().flat_map(cells).collect()).collect())
}
