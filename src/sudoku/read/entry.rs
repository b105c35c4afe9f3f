//! What reading gives: a puzzle and how it was written, or a refusal.

use super::Symbols;
use crate::Sudoku;
use crate::sudoku::doubt::Unread;
use crate::sudoku::{Board, BuildError, Variant};

/// How a puzzle is laid out in its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// All on one line.
    Line,
    /// A row a line.
    Grid,
    /// A TOML puzzle file, which holds one puzzle of any variants.
    Toml,
}

/// A puzzle, and how it was written.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) sudoku: Sudoku,
    pub(super) line: usize,
    pub(super) layout: Layout,
    pub(super) symbols: Symbols,
    pub(super) has_assumed_boxes: bool,
    pub(in crate::sudoku) notes: Option<Box<Notes>>,
}

/// What a puzzle file or a link says beside the puzzle.
#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "links"), expect(dead_code, reason = "only the writers read them all"))]
pub(in crate::sudoku) struct Notes {
    pub title: String,
    pub author: String,
    pub rules: String,
    pub solution: Option<Board>,
    /// Only a link has these two.
    pub unread: Option<Unread>,
    pub attempt: Option<Sudoku>,
}

impl Entry {
    /// A puzzle on one line, in numbers from 1.
    #[inline]
    pub(super) fn on_line(line: usize, sudoku: Sudoku) -> Self {
        let symbols = Symbols::default();
        Self { sudoku, line, layout: Layout::Line, symbols, has_assumed_boxes: false, notes: None }
    }

    /// The puzzle with these rules as well, which are written at `line`.
    pub(super) fn with_variants(
        self,
        variants: impl IntoIterator<Item = Variant>,
        line: usize,
    ) -> Outcome {
        match self.sudoku.with_variants(variants) {
            Ok(sudoku) => Ok(Self { sudoku, ..self }),
            Err(fault) => Err(self.layout.error(line, fault)),
        }
    }

    /// The entry with this as its stated solution, which its file or link then carries.
    ///
    /// # Errors
    /// If it does not solve the puzzle.
    pub fn with_solution(mut self, solution: Board) -> Result<Self, BuildError> {
        if solution.size() != self.sudoku.shape().size() || solution.digits().contains(&0) {
            return Err(BuildError::Solution("does not fill the grid"));
        }
        self.sudoku.check_solution(&solution)?;
        self.notes.get_or_insert_default().solution = Some(solution);
        Ok(self)
    }

    /// The grid as a player has filled it in. Only a link tells that from the puzzle.
    pub fn attempt(&self) -> &Sudoku {
        self.notes.as_ref().and_then(|notes| notes.attempt.as_ref()).unwrap_or(&self.sudoku)
    }

    pub(super) fn is_full(&self) -> bool {
        !self.sudoku.board().digits().contains(&0)
    }

    /// Whether it has all these givens, and something more.
    pub(super) fn goes_on_from(&self, start: &Board) -> bool {
        let board = self.sudoku.board();
        let givens = || start.digits().iter().zip(board.digits()).filter(|(given, _)| **given != 0);
        start.size() == board.size()
            && (start != board || self.sudoku.pencilmarks().is_some())
            && givens().next().is_some()
            && givens().all(|(given, digit)| given == digit)
    }

    /// The puzzle.
    pub fn sudoku(&self) -> &Sudoku {
        &self.sudoku
    }

    /// The line where it starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// How it is laid out.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// What stands for its digits.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// Whether its boxes are oblong, and were taken to be wider than high since nothing said.
    pub fn has_assumed_boxes(&self) -> bool {
        self.has_assumed_boxes && self.sudoku.shape().boxes().is_some()
    }
}

/// Why a text is not a puzzle. It displays as the cause, without the [line](Self::line).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct ParseError {
    pub(super) line: usize,
    pub(super) layout: Layout,
    pub(super) cause: String,
}

impl ParseError {
    /// The line of the text at fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// How the text seems to be laid out.
    pub fn layout(&self) -> Layout {
        self.layout
    }
}

impl Layout {
    pub(super) fn error(self, line: usize, cause: impl ToString) -> ParseError {
        ParseError { line, layout: self, cause: cause.to_string() }
    }
}

pub(super) type Outcome = Result<Entry, ParseError>;

impl From<Sudoku> for Entry {
    fn from(sudoku: Sudoku) -> Self {
        Self::on_line(1, sudoku)
    }
}
