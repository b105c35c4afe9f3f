//! Tells what a line is, as far as that shows without its neighbours.

use super::dress::without_words;
use super::line::Line;
use super::lists::Piece;
use crate::sudoku::read::entry::Outcome;
use crate::sudoku::read::grid::{Role, heading_length};
use crate::sudoku::read::notation::killer;
use crate::sudoku::read::token::{
    DELIMITERS, Mark, characters, false_blank, has_empty_fields, is_separator, is_size, is_word,
    tokens,
};
use crate::sudoku::read::{Layout, Options};

/// More than a row of the largest grid takes, in any notation.
const MAX_ROW_BYTES: usize = 3000;

pub enum Kind<'a> {
    /// Syntax that parts nothing, such as the comma between two lists.
    Nothing,
    Gap,
    Title,
    /// Too few digits for a row: a count, or the size of what follows.
    Numbers,
    /// The sums of a killer's cages.
    Sums(Vec<(String, u32)>),
    /// A row of a grid in letters, or a title, as its neighbours will tell.
    Letters,
    Row(Role, &'a str),
    Puzzles(Vec<Outcome>),
}

impl<'a> Kind<'a> {
    pub fn of(piece: &'a Piece, options: &Options) -> Self {
        let text = &*piece.text;
        let may_be_row = options.layout != Some(Layout::Line);
        let line = Line { number: piece.line, text, options, may_be_row, is_list: piece.is_part };
        let heading = heading_length(text);
        if heading.is_some_and(|length| length > 49) {
            return Self::Title;
        }
        if may_be_row
            && text.len() <= MAX_ROW_BYTES
            && line.may_be_huge_row()
            && text.contains(['0', '.'])
        {
            return Self::Row(Role::Cells, text);
        }
        if options.layout != Some(Layout::Grid)
            && let Some(puzzles) = line.puzzles()
        {
            return Self::Puzzles(puzzles);
        }
        let kind = match heading {
            Some(length) => Self::Row(Role::Heading(length), text),
            None if !text.contains(char::is_alphanumeric) => Self::of_punctuation(text),
            None => Self::of_text(text),
        };
        match kind {
            Self::Row(Role::Cells | Role::Heading(_), row) if !may_be_row || is_too_long(row) => {
                Self::Puzzles(vec![Err(line.error())])
            }
            Self::Title if line.has_remains() => Self::Puzzles(vec![Err(line.error())]),
            Self::Row(..) if text.len() > MAX_ROW_BYTES => Self::Gap,
            Self::Numbers | Self::Row(Role::Cells, _) if piece.is_cut_off => {
                Self::Row(Role::Cells, text)
            }
            kind if piece.is_part => kind.within_list(text),
            kind => kind,
        }
    }

    fn of_punctuation(text: &'a str) -> Self {
        let count = |wanted: &[char]| text.matches(wanted).count();
        let unbulleted = text.trim_start().strip_prefix("- ").unwrap_or(text);
        let mut strokes = unbulleted.matches(['-', '*', '_', '.', '?']);
        match strokes.next() {
            _ if text.contains(['=', '~']) => Self::Row(Role::Rule, text),
            // A plus at one end joins strings.
            _ if text.contains('+') && (!text.contains("..") || text.matches('+').count() > 1) => {
                Self::Row(Role::Rule, text)
            }
            Some(first) if strokes.any(|other| other != first) => Self::Row(Role::Rule, text),
            Some("." | "?") if text.trim().len() < 4 => Self::Numbers,
            Some("." | "?") => Self::Row(Role::Cells, text),
            Some(_) => Self::Row(Role::Dashes, text),
            None if !text.chars().all(is_separator) => Self::Title,
            None if count(&DELIMITERS) >= 3 || count(&['|', '!']) >= 2 => {
                Self::Row(Role::Empty, text)
            }
            None => Self::Gap,
        }
    }

    fn of_text(text: &'a str) -> Self {
        if let Some(sums) = killer::sums(text) {
            return Self::Sums(sums);
        }
        if is_lettered_row(text) {
            return Self::Letters;
        }
        // Only the other rows tell a note beside the grid from a damaged cell.
        if has_empty_fields(text) && ends_with_word_field(text) && is_row_despite_words(text) {
            return Self::Row(Role::Cells, text);
        }
        let row = without_words(text);
        if (tokens(row).any(is_word) && !is_row_despite_words(row))
            || is_date_or_size(row.trim_matches(is_separator))
        {
            return Self::Title;
        }
        let has_places =
            row.contains("  ") || row.contains('|') || row.matches(DELIMITERS).count() >= 3;
        match characters(row).count() {
            ..4 if !has_places && row.contains(char::is_alphabetic) => Self::Title,
            ..4 if !has_places => Self::Numbers,
            _ => Self::Row(Role::Cells, row),
        }
    }

