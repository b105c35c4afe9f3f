//! Turns an outcome into a record, a message and an exit code.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;

use clap::ValueEnum;
use serde::Serialize;

use crate::cli::batch::Output;
use crate::cli::exit::Exit;
use crate::cli::input::Place;
use crate::puzzle::{Cell, Puzzle, text};
use crate::{Atom, Filling, Limit, Model, Solution, Var};

/// A note names this many of the places where two answers differ.
const MOST_NAMED: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// A drawing for the terminal
    Pretty,
    /// One line a puzzle: its cells, or the status if there is no answer to show
    Line,
    /// One object a line, with status, kind, solution, nodes, and error if there is one
    Json,
    /// The solved board, as a file that puzz.link opens
    Pzprv3,
    /// A drawing as SVG
    Svg,
}

/// Two answers, and the values that all share by the index of their variable, unless that search was stopped.
pub struct Several {
    pub one: Solution,
    pub other: Solution,
    pub common: Result<HashMap<usize, i64>, Limit>,
}

/// What is said about one puzzle.
pub struct Reply<'a, 'b> {
    pub place: Place<'a>,
    /// Absent if it is malformed.
    pub puzzle: Option<&'a Puzzle>,
    pub format: Format,
    /// Whether the puzzle may get many records.
    pub is_list: bool,
    pub nodes: u64,
    pub output: &'a mut Output<'b>,
}

/// The fields of the JSON object.
#[derive(Default, Serialize)]
struct Record<'a> {
    status: &'static str,
    kind: Option<&'static str>,
    solution: Option<Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other: Option<Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    common: Option<Board>,
    nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(flatten)]
    place: Option<Place<'a>>,
}

/// A line is its two ends and how many times it is drawn.
#[derive(Serialize)]
struct Board {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cells: Vec<Vec<Option<i64>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<(Cell, Cell, i64)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sides: Vec<(Cell, Cell, i64)>,
}

impl Board {
    /// Of an answer that is not `whole`, it also lists the lines that are known not to be drawn.
    fn new(puzzle: &Puzzle, Filling { cells, lines, sides }: Filling, is_whole: bool) -> Self {
        let row = |row| (0..puzzle.width).map(|col| cells.get(&(row, col)).copied()).collect();
        let listed = |lines: BTreeMap<(Cell, Cell), i64>| {
            lines
                .into_iter()
                .filter(|line| line.1 > 0 || !is_whole)
                .map(|((a, b), count)| (a, b, count))
                .collect()
        };
        let cells = (0..puzzle.height).filter(|_| !cells.is_empty()).map(row).collect();
        Self { cells, lines: listed(lines), sides: listed(sides) }
    }
}

impl Reply<'_, '_> {
    pub fn solution(&mut self, status: &'static str, model: &Model, solution: &Solution) {
        let value = |var| Some(solution.get(var));
        match self.format {
            Format::Json => self.object(Record {
                status,
                solution: self.board(model, value, true),
                ..Record::default()
            }),
            _ => self.show(model, &value),
        }
    }

    pub fn note_differences(&mut self, model: &Model, one: &Solution, other: &Solution) {
        let mut differences = model.shown_vars();
        differences.retain(|&var| one.get(var) != other.get(var));
        let [here, there] = [one, other].map(|own| {
            let named = differences.iter().take(MOST_NAMED);
            Vec::from_iter(named.map(|&var| model.describe(Atom::equal(var, own.get(var)))))
                .join(", ")
        });
        let more = differences.len().saturating_sub(MOST_NAMED);
        let more = if more == 0 { String::new() } else { format!("; they differ in {more} more") };
        self.note(
            Exit::Success,
            format_args!("multiple solutions: in one, {here}; in another, {there}{more}"),
        );
    }

    pub fn several(&mut self, model: &Model, Several { one, other, common }: &Several) {
        self.note_differences(model, one, other);
        if let Err(limit) = common {
            self.note(
                Exit::Success,
                format_args!("this is what those two share, and others may not, since {limit}"),
            );
        }
        let shared = |var: Var| match common {
            Ok(values) => values.get(&var.index()).copied(),
            Err(_) => Some(one.get(var)).filter(|&value| value == other.get(var)),
        };
        match self.format {
            Format::Json => self.object(Record {
                status: "multiple",
                solution: self.board(model, |var| Some(one.get(var)), true),
                other: self.board(model, |var| Some(other.get(var)), true),
                common: self.board(model, shared, false).filter(|_| common.is_ok()),
                ..Record::default()
            }),
            Format::Line => self.solution("multiple", model, one),
            _ => self.show(model, &shared),
        }
    }

    fn board(
        &self,
        model: &Model,
        value: impl Fn(Var) -> Option<i64>,
        is_whole: bool,
    ) -> Option<Board> {
        Some(Board::new(self.puzzle?, model.filling(value), is_whole))
    }

    /// Drawings and files open with an empty line, to part them from what came before.
    fn show(&mut self, model: &Model, value: &dyn Fn(Var) -> Option<i64>) {
        let Some(puzzle) = self.puzzle else { return };
        let drawing = || {
            model
                .drawing(value)
                .doubting(model.shown_vars().into_iter().filter(|&var| value(var).is_none()))
        };
        let text = match self.format {
            Format::Pretty => format!("\n{}", drawing()),
            Format::Svg => drawing().svg(),
            Format::Pzprv3 => format!("\n{}", puzzle.file(&model.filling(value))),
            Format::Line | Format::Json => text::line(puzzle, &model.filling(value)),
        };
        self.output.text().extend(text.trim_end_matches('\n').bytes().chain([b'\n']));
    }

    pub fn no_solution(&mut self) {
        self.failure("none", Exit::NoSolution, "no solution");
    }

    pub fn stopped(&mut self, limit: Limit) {
        if limit != Limit::Cancelled {
            return self.failure("unknown", Exit::Limit, limit);
        }
        self.output.begin_placeholders();
        self.status("unknown", Some("interrupted".to_owned()));
    }

    pub fn failure(&mut self, status: &'static str, exit: Exit, cause: impl Display) {
        self.note(exit, &cause);
        self.status(status, (exit != Exit::NoSolution).then(|| cause.to_string()));
    }

    /// A file or a picture has no room for one.
    fn status(&mut self, status: &'static str, error: Option<String>) {
        match self.format {
            Format::Json => self.object(Record { status, error, ..Record::default() }),
            Format::Line => self.output.text().extend(format!("{status}\n").bytes()),
            Format::Pretty => self.output.text().extend(format!("\n{status}\n").bytes()),
            Format::Pzprv3 | Format::Svg => {}
        }
    }

    fn object(&mut self, record: Record<'_>) {
        let (kind, place) =
            (self.puzzle.map(|own| own.kind.title), self.is_list.then_some(self.place));
        self.output.json(&Record { kind, nodes: self.nodes, place, ..record });
    }

    pub fn note(&mut self, exit: Exit, message: impl Display) {
        self.output.note(exit, format_args!("{}: {message}", self.place));
    }
}
