//! Tells what a line without a whole puzzle is, as far as that shows without its neighbours.

use super::markup::without_words;
use crate::sudoku::read::grid::{Role, is_heading};
use crate::sudoku::read::notation::killer;
use crate::sudoku::read::token::{
    DELIMITERS, Mark, characters, false_blank, is_pencilled_row, is_separator, is_size, is_word,
    tokens,
};

/// More than a row of the largest grid takes, in any notation.
const MAX_ROW_BYTES: usize = 3000;

pub enum Kind<'a> {
    Gap,
    /// Words, or too few digits for a row.
    Words,
    /// A row of a grid in letters, or a title, as its neighbours will tell.
    Letters,
    Row(Role, &'a str),
}

impl<'a> Kind<'a> {
    pub fn of(text: &'a str) -> Self {
        let row = without_words(text);
        let has_places = row.contains("   ") || row.matches(['|', ',', ';', '\t', '&']).count() > 2;
        let is_short = characters(row).count() < 4 && !has_places;
        match text {
            _ if text.chars().all(is_separator) && !has_places && !text.contains('=') => Self::Gap,
            _ if text.len() > MAX_ROW_BYTES => Self::Words,
            _ if !text.contains(char::is_alphanumeric) => Self::of_punctuation(text),
            _ if tokens(text).any(|cell| cell.len() > 49 && !is_pencilled_row(cell)) => Self::Words,
            _ if killer::sums(text).is_some() || is_date_or_size(text.trim()) => Self::Words,
            _ if is_heading(text) && tokens(text).count() > 60 => Self::Gap,
            _ if is_heading(text) => Self::Row(Role::Heading, text),
            _ if false_blank(text).is_some() || is_odd_row(text) => Self::Row(Role::Cells, text),
            _ if is_lettered_row(text) => Self::Letters,
            _ if is_short || tokens(row).any(is_word) => Self::Words,
            _ => Self::Row(Role::Cells, row),
        }
    }

    fn of_punctuation(text: &'a str) -> Self {
        let mut strokes = vec!['-', '*', '_', '.', '?'];
        strokes.retain(|&stroke| text.trim_start_matches("- ").contains(stroke));
        // One plus may join two strings.
        let has_corners = text.matches('+').count() > text.contains("..").into();
        match strokes[..] {
            _ if has_corners || text.contains(['=', '~']) => Self::Row(Role::Rule, text),
            [_, _, ..] => Self::Row(Role::Rule, text),
            ['.' | '?'] if text.trim().len() >= 4 => Self::Row(Role::Cells, text),
            ['-' | '*' | '_'] if text.trim_start().len() > 2 => Self::Row(Role::Dashes, text),
            [] if text.chars().all(|next| next == ' ') => Self::Gap,
            [] if text.chars().all(is_separator) => Self::Row(Role::Empty, text),
            _ => Self::Words,
        }
    }
}

/// Whether its words are candidates in a large grid, or a note or a damaged cell in a sheet.
fn is_odd_row(text: &str) -> bool {
    let marks = || text.split(DELIMITERS).map(|field| Mark::of(field.trim_matches([' ', '"'])));
    let has_number = marks().any(|mark| matches!(mark, Some(Mark::Number(_))));
    let has_one_word = marks().filter(Option::is_none).count() == 1;
    let is_pencilled = !text.contains(char::is_lowercase) && text.contains(char::is_numeric);
    is_pencilled && tokens(text).count() >= 12
        || marks().count() >= 9 && has_number && has_one_word && !text.contains([':', '=', '<'])
}

/// Whether it has letters side by side, in groups of one length that make up a row.
fn is_lettered_row(text: &str) -> bool {
    let length = tokens(text).next_back().map_or(0, str::len);
    // The first may be the row's label.
    let has_label = tokens(text).take(1).any(|first| first.len() <= 2 && first.len() != length);
    let mut groups = tokens(text).skip(has_label.into());
    let is_capitalised = text.trim().bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
    (tokens(text).any(is_word) && !is_capitalised && !text.contains(DELIMITERS))
        && is_size(groups.clone().count() * length)
        && groups.all(|token| token.len() == length && token.is_ascii())
}

/// Whether a line of letters and the row above or below it could be of one grid.
pub fn are_alike(letters: &str, row: &str) -> bool {
    let (width, other) = (characters(letters).count(), characters(row).count());
    let is_lettered = row.contains(|next: char| next.is_alphabetic() && !matches!(next, 'x' | 'X'));
    // Past nine rows, a label may grow by a digit.
    width.abs_diff(other) <= width / 12 && (is_lettered || letters.contains(['.', '0']))
}

/// `2024-01-05`, `5.1.2024`, `16x16`, `16 16`.
fn is_date_or_size(text: &str) -> bool {
    let numbers = text.split(['-', '/', '.', 'x', ' ', ',']).map(|part| part.parse().unwrap_or(0));
    match numbers.take(3).collect::<Vec<u16>>()[..] {
        [1900..2100, 1..13, 1..32] | [1..32, 1..32, 1900..2100] => text.len() != 9,
        [rows @ 10..50, columns] => rows == columns,
        _ => false,
    }
}
