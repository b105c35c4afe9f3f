//! Turns an outcome into a record, a message and an exit code.

use std::fmt::Display;
use std::io::Write;

use crate::Limit;
use crate::sudoku::{Answer, Board, Clash, Doubt, Entry, Symbols};
use serde::Serialize;

use super::format::{Format, Record};
use super::input::Place;
use crate::cli::batch::Output;
use crate::cli::exit::Exit;

/// What is said about one puzzle.
pub struct Reply<'a, 'b> {
    pub place: Place<'a>,
    /// Absent if it is malformed.
    pub entry: Option<&'a Entry>,
    pub format: Format,
    /// Whether the puzzle may get many records.
    pub is_list: bool,
    pub nodes: u64,
    pub output: &'a mut Output<'b>,
    /// Whether an object of JSON has been written, and so has said what was read.
    pub has_objects: bool,
}

/// The first object about a link says what was read of it.
#[derive(Serialize)]
struct Object<'a, T> {
    #[serde(flatten)]
    fields: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unread: Option<&'a [String]>,
}

impl<'a, 'b> Reply<'a, 'b> {
    pub fn new(
        place: Place<'a>,
        entry: Option<&'a Entry>,
        format: Format,
        output: &'a mut Output<'b>,
    ) -> Self {
        Self { place, entry, format, is_list: false, nodes: 0, output, has_objects: false }
    }

    pub fn answer(&mut self, answer: &Answer) {
        match answer {
            Answer::Unique(board) => self.record("unique", Some(board), None),
            Answer::Solved(board) => self.record("solved", Some(board), None),
            Answer::Multiple(board) => {
                let which = match board.size() {
                    ..=9 => "the smallest in reading order",
                    _ => "one of them",
                };
                self.note(
                    Exit::Success,
                    format_args!("multiple solutions; this is {which}{}", self.about_boxes()),
                );
                self.record("multiple", Some(board), None);
            }
            Answer::Ambiguous(board, limit) => {
                self.note(
                    Exit::Success,
                    format_args!("multiple solutions; this may not be the smallest, since {limit}"),
                );
                self.record("multiple", Some(board), None);
            }
            Answer::None => {
                self.note_no_solution();
                self.record("none", None, None);
            }
            Answer::Invalid(clash) => {
                self.failure("invalid", Exit::NoSolution, self.describe(clash))
            }
            Answer::Unknown(Limit::Cancelled) => {
                self.output.begin_placeholders();
                self.record("unknown", None, Some("interrupted"));
            }
            Answer::Unknown(limit) => self.failure("unknown", Exit::Limit, limit),
        }
    }

    pub fn doubt(&mut self, doubt: Doubt) {
        match doubt {
            Doubt::Stopped(limit) => self.answer(&Answer::Unknown(limit)),
            _ => self.failure("unread", Exit::Error, advice(&doubt)),
        }
    }

    pub fn note_no_solution(&mut self) {
        self.note(Exit::NoSolution, format_args!("no solution{}", self.about_boxes()));
    }

    /// The clash in the puzzle's own symbols.
    pub fn describe(&self, clash: &Clash) -> String {
        let digit = clash.digit();
        let name = self.entry.map_or(digit.to_string(), |entry| entry.symbols().name(digit).into());
        clash.to_string().replacen(&format!("both {digit}"), &format!("both {name}"), 1)
            + &self.about_boxes()
    }

    /// A poor answer may come of boxes that lie the other way.
    fn about_boxes(&self) -> String {
        let assumed = self.entry.filter(|entry| entry.has_assumed_boxes());
        assumed.and_then(|entry| entry.sudoku().shape().boxes()).map_or_else(String::new, |(height, width)| {
            format!(" (with boxes of {height} rows; if they have {width}, give --box {width}x{height})")
        })
    }

    pub fn malformed(&mut self, cause: impl Display) {
        self.note(Exit::Error, &cause);
        self.record("malformed", None, Some(&format!("{}: {cause}", self.place)));
    }

    pub fn failure(&mut self, status: &'static str, exit: Exit, cause: impl Display) {
        self.note(exit, &cause);
        self.record(status, None, Some(&cause.to_string()));
    }

    fn record(&mut self, status: &'static str, solution: Option<&Board>, error: Option<&str>) {
        let puzzle = self.is_list.then_some(self.place);
        let record = Record { status, solution, nodes: self.nodes, error, puzzle };
        if self.format == Format::Json {
            return self.object(record);
        }
        let numbers = Symbols::default();
        self.format.write(&record, self.entry.map_or(&numbers, Entry::symbols), self.output.text());
    }

    /// Writes a line of JSON.
    pub fn object(&mut self, fields: impl Serialize) {
        let is_first = !std::mem::replace(&mut self.has_objects, true);
        let link = self.entry.filter(|entry| is_first && entry.unread().is_some());
        let names =
            |link: &Entry| link.sudoku().variants().iter().map(ToString::to_string).collect();
        let object =
            Object { fields, rules: link.map(names), unread: link.and_then(Entry::unread) };
        self.output.json(&object);
    }

    pub fn line(&mut self, line: impl Display) {
        writeln!(self.output.text(), "{line}").expect("a vector takes any write");
    }

    pub fn note(&mut self, exit: Exit, message: impl Display) {
        self.output.note(exit, format_args!("{}: {message}", self.place));
    }
}

pub fn advice(doubt: &Doubt) -> String {
    format!("{doubt}; to take only the encoded rules, give --as-encoded")
}
