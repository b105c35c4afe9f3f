//! What stands for the digits of a puzzle.

use std::collections::BTreeSet;
use std::ops::Range;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use super::token::{Mark, is_size};
use super::{Layout, ParseError};

const DIGITS_THEN_LETTERS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// What stands for each digit: numbers from 1, which is the default, numbers from 0, or a character
/// each. Parse it from the characters in order, with ranges if you like: `0-9A-F`, `WORDPLAYS`.
/// Numbers are written as one range: `0-15`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symbols(Kind);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    FromOne,
    FromZero,
    Characters(Arc<str>),
}

impl Symbols {
    /// What stands for `digit`, and `.` for 0 or a digit that has no symbol.
    pub fn name(&self, digit: u8) -> &str {
        static NUMBERS: LazyLock<Vec<String>> =
            LazyLock::new(|| (0..=u8::MAX).map(|number| number.to_string()).collect());
        let Some(index) = usize::from(digit).checked_sub(1) else { return "." };
        match &self.0 {
            Kind::FromOne => &NUMBERS[index + 1],
            Kind::FromZero => &NUMBERS[index],
            Kind::Characters(characters) => characters.get(index..=index).unwrap_or("."),
        }
    }

    fn of(characters: &str) -> Self {
        Self(Kind::Characters(characters.into()))
    }

    /// How many there are, unless they are numbers.
    pub(super) fn count(&self) -> Option<usize> {
        if let Kind::Characters(characters) = &self.0 { Some(characters.len()) } else { None }
    }

    /// The digit of a mark, 0 for a blank. Case matters only where the symbols have both.
    pub(super) fn digit(&self, mark: Mark, size: usize) -> Option<u8> {
        let position = |all: &str, symbol: char| {
            let loose = || all.find(|known: char| known.eq_ignore_ascii_case(&symbol));
            all.find(symbol).or_else(loose).map(|index| index as u8 + 1)
        };
        let digit = match (&self.0, mark) {
            (Kind::FromOne, Mark::Number(number)) => Some(number),
            (Kind::FromZero, Mark::Number(number)) => Some(number + 1),
            (Kind::Characters(all), _) => mark.character().and_then(|symbol| position(all, symbol)),
            _ => None,
        };
        digit.filter(|&digit| usize::from(digit) <= size).or(mark.is_blank().then_some(0))
    }

    /// The symbols that a puzzle with these marks uses. `is_compact` says that nothing separates them.
    pub(super) fn infer(marks: &[Mark], size: usize, is_compact: bool) -> Result<Self, String> {
        let used: BTreeSet<Mark> = marks.iter().copied().filter(|mark| !mark.is_blank()).collect();
        let letters = used.iter().filter(|mark| matches!(mark, Mark::Letter(_))).count();
        let has = |marks: Range<Mark>| used.range(marks).next().is_some();
        let is_lowercase = letters > 0 && !has(Mark::Letter(0)..Mark::Letter(b'a'));
        let run = |first: usize| match &DIGITS_THEN_LETTERS[first..first + size] {
            run if is_lowercase && first + size <= 36 => Self::of(&run.to_lowercase()),
            run => Self::of(run),
        };
        let is_lettered = match size {
            ..=9 => letters == used.len() && letters >= size / 2,
            _ => !has(Mark::Number(10)..Mark::Letter(0)) && (is_compact || letters > 0),
        };
        let from_one = if is_lettered { run(1) } else { Self::default() };
        let has_top = used.iter().any(|&mark| from_one.digit(mark, size) == Some(size as u8));
        let usual = match is_lettered {
            true if letters == used.len() && letters > 0 => run(10),
            _ if !counts_from_zero(marks, size, has_top)? => from_one,
            true => run(0),
            false => Self(Kind::FromZero),
        };
        let own: String = used.iter().filter_map(|mark| mark.character()).collect();
        let is_unusual = used.iter().any(|&mark| usual.digit(mark, size).is_none());
        Ok(if is_lettered && is_unusual && own.len() == size { Self::of(&own) } else { usual })
    }
}

/// Whether 0 is a digit rather than a blank. `has_top` says that the last symbol of a count from 1 is
/// there.
fn counts_from_zero(marks: &[Mark], size: usize, has_top: bool) -> Result<bool, String> {
    const DOUBT: &str = "0 may be a digit or a blank; say which with --symbols";
    let zeros: Vec<usize> = (0..marks.len()).filter(|&at| marks[at] == Mark::Number(0)).collect();
    let rows: BTreeSet<usize> = zeros.iter().map(|at| at / size).collect();
    let columns: BTreeSet<usize> = zeros.iter().map(|at| at % size).collect();
    let could_be_digits = rows.len() == zeros.len() && columns.len() == zeros.len();
    // In the largest grids x is a symbol.
    let has_x = size < 33 && marks.iter().any(|mark| matches!(mark, Mark::Letter(b'x' | b'X')));
    match (has_x || marks.contains(&Mark::Blank), size > 9) {
        _ if has_top || zeros.is_empty() => Ok(false),
        (true, true) => Ok(true),
        (false, true) => Ok(could_be_digits && zeros.len() == size),
        (true, false) if could_be_digits => Err(format!("{DOUBT} 0-{} or 1-{size}", size - 1)),
        (_, false) => Ok(false),
    }
}

impl FromStr for Symbols {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut characters = String::new();
        for (at, next) in text.char_indices() {
            match (characters.chars().next_back(), text[at..].chars().nth(1)) {
                (Some(a), Some(z)) if next == '-' && a < z => characters.extend((a..z).skip(1)),
                _ => characters.push(next),
            }
        }
        let distinct = BTreeSet::from_iter(characters.chars().filter(char::is_ascii_alphanumeric));
        let are_distinct = distinct.len() == characters.len() && is_size(distinct.len());
        let cause = "expected 4 to 49 different letters or digits, as in 0-9A-F or WORDPLAYS";
        match text.split_once('-').map(|(first, last)| (first, last.parse())) {
            Some(("0", Ok(10..49_usize))) => Ok(Self(Kind::FromZero)),
            Some(("1", Ok(last))) if is_size(last) => Ok(Self(Kind::FromOne)),
            _ if are_distinct => Ok(Self::of(&characters)),
            _ => Err(Layout::Line.error(1, cause)),
        }
    }
}
