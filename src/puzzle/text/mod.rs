//! Forms of text that some kinds are published in, and that do not say their kind: a grid of words under its size,
//! a game ID of Simon Tatham's Portable Puzzle Collection, and a nonogram's `.non` file.

mod game_id;
mod grid;
mod line;
mod non;

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

pub use game_id::{game_id, split_number};
pub use line::line;

use super::{Kind, Puzzle, PuzzleError};

type Checked<T = ()> = Result<T, PuzzleError>;

/// Reads `text` as a puzzle of `kind`, or of one of `kinds` that differs from it as that form's puzzles do.
///
/// # Errors
/// If the kind has no such form, or the text is not in it.
pub fn read(kind: &'static Kind, kinds: &[&'static Kind], text: &str) -> Checked<Puzzle> {
    let puzzle = match (kind.names[0], is_game_id(text)) {
        ("nonogram", false) => non::read(kind, text),
        ("nonogram", true) => game_id::pattern(kind, text),
        ("hitori", _) => game_id::singles(kind, text),
        ("skyscrapers", _) => game_id::towers(kind, text),
        ("slither", _) => game_id::loopy(kind, text),
        ("kakuro", _) => grid::kakuro(kind, text),
        _ => grid::read(kind, kinds, text),
    };
    puzzle?.checked()
}

pub(super) fn is_game_id(text: &str) -> bool {
    let is_params = |params: &str| {
        params.starts_with(|first: char| first.is_ascii_digit())
            && params.chars().all(char::is_alphanumeric)
    };
    text.split_once([':', '#']).is_some_and(|(params, _)| is_params(params))
}

/// The number in `text`, which is `what`.
///
/// # Errors
/// If it is none within `range`.
pub fn number<T>(what: impl Display, text: &str, range: RangeInclusive<T>) -> Checked<T>
where
    T: FromStr + PartialOrd + Display,
{
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most, text) = (range.start(), range.end(), format!("{text:.20}"));
        PuzzleError::new(format!("{what} must be from {least} to {most}, not {text:?}"))
    })
}

/// Checks that there are as many `things` as there should be.
///
/// # Errors
/// If not.
pub fn expect_count(things: &str, found: usize, expected: usize) -> Checked {
    ensure(found == expected, || format!("expected {expected} {things}, but found {found}"))
}

fn ensure(holds: bool, cause: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(PuzzleError::new(cause())) }
}
