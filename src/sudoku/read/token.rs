//! The words of a line, and what one of them can mean.

use crate::sudoku::{Digits, Shape};

/// The characters that stand for an empty cell, besides `0`.
const BLANKS: &str = ".-*_?xX";
/// What programs print for an empty cell.
const BLANK_WORDS: &str = "-1 -1. -1.0 null none nil nan na <na> nothing missing undefined";
/// What separates the fields of a spreadsheet's row.
pub const DELIMITERS: [char; 4] = ['\t', ',', ';', '&'];
/// What is drawn between cells.
pub const WALLS: [char; 3] = ['|', '!', ':'];

#[inline]
pub fn is_separator(character: char) -> bool {
    let is_among = |list: &[char]| list.iter().fold(false, |is, &own| is | (own == character));
    is_among(&[' ', '/', '=', '"', '\'', '`']) | is_among(&DELIMITERS) | is_among(&WALLS)
}

pub fn tokens(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(is_separator).filter(|token| !token.is_empty())
}

/// Each character that may be a cell. A `+` only marks the digit after it as placed.
pub fn characters(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.matches(|character| !is_separator(character) && character != '+')
}

/// Whether it is a digit or a blank, as nearly all of a line of cells is.
pub fn is_digit_or_blank(character: char) -> bool {
    character.is_ascii_digit() || BLANKS.contains(character)
}

/// The character that stands among digits where blanks would, though it is none: `53##7####`.
pub fn false_blank(text: &str) -> Option<char> {
    let cells = || characters(text).filter(|cell| !cell.contains(['[', '{', ']', '}']));
    let blank = text.chars().find(|next| "#Oo".contains(*next))?;
    let blanks = text.matches(blank).count();
    let digits = cells().filter(|cell| is_marked(cell)).count();
    let is_whole = digits + blanks == 9 || size_of_square(digits + blanks).is_some();
    (is_whole && blanks > 3 && digits > 0 && digits + blanks == cells().count()).then_some(blank)
}

/// Whether it has a digit other than 0.
pub fn is_marked(text: &str) -> bool {
    text.contains(|next| matches!(next, '1'..='9'))
}

pub fn is_blank(token: &str) -> bool {
    Mark::of(token).is_some_and(Mark::is_blank)
}

/// Whether it has a piece of a puzzle in it, which no title or remark may have: 40 cells in a row, or 16 of which a
/// third are blanks. A number of under 20 digits is no such piece, however many zeros it has.
pub fn is_fragment(text: &str) -> bool {
    let is_piece = |cells: &str| {
        let (digits, zeros) = (cells.matches(char::is_numeric).count(), cells.matches('0').count());
        let blanks = cells.len() - digits + if cells.len() < 20 { 0 } else { zeros };
        digits > zeros + 1 && (cells.len() >= 40 || 3 * blanks >= cells.len())
    };
    let mut runs = text.split(|next| !is_digit_or_blank(next));
    text.len() >= 16 && runs.any(|cells| cells.len() >= 16 && is_piece(cells))
}

pub fn is_size(size: usize) -> bool {
    Shape::SIZES.contains(&size)
}

pub fn has_boxes(size: usize) -> bool {
    Shape::of_size(size).is_ok_and(|shape| shape.boxes().is_some())
}

/// The size of the grid that has this many cells.
pub fn size_of_square(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&size| size * size == cells && is_size(size))
}

/// What is written in a cell that holds one symbol at most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Blank,
    /// 0 is one of them: only the whole puzzle tells whether it is a blank.
    Number(u8),
    /// `x` is one of them, likewise.
    Letter(u8),
}

impl Mark {
    #[inline]
    pub fn of(token: &str) -> Option<Self> {
        match *token.as_bytes() {
            [digit @ b'0'..=b'9'] => Some(Self::Number(digit - b'0')),
            [letter] if letter.is_ascii_alphabetic() => Some(Self::Letter(letter)),
            [] | [b'.' | b'-' | b'*' | b'_' | b'?'] => Some(Self::Blank),
            _ => Self::of_longer(token),
        }
    }

    fn of_longer(token: &str) -> Option<Self> {
        match *token.as_bytes() {
            [first @ (b'.' | b'-' | b'_'), second] if first == second => Some(Self::Blank),
            [b'*', b'*', _, .., b'*', b'*'] => Self::of(token.trim_matches('*')),
            [b'-' | b'<'.., ..] if is_among(token, BLANK_WORDS) => Some(Self::Blank),
            _ => number(token).map(Self::Number),
        }
    }

