//! The words of a line, and what one of them can mean.

use crate::sudoku::{Digits, Shape};

/// The characters that stand for an empty cell, besides `0`.
const BLANKS: &str = ".-*_?xX";
/// What programs print for an empty cell.
const BLANK_WORDS: [&str; 12] = [
    "-1",
    "-1.",
    "-1.0",
    "null",
    "none",
    "nil",
    "nan",
    "na",
    "<na>",
    "nothing",
    "missing",
    "undefined",
];
/// What parts the fields of a spreadsheet's row.
pub const DELIMITERS: [char; 4] = ['\t', ',', ';', '&'];
/// What is drawn between cells.
pub const WALLS: [char; 3] = ['|', '!', ':'];

pub fn is_separator(character: char) -> bool {
    matches!(
        character,
        ' ' | '\t' | ',' | ';' | '&' | '|' | '!' | ':' | '/' | '=' | '"' | '\'' | '`'
    )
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
    let mut others = text.chars().filter(|&next| !is_separator(next) && !matches!(next, '1'..='9'));
    let blank = others.next().filter(|&first| !is_digit_or_blank(first))?;
    let group = tokens(text).next()?.chars().count();
    let cells = characters(text).count();
    // Pairs are labels: `C1 C2 C3`.
    let is_cells = others.all(|other| other == blank)
        && text.matches(blank).count() > 3
        && text.contains(|next: char| next.is_ascii_digit())
        && (has_boxes(cells) || size_of_square(cells).is_some())
        && group != 2
        && tokens(text).all(|token| token.chars().count() == group);
    is_cells.then_some(blank)
}

/// Whether it has a piece of a puzzle in it, which no title or remark may have: 40 cells in a row, or 16 of which a
/// third are blanks. A number of under 20 digits is no such piece, however many zeros it has.
pub fn is_fragment(text: &str) -> bool {
    let is_piece = |cells: &str| {
        let (digits, zeros) = (cells.matches(char::is_numeric).count(), cells.matches('0').count());
        let blanks = cells.len() - digits + if cells.len() < 20 { 0 } else { zeros };
        digits > zeros + 1 && (cells.len() >= 40 || 3 * blanks >= cells.len())
    };
    text.len() >= 16
        && text
            .split(|next| !is_digit_or_blank(next))
            .any(|cells| cells.len() >= 16 && is_piece(cells))
}

/// Whether it is a spreadsheet's row with empty cells.
pub fn has_empty_fields(text: &str) -> bool {
    text.trim().split(DELIMITERS).filter(|field| field.trim().is_empty()).count() > 1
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Blank,
    /// 0 is one of them: only the whole puzzle tells whether it is a blank.
    Number(u8),
    /// `x` is one of them, likewise.
    Letter(u8),
}

impl Mark {
    pub fn of(token: &str) -> Option<Self> {
        match *token.as_bytes() {
            [digit @ b'0'..=b'9'] => Some(Self::Number(digit - b'0')),
            [letter] if letter.is_ascii_alphabetic() => Some(Self::Letter(letter)),
            [] | [b'.' | b'-' | b'*' | b'_' | b'?'] => Some(Self::Blank),
            [first @ (b'.' | b'-' | b'_'), second] if first == second => Some(Self::Blank),
            [b'*', b'*', _, .., b'*', b'*'] => {
                Self::of(token[2..token.len() - 2].trim_matches('*'))
            }
            _ if BLANK_WORDS.iter().any(|word| word.eq_ignore_ascii_case(token)) => {
                Some(Self::Blank)
            }
            _ => number(token).map(Self::Number),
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
    let whole_digits = token.bytes().take_while(u8::is_ascii_digit).count();
    let is_plain =
        matches!(token.as_bytes()[whole_digits..], [] | [b'.', ..] | [b'e' | b'E', b'+', ..]);
    if !(1..=2).contains(&whole_digits) || !is_plain {
        return None;
    }
    let value: f64 = token.parse().ok()?;
    (value.fract() == 0.0 && value < 100.0).then_some(value as u8)
}

/// The digits pencilled into a cell, without the marks that forums put around them. `digit` gives
/// what a character stands for.
pub fn pencilled(token: &str, digit: impl Fn(u8) -> Option<u8>) -> Option<Digits> {
    let is_markup = |byte: u8| byte.is_ascii_punctuation() || byte.is_ascii_alphabetic();
    let mut digits = Digits::default();
    for byte in token.bytes() {
        match digit(byte) {
            Some(digit) if digits.contains(digit) => return None,
            Some(digit) => digits = digits | Digits::from_iter([digit]),
            None if is_markup(byte) => {}
            None => return None,
        }
    }
    (!digits.is_empty()).then_some(digits)
}

/// The digit that `byte` stands for in the usual symbols, 1 to 9 and then A on.
pub fn usual_digit(byte: u8, size: usize) -> Option<u8> {
    let digit = char::from(byte).to_digit(36).filter(|_| !byte.is_ascii_lowercase())?;
    (1..=size).contains(&(digit as usize)).then_some(digit as u8)
}

/// Whether the row could be one of a grid of this size: all marks, or all pencilmarks.
pub fn fits(row: &[&str], size: usize) -> bool {
    let is_mark = |token: &&str| match Mark::of(token) {
        Some(Mark::Number(number)) => usize::from(number) <= size,
        mark => mark.is_some(),
    };
    let is_pencilled = |token: &&str| {
        (!token.contains('.') || token.len() == size)
            && pencilled(token, |byte| usual_digit(byte, size)).is_some()
    };
    row.len() == size && (row.iter().all(is_mark) || row.iter().all(is_pencilled))
}

/// Whether it reads as language: letters in a row that are not blanks.
pub fn is_word(token: &str) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic();
    let is_blank = |byte: &u8| byte.eq_ignore_ascii_case(&b'x');
    let has_letters = (token.as_bytes().windows(2))
        .any(|pair| pair.iter().all(is_letter) && !pair.iter().all(is_blank));
    (has_letters && Mark::of(token).is_none())
        || token.chars().any(|character| !character.is_ascii() && character.is_alphabetic())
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
