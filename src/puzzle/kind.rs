//! The one definition of a kind of puzzle.

use std::fmt;

use super::Puzzle;
use super::file::Section;
use super::link::Part;
use crate::{Model, Rule};

/// A kind of pencil puzzle: its names, its rules in words, how its clues are written, and its model.
pub struct Kind {
    /// What people call it.
    pub title: &'static str,
    /// Its name in a `pzprv3` file, and then any others that links and `--kind` may use.
    pub names: &'static [&'static str],
    /// Its rules, in a few sentences.
    pub rules: &'static str,
    /// What a link holds after the board's size.
    pub link: &'static [Part],
    /// What a `pzprv3` file holds after the board's size.
    pub file: &'static [Section],
    /// Declares the variables, adds the named rules, and [shows](Model::show) the answer and the clues.
    pub model: fn(&Puzzle, &mut Model),
    /// What only some kinds need.
    pub extras: &'static [Extra],
}

/// Something more about a kind. All but the first two guide the [`Generator`](super::Generator).
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Extra {
    /// A puzzle that is read in any form must pass this, as a Sudoku must be square.
    Check(fn(&Puzzle) -> Result<(), PuzzleError>),
    /// Builds a [`Shortcut`](super::Shortcut) as a kind builds its model, and returns its `proof`.
    Shortcut(fn(&Puzzle, &mut Model) -> Rule),
    /// The least and the greatest number in a new puzzle. Without this, they are 0 and the board's longer side.
    Numbers(i64, i64),
    /// A clue with no number is an ordinary one, as a plain black cell is.
    Unnumbered,
    /// The clues make the board what it is, as islands do, and there is one to about so many cells. A question mark
    /// must be allowed for a number.
    Regions(usize),
    /// There are as many rooms as rows.
    RoomPerRow,
    /// Rooms are rectangles.
    Rectangles,
}

impl Kind {
    /// The one of `kinds` that has this name or title, in any case, and with or without spaces and dashes.
    ///
    /// # Errors
    /// If there is none.
    pub fn find(name: &str, kinds: &[&'static Self]) -> Result<&'static Self, PuzzleError> {
        let letters = |text: &str| text.replace([' ', '-', '_'], "").to_lowercase();
        let is_it = |kind: &&Self| {
            kind.names.iter().chain([&kind.title]).any(|own| letters(own) == letters(name))
        };
        let unknown = || PuzzleError::new(format!("{name:?} is not a kind that is known here"));
        kinds.iter().copied().find(is_it).ok_or_else(unknown)
    }

    /// Its name in the links and files that are written.
    pub(super) fn written_name(&self) -> &'static str {
        let other = |part: &Part| if let Part::WrittenAs(name) = *part { Some(name) } else { None };
        self.link.iter().find_map(other).unwrap_or(self.names[0])
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.names == other.names
    }
}

impl Eq for Kind {}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.title)
    }
}

/// Why a puzzle cannot be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct PuzzleError {
    cause: String,
    line: Option<usize>,
}

impl PuzzleError {
    /// An error that says `cause`.
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), line: None }
    }

    /// The same at a line of a text, unless it has one.
    #[must_use]
    pub fn at(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    /// The same in a text with so many more lines at its start.
    pub(super) fn after(self, lines: usize) -> Self {
        Self { line: self.line.map(|line| line + lines), ..self }
    }

    /// The same, said of `place`.
    #[must_use]
    pub fn of(self, place: impl fmt::Display) -> Self {
        Self { cause: format!("{place}: {}", self.cause), ..self }
    }

    /// The line at fault, from 1, if the text has several.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}