    pub fn character(self) -> Option<char> {
        match self {
            Self::Blank => None,
            Self::Number(number) => char::from_digit(number.into(), 10),
            Self::Letter(letter) => Some(letter.into()),
        }
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Self::Blank | Self::Number(0) | Self::Letter(b'x' | b'X'))
    }
}

/// A whole number of one or two digits, however a program prints it: `12`, `5.0`, `5u8`, `1.2e+01`.
fn number(token: &str) -> Option<u8> {
    let suffixes = ["u8", "i8", "u32", "i32", "usize", "L"];
    let token = suffixes.iter().find_map(|suffix| token.strip_suffix(suffix)).unwrap_or(token);
    let (whole, rest) = token.split_at(token.bytes().take_while(u8::is_ascii_digit).count());
    let is_plain = rest.is_empty() || rest.starts_with('.') || rest.contains('+');
    let value: f64 = token.parse().ok().filter(|_| is_plain && matches!(whole.len(), 1 | 2))?;
    (value.fract() == 0.0 && value < 100.0).then_some(value as u8)
}

/// The digits pencilled into a cell. `digit` gives what a character stands for. They stand side by side,
/// perhaps among the marks of a forum (`*678`, `u5`, `12a`), or each in its own place (`1.3.`).
pub fn pencilled(token: &str, size: usize, digit: impl Fn(u8) -> Option<u8>) -> Option<Digits> {
    let is_gap = |byte: u8| digit(byte).is_none() && matches!(byte, b'.' | b'0');
    let in_place = |(place, byte)| is_gap(byte) || digit(byte) == Some(place);
    if token.len() == size && (1..).zip(token.bytes()).all(in_place) {
        return Some(token.bytes().filter_map(digit).collect());
    }
    let is_candidate = |next: char| next.is_ascii() && digit(next as u8).is_some();
    let is_sign = |next: char| next.is_ascii_punctuation() && next != '.';
    let is_label = |next: char| matches!(next.to_ascii_lowercase(), 'a'..='h' | 'u');
    let inner = token.trim_matches(|next| !is_candidate(next) && (is_sign(next) || is_label(next)));
    let candidates = || inner.bytes().filter(|&byte| !is_sign(byte.into()));
    let digits: Digits = candidates().map(&digit).collect::<Option<_>>()?;
    (!digits.is_empty() && digits.len() == candidates().count()).then_some(digits)
}

/// The cells of a text in which each takes `size` characters, the d-th being d or a blank. A few may be
/// amiss, so that a typo is reported and does not make another kind of puzzle.
pub fn positional(text: &str, size: usize) -> Option<Vec<&str>> {
    let is_amiss = |&(place, byte): &(usize, u8)| {
        !matches!(byte, b'.' | b'0') && usize::from(byte) != usize::from(b'1') + place % size
    };
    let amiss = text.bytes().enumerate().filter(is_amiss).count();
    let is_whole = size <= 9 && text.is_ascii() && text.len().is_multiple_of(size);
    (is_whole && amiss <= text.len() / 40)
        .then(|| (0..text.len()).step_by(size).map(|start| &text[start..start + size]).collect())
}

/// Whether it is such a text for one row of nine cells, each with a candidate.
pub fn is_pencilled_row(text: &str) -> bool {
    let has_candidate = |cell: &str| cell.contains(|next| next != '.' && next != '0');
    text.len() == 81 && positional(text, 9).is_some_and(|row| row.into_iter().all(has_candidate))
}

/// Whether it reads as language: letters in a row that are not blanks.
pub fn is_word(token: &str) -> bool {
    let is_pair =
        |two: &[u8]| two.iter().all(u8::is_ascii_alphabetic) && !two.eq_ignore_ascii_case(b"xx");
    token.as_bytes().windows(2).any(is_pair) && Mark::of(token).is_none()
        || token.contains(|next: char| !next.is_ascii() && next.is_alphabetic())
}

/// Whether it is one of the words of the `list`, in any case.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// The commonest of the values, and of those the largest.
pub fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| run[0])
}

/// Where in `text` its slice `part` starts.
pub fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
