//! Turns an outcome into a record, a message and an exit code.

use std::fmt::Display;
use std::io::Write;

use backtrail::Limit;
use backtrail::sudoku::{Answer, Board};

use super::format::{Format, Record};
use super::input::Place;
use crate::batch::Output;
use crate::exit::Exit;

/// What is said about one puzzle.
pub struct Reply<'a, 'b> {
    pub place: Place<'a>,
    pub format: Format,
    /// Whether the puzzle may get many records.
    pub is_list: bool,
    pub nodes: u64,
    pub output: &'a mut Output<'b>,
}

impl Reply<'_, '_> {
    pub fn answer(&mut self, answer: &Answer) {
        match answer {
            Answer::Unique(board) => self.record("unique", Some(board), None),
            Answer::Solved(board) => self.record("solved", Some(board), None),
            Answer::Multiple(board) => {
                self.note(
                    Exit::Success,
                    "multiple solutions; this is the smallest in reading order",
                );
                self.record("multiple", Some(board), None);
            }
            Answer::None => {
                self.note(Exit::NoSolution, "no solution");
                self.record("none", None, None);
            }
            Answer::Invalid(clash) => self.failure("invalid", Exit::NoSolution, clash),
            Answer::Unknown(Limit::Cancelled) => {
                self.output.begin_placeholders();
                self.record("unknown", None, Some("interrupted"));
            }
            Answer::Unknown(limit) => self.failure("unknown", Exit::Limit, limit),
            _ => unreachable!("the command knows every answer of its own library"),
        }
    }

    pub fn malformed(&mut self, cause: &str) {
        self.note(Exit::Error, cause);
        self.record("malformed", None, Some(&format!("{}: {cause}", self.place)));
    }

    fn failure(&mut self, status: &'static str, exit: Exit, cause: impl Display) {
        self.note(exit, &cause);
        self.record(status, None, Some(&cause.to_string()));
    }

    fn record(&mut self, status: &'static str, solution: Option<&Board>, error: Option<&str>) {
        let puzzle = self.is_list.then_some(self.place);
        let record = Record { status, solution, nodes: self.nodes, error, puzzle };
        self.format.write(&record, self.output.text());
    }

    pub fn line(&mut self, line: impl Display) {
        writeln!(self.output.text(), "{line}").expect("a vector takes any write");
    }

    pub fn note(&mut self, exit: Exit, message: impl Display) {
        self.output.note(exit, format_args!("{}: {message}", self.place));
    }
}
