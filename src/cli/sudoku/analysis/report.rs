//! Says each thing in words or in JSON.

use std::fmt::Display;
use std::time::Instant;

use crate::sudoku::{Analysis, Cell, Entry};
use crate::{CancelToken, Sudoku};
use serde_json::Value;

use super::{Options, Style};
use crate::cli::exit::Exit;
use crate::cli::sudoku::reply::Reply;

/// What is said about one puzzle.
pub struct Report<'a, 'b> {
    pub reply: Reply<'a, 'b>,
    pub entry: &'a Entry,
    pub options: Options,
    pub cancel: CancelToken,
    pub started: Instant,
}

impl Report<'_, '_> {
    /// An analysis within what is left of the limits.
    pub fn analyse<'s>(&self, sudoku: &'s Sudoku) -> Analysis<'s> {
        let left = self.options.time_limit.map(|time| time.saturating_sub(self.started.elapsed()));
        let mut analysis = sudoku.analyse();
        analysis
            .time_limit(left)
            .cancel_on(self.cancel.clone())
            .symbols(self.entry.symbols().clone());
        analysis
    }

    pub fn is_json(&self) -> bool {
        self.options.output == Style::Json
    }

    pub fn say(&mut self, words: impl Display, object: Value) {
        if self.is_json() { self.reply.object(object) } else { self.reply.line(words) }
    }

    /// Says what JSON leaves out.
    pub fn remark(&mut self, words: impl Display) {
        if !self.is_json() {
            self.reply.line(words);
        }
    }

    /// For an answer that speaks for itself, and needs no message.
    pub fn fail(&mut self) {
        self.reply.output.set_exit(Exit::NoSolution);
    }

    pub fn symbol(&self, digit: u8) -> &str {
        self.entry.symbols().name(digit)
    }
}

/// `r1c1` for the top left.
pub fn name((row, col): Cell) -> String {
    format!("r{}c{}", row + 1, col + 1)
}

/// `[row, column, digit]`, from 1.
pub fn triple(((row, col), digit): (Cell, u8)) -> [usize; 3] {
    [row + 1, col + 1, digit.into()]
}
