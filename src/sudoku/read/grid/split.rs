//! The ways to split rows into cells. Each gives the readings that it can offer, best first.

use super::super::text::line::positional;
use super::super::token::{
    DELIMITERS, Mark, WALLS, characters, commonest, has_boxes, is_size, is_word, tokens,
};
use super::View;
use super::select::select;
use crate::ranking::SortByRank;

/// The cells of each row.
pub type Reading<'a> = Vec<Vec<&'a str>>;

type Split = for<'a> fn(&[View<'a>]) -> Vec<Reading<'a>>;

pub const SPLITS: [Split; 5] = [by_word, by_character, by_field, by_candidate, by_column];

fn each<'a>(rows: &[View<'a>], split: impl Fn(&'a str) -> Vec<&'a str>) -> Reading<'a> {
    rows.iter().map(|row| split(row.text)).collect()
}

fn by_word<'a>(rows: &[View<'a>]) -> Vec<Reading<'a>> {
    vec![each(rows, |text| tokens(text).filter(|&token| token != "+").collect())]
}

fn by_character<'a>(rows: &[View<'a>]) -> Vec<Reading<'a>> {
    vec![each(rows, |text| characters(text).collect())]
}

/// Nine characters for each cell, a candidate or a blank each.
fn by_candidate<'a>(rows: &[View<'a>]) -> Vec<Reading<'a>> {
    vec![each(rows, |text| positional(text.trim(), 9).unwrap_or_default())]
}

/// A spreadsheet or a table, where an empty field is an empty cell.
fn by_field<'a>(rows: &[View<'a>]) -> Vec<Reading<'a>> {
    let filled = || rows.iter().filter(|row| row.has_cells());
    let uses = |delimiter: &&[char]| {
        filled().map(|row| row.text.matches(*delimiter).count()).sum::<usize>()
    };
    let delimiter = DELIMITERS.chunks(1).chain([&WALLS[..]]).max_by_key(uses).unwrap_or_default();
    let mut table = each(rows, |text| text.split(delimiter).map(str::trim).collect());
    let all_filled = |table: &Reading, test: &dyn Fn(&[&str]) -> bool| {
        table.iter().zip(rows).all(|(fields, row)| !row.has_cells() || test(fields))
    };
    if delimiter == WALLS {
        if all_filled(&table, &|fields| fields[0].is_empty()) {
            table.iter_mut().for_each(|fields| _ = fields.remove(0));
        }
        if all_filled(&table, &|fields| fields.last() == Some(&"")) {
            table.iter_mut().for_each(|fields| _ = fields.pop());
        }
    }
    // Where blanks are written out, a delimiter at the end of a row does not stand for one more.
    let has_blanks = table.iter().flatten().any(|field| !field.is_empty() && is_blank(field));
    let is_full = |fields: &[&str]| !fields.iter().rev().skip(1).any(|field| field.is_empty());
    if has_blanks
        && all_filled(&table, &is_full)
        && table.iter().any(|fields| fields.last() == Some(&""))
    {
        return Vec::new();
    }
    let widths = || {
        table.iter().zip(rows).filter(|(_, row)| row.has_cells()).map(|(fields, _)| fields.len())
    };
    // Some programs drop the empty fields at the end of every row.
    let is_trimmed = all_filled(&table, &|fields| fields.last() != Some(&""))
        && !has_blanks
        && 2 * table.iter().filter(|fields| fields.contains(&"")).count() > table.len();
    let width = if is_trimmed { widths().max() } else { commonest(widths()) }.unwrap_or(0);
    for (fields, row) in table.iter_mut().zip(rows) {
        if is_trimmed || fields.iter().all(|field| field.is_empty()) && !row.has_cells() {
            fields.resize(width, "");
        }
    }
    without_empty_columns(&table, width)
}

fn without_empty_columns<'a>(table: &Reading<'a>, width: usize) -> Vec<Reading<'a>> {
    // A column of notes may be a margin too. If the grid takes it in, they are damaged cells.
    let is_note = |field: &str| is_word(field) && field.contains(char::is_lowercase);
    let is_empty = |column| {
        let mut fields = table.iter().filter_map(|fields| fields.get(column));
        fields.all(|field: &&str| field.is_empty() || is_note(field))
    };
    let is_empty: Vec<bool> = (0..width).map(is_empty).collect();
    let has = |size| {
        table.iter().flatten().any(|field| Mark::of(field) == Some(Mark::Number(size as u8)))
    };
    let mut sizes: Vec<usize> = [9]
        .into_iter()
        .filter(|_| (9..16).contains(&width))
        .chain((4..=width.min(49)).rev())
        .collect();
    // A 6×6 grid with a margin is likelier than a 7×7 jigsaw without a 7.
    sizes.sort_by_rank(|&size| !has_boxes(size) && !has(size));
    let reading = |size: usize| {
        let columns = select(&is_empty, size).filter(|columns| columns.len() == size)?;
        let row = |fields: &Vec<&'a str>| match fields.len() == width {
            true => columns.iter().map(|&column| fields[column]).collect(),
            // It stays as much too short or too long as it is.
            false => fields.iter().copied().skip(width - size).collect(),
        };
        (size == 9 || (width != 9 && (size + 2 >= width || has(size))))
            .then(|| table.iter().map(row).collect())
    };
    sizes.into_iter().filter_map(reading).collect()
}

