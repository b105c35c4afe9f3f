//! What reading gives: a puzzle and how it was written, or a refusal.

use super::Symbols;
use crate::Sudoku;
use crate::sudoku::{Board, Variant};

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
pub struct Notes {
    pub title: String,
    pub author: String,
    pub rules: String,
    pub solution: Option<Board>,
    pub warning: Option<String>,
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

    /// The puzzle with its notes, or why their solution is none.
    #[cfg(any(feature = "toml", feature = "links"))]
    pub(super) fn with_notes(self, notes: Notes) -> Result<Self, String> {
        if let Some(solution) = &notes.solution {
            let (givens, digits) = (self.sudoku.board().digits(), solution.digits());
            if givens.len() != digits.len() || digits.contains(&0) {
                return Err(format!("the solution must fill the {} grid", self.sudoku.shape()));
            }
            let keeps_givens =
                givens.iter().zip(digits).all(|(given, digit)| [0, *digit].contains(given));
            let filled =
                self.sudoku.clone().with_givens(digits).map_err(|fault| fault.to_string())?;
            if !keeps_givens || filled.solve().board().is_none() {
                let broken =
                    if keeps_givens { "breaks the rules" } else { "differs from the givens" };
                return Err(format!("the stated solution {broken}"));
            }
        }
        Ok(Self { notes: Some(Box::new(notes)), ..self })
    }

    /// Why the puzzle may have rules that were not read, as when a link has drawings that no rule explains.
    pub fn warning(&self) -> Option<&str> {
        self.notes.as_ref()?.warning.as_deref()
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

/// `1 cell`, `2 cells`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl From<Sudoku> for Entry {
    fn from(sudoku: Sudoku) -> Self {
        Self::on_line(1, sudoku)
    }
}
