//! What stands for the digits of a puzzle.

use std::collections::{BTreeSet, HashSet};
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
        match &self.0 {
            Kind::Characters(characters) => Some(characters.len()),
            Kind::FromOne | Kind::FromZero => None,
        }
    }

    /// The digit of a mark, 0 for a blank. Case matters only where the symbols have both.
    pub(super) fn digit(&self, mark: Mark, size: usize) -> Option<u8> {
        let position = |characters: &str, byte: u8| {
            let exact = characters.bytes().position(|known| known == byte);
            let loose = || characters.bytes().position(|known| known.eq_ignore_ascii_case(&byte));
            exact.or_else(loose).map(|index| index as u8 + 1)
        };
        let digit = match (&self.0, mark) {
            (Kind::FromOne, Mark::Number(number)) => Some(number),
            (Kind::FromZero, Mark::Number(number)) => Some(number + 1),
            (Kind::Characters(all), Mark::Number(number @ ..=9)) => position(all, b'0' + number),
            (Kind::Characters(all), Mark::Letter(letter)) => position(all, letter),
            _ => None,
        };
        digit.filter(|&digit| usize::from(digit) <= size).or(mark.is_blank().then_some(0))
    }

    /// The symbols that a puzzle with these marks uses. `is_compact` says that nothing parts them.
    pub(super) fn infer(marks: &[Mark], size: usize, is_compact: bool) -> Result<Self, String> {
        let (mut numbers, mut letters) = (BTreeSet::new(), BTreeSet::new());
        for mark in marks.iter().filter(|mark| !mark.is_blank()) {
            match *mark {
                Mark::Number(number) => numbers.insert(number),
                Mark::Letter(letter) => letters.insert(letter),
                Mark::Blank => false,
            };
        }
        let is_lowercase = !letters.is_empty() && letters.iter().all(u8::is_ascii_lowercase);
        let run = |first: usize| {
            let run = &DIGITS_THEN_LETTERS[first..first + size];
            Self::of(&if is_lowercase && first + size <= 36 {
                run.to_lowercase()
            } else {
                run.into()
            })
        };
        let takes_all = |symbols: &Self| marks.iter().all(|&m| symbols.digit(m, size).is_some());
        let is_lettered = match size {
            ..=9 => numbers.is_empty() && letters.len() >= size / 2,
            _ => numbers.last() <= Some(&9) && (is_compact || !letters.is_empty()),
        };
        let usual = if !is_lettered {
            let has_top = numbers.contains(&(size as u8));
            Self(if counts_from_zero(marks, size, has_top)? {
                Kind::FromZero
            } else {
                Kind::FromOne
            })
        } else if numbers.is_empty() && !letters.is_empty() {
            run(10)
        } else {
            let has_top = marks.iter().any(|&mark| run(1).digit(mark, size) == Some(size as u8));
            run(usize::from(!counts_from_zero(marks, size, has_top)?))
        };
        if is_lettered && !takes_all(&usual) && numbers.len() + letters.len() == size {
            let all = numbers.iter().map(|number| b'0' + number).chain(letters);
            return Ok(Self::of(&all.map(char::from).collect::<String>()));
        }
        Ok(usual)
    }
}

/// Whether 0 is a digit rather than a blank. `has_top` says that the last symbol of a count from 1 is
/// there.
fn counts_from_zero(marks: &[Mark], size: usize, has_top: bool) -> Result<bool, String> {
    let zeros = (0..marks.len()).filter(|&place| marks[place] == Mark::Number(0));
    let count = zeros.clone().count();
    if has_top || count == 0 {
        return Ok(false);
    }
    let differ = |line: &dyn Fn(usize) -> usize| {
        zeros.clone().map(line).collect::<HashSet<_>>().len() == count
    };
    let could_be_digits = differ(&|place| place / size) && differ(&|place| place % size);
    // In the largest grids x is a symbol.
    let is_other_blank =
        |mark: &Mark| matches!((mark, size), (Mark::Blank, _) | (Mark::Letter(b'x' | b'X'), 0..33));
    match (marks.iter().any(is_other_blank), size > 9) {
        (true, true) => Ok(true),
        (false, true) => Ok(could_be_digits && count == size),
        (true, false) if could_be_digits => Err(format!(
            "0 may be a digit or a blank; say which with --symbols 0-{} or --symbols 1-{size}",
            size - 1
        )),
        (_, false) => Ok(false),
    }
}

impl FromStr for Symbols {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.split_once('-').map(|(first, last)| (first, last.parse())) {
            Some(("0", Ok(last @ 10..49_usize))) if is_size(last + 1) => {
                return Ok(Self(Kind::FromZero));
            }
            Some(("1", Ok(last))) if is_size(last) => return Ok(Self(Kind::FromOne)),
            _ => {}
        }
        let (mut characters, mut rest) = (String::new(), text.as_bytes());
        while let Some(&first) = rest.first() {
            let (last, length) = match *rest {
                [_, b'-', last, ..] if first < last => (last, 3),
                _ => (first, 1),
            };
            characters.extend((first..=last).map(char::from));
            rest = &rest[length..];
        }
        let distinct: HashSet<char> =
            characters.chars().filter(char::is_ascii_alphanumeric).collect();
        if distinct.len() == characters.len() && is_size(distinct.len()) {
            return Ok(Self::of(&characters));
        }
        let cause = "expected 4 to 49 different letters or digits, as in 0-9A-F or WORDPLAYS";
        Err(Layout::Line.error(1, cause))
    }
}