fn is_blank(token: &str) -> bool {
    Mark::of(token).is_some_and(Mark::is_blank)
}

/// A drawing of one grid in which a blank is a space, so that only its column tells a cell's place.
fn by_column<'a>(rows: &[View<'a>]) -> Vec<Reading<'a>> {
    let size = rows.len();
    let is_drawing = |row: &View| {
        row.text.is_ascii()
            && !row.text.contains(DELIMITERS)
            && !characters(row.text).any(|cell| cell != "0" && is_blank(cell))
            && !tokens(row.text).any(|token| token.starts_with('0'))
            && (size > 9 || row.text.matches('0').count() < 2)
    };
    let sparse = rows.iter().filter(|row| characters(row.text).count() < size).count();
    // Rows that are merely short do not show where their cells belong.
    let has_spaces = rows.iter().any(|row| row.text.contains(' '));
    if !is_size(size)
        || !has_spaces
        || !rows.iter().all(is_drawing)
        || (size <= 9 && 2 * sparse <= size)
    {
        return Vec::new();
    }
    let mut boxes = each(rows, |text| text.split(WALLS).collect());
    if boxes.iter().all(|boxes| boxes.len() > 2 && boxes[0].trim().is_empty()) {
        boxes.iter_mut().for_each(|boxes| _ = boxes.remove(0));
    }
    if boxes.iter().all(|boxes| boxes.len() > 2 && boxes[boxes.len() - 1].trim().is_empty()) {
        boxes.iter_mut().for_each(|boxes| _ = boxes.pop());
    }
    let across = boxes[0].len();
    if !size.is_multiple_of(across) || boxes.iter().any(|boxes| boxes.len() != across) {
        return Vec::new();
    }
    let has_letters = rows.iter().any(|row| row.text.contains(char::is_alphabetic));
    let wide = if size > 9 && !has_letters { 2 } else { 1 };
    let mut reading = vec![Vec::new(); size];
    for stack in 0..across {
        let texts: Vec<&str> = boxes.iter().map(|boxes| boxes[stack]).collect();
        let is_open = across == 1 || stack + 1 == across;
        let Some(cells) = aligned(&texts, size / across, wide, is_open) else { return Vec::new() };
        reading.iter_mut().zip(cells).for_each(|(row, cells)| row.extend(cells));
    }
    vec![reading]
}

/// Cuts texts that stand one above the other into `count` cells each, `wide` at most, at even
/// distances. If `is_open`,
/// no wall stands at their ends, so spaces there may be lost.
fn aligned<'a>(texts: &[&'a str], count: usize, wide: usize, is_open: bool) -> Option<Reading<'a>> {
    let width = texts.iter().map(|text| text.len()).max()?;
    let is_used = |column: &usize| {
        texts.iter().any(|text| text.as_bytes().get(*column).is_some_and(|&byte| byte != b' '))
    };
    let used: Vec<usize> = (0..width).filter(is_used).collect();

    let places = (1..=5).flat_map(|pitch| (0..width.min(12)).map(move |start| (start, pitch)));
    let mut fitting: Vec<(usize, usize)> = places
        .filter(|&(start, pitch)| {
            let span = (count - 1) * pitch + wide.min(pitch);
            let is_cell = |&column: &usize| {
                (start..start + span).contains(&column) && (column - start) % pitch < wide
            };
            used.iter().all(is_cell) && (is_open || start + span <= width)
        })
        .collect();
    // Where empty columns leave a doubt, the cells are taken to fill the room, if just one way does.
    let slack = |&(start, pitch): &(usize, usize)| {
        let end = start + (count - 1) * pitch + wide.min(pitch);
        start.abs_diff(width.saturating_sub(end))
            + start
            + width.abs_diff(end)
            + 2 * end.saturating_sub(width)
    };
    fitting.sort_by_key(slack);
    let (start, pitch) = match fitting[..] {
        [best, second, ..] if slack(&best) == slack(&second) && !used.is_empty() => return None,
        [best, ..] => best,
        [] => return None,
    };
    let cell = |text: &'a str, index: usize| {
        let from = (start + index * pitch).min(text.len());
        text[from..(from + wide.min(pitch)).min(text.len())].trim()
    };
    Some(texts.iter().map(|text| (0..count).map(|index| cell(text, index)).collect()).collect())
}