    /// Between brackets, only what has the look of data counts.
    fn within_list(self, text: &str) -> Self {
        let (words, cells) = (tokens(text).count(), characters(text).count());
        // A year or a rating in brackets is not a row in a string, which a comma would follow.
        let is_number = text.trim().bytes().all(|byte| byte.is_ascii_digit());
        let is_listed = text.trim_end().ends_with(',');
        let is_rating = tokens(text).all(is_decimal) && words < 4;
        let is_data = (is_listed || !is_rating)
            && (words >= 3 || cells >= 9 || (words == 1 && cells >= 4 && !is_number));
        match self {
            Self::Numbers if words == 3 => self,
            Self::Row(Role::Cells | Role::Heading(_) | Role::Dashes, _) if is_data => self,
            // A list may leave its blanks out: `[8,,,]`.
            Self::Row(Role::Cells | Role::Empty, _) if text.matches(',').count() >= 3 => self,
            Self::Puzzles(_) | Self::Title => self,
            // A name in a program is no row.
            Self::Letters
                if !is_listed && !text.contains('.') && text.contains(char::is_lowercase) =>
            {
                Self::Title
            }
            Self::Letters => self,
            _ => Self::Nothing,
        }
    }
}

/// Whether the words are candidates in a large grid, or one cell is damaged.
fn is_row_despite_words(text: &str) -> bool {
    let fields = || text.split(DELIMITERS).map(str::trim);
    let numbers = fields().filter(|field| matches!(Mark::of(field), Some(Mark::Number(_)))).count();
    let odd = fields().filter(|field| Mark::of(field).is_none()).count();
    (tokens(text).count() >= 12
        && !text.contains(char::is_lowercase)
        && text.contains(|next: char| next.is_ascii_digit()))
        || (fields().count() >= 9
            && odd == 1
            && numbers > 0
            && fields().next().and_then(Mark::of).is_some())
}

fn ends_with_word_field(text: &str) -> bool {
    let last = text.rsplit(DELIMITERS).map(str::trim).find(|field| !field.is_empty());
    last.is_some_and(|field| field.starts_with(char::is_alphabetic) && is_word(field))
}

fn is_too_long(row: &str) -> bool {
    let longest = tokens(row).map(str::len).max().unwrap_or(0);
    let is_pencilled = longest == 81 && row.trim().len() == 81;
    row.len() > MAX_ROW_BYTES || tokens(row).count() > 60 || (longest > 49 && !is_pencilled)
}

/// Whether it has letters side by side, in groups of one length that make up a row.
fn is_lettered_row(text: &str) -> bool {
    let length = tokens(text).next_back().map_or(0, str::len);
    // The first may be the row's label.
    let groups = tokens(text)
        .enumerate()
        .filter(|(index, token)| *index > 0 || token.len() > 2 || token.len() == length);
    let is_cell = |byte: u8| byte.is_ascii_alphanumeric() || b".-*_".contains(&byte);
    tokens(text).any(is_word)
        && !has_empty_fields(text)
        && is_size(groups.clone().count() * length)
        && groups.clone().all(|(_, token)| token.len() == length && token.bytes().all(is_cell))
}

/// Whether a line of letters is the first row of a grid rather than a title.
pub fn starts_grid(letters: &str, next_row: Option<&str>) -> bool {
    let word = letters.trim();
    let is_capitalised = word.starts_with(char::is_uppercase)
        && word.chars().skip(1).all(|next| next.is_lowercase() || next.is_ascii_digit());
    word.matches('.').count() > 3
        || false_blank(word).is_some()
        || (!is_capitalised && next_row.is_some_and(|row| are_rows_alike(word, row)))
}

/// Whether a line of letters and its neighbour could be rows of one grid.
pub fn are_rows_alike(letters: &str, row: &str) -> bool {
    let (width, other) = (characters(letters).count(), characters(row).count());
    match width {
        // Past nine rows, a label may grow by a digit.
        12.. => width.abs_diff(other) <= 1,
        _ => {
            width == other
                && (row.contains(|next: char| next.is_alphabetic() && !matches!(next, 'x' | 'X'))
                    || letters.contains(['.', '0']))
        }
    }
}

/// `11.7`, `1.25`.
fn is_decimal(token: &str) -> bool {
    token.split_once('.').is_some_and(|(whole, part)| {
        [whole, part].iter().all(|digits| digits.parse::<u8>().is_ok())
    })
}

/// `2024-01-05`, `5.1.2024`, `16x16`, `16 16`.
fn is_date_or_size(text: &str) -> bool {
    let day = text.split(' ').next().unwrap_or_default();
    let numbers = |text: &str, between: &[char]| -> Vec<u16> {
        text.split(between).map(|part| part.parse().ok()).collect::<Option<_>>().unwrap_or_default()
    };
    let is_date = match numbers(day, &['-', '/', '.'])[..] {
        [1900..2100, 1..=12, 1..=31] | [1..=31, 1..=31, 1900..2100] => {
            day.len() == 10 || day.contains('/')
        }
        _ => false,
    };
    is_date || matches!(numbers(text, &['x', ' '])[..], [rows @ 10..50, columns] if rows == columns)
}
