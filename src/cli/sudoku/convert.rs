//! `backtrail sudoku convert`

use std::time::Duration;

use crate::sudoku::{Answer, Doubt, Entry, Reader, Website};
use crate::{CancelToken, Sudoku, all};
use clap::{Args, ValueEnum};

use super::format::Format;
use super::input::{Chunk, Input, Item};
use super::reply::{Reply, advice};
use super::trust::Trust;
use crate::cli::batch::{self, Output, Progress};
use crate::cli::exit::Exit;
use crate::cli::{duration, message};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    request: Request,

    #[command(flatten)]
    input: Input,
}

#[derive(Args, Clone, Copy)]
struct Request {
    /// What to write
    #[arg(long, value_name = "FORM", default_value = "toml")]
    to: Form,

    /// Solve the puzzle and include its one solution, by which SudokuPad checks a player's grid
    #[arg(long)]
    solution: bool,

    /// Give up solving a puzzle after this long: seconds, as in 2.5, or with a unit, as in 50ms
    #[arg(long, value_name = "SECONDS", value_parser = duration::parse)]
    time_limit: Option<Duration>,

    #[command(flatten)]
    trust: Trust,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Form {
    /// A puzzle file, which holds one puzzle
    Toml,
    /// For each puzzle, a link to the f-puzzles editor
    FPuzzles,
    /// For each puzzle, a link to play it on SudokuPad
    Sudokupad,
    /// A MiniZinc model of one puzzle, to try with another solver
    Minizinc,
}

impl Form {
    fn holds_one_puzzle(self) -> bool {
        matches!(self, Self::Toml | Self::Minizinc)
    }
}

impl Options {
    pub fn run(self) -> Exit {
        let worker = move |cancel| Worker { request: self.request, cancel };
        if !self.request.to.holds_one_puzzle() {
            return batch::run(self.input.open().chunks(), 1, Progress::hidden(), worker);
        }
        let form = if self.request.to == Form::Toml { "a puzzle file" } else { "a model" };
        match self.input.open().single(&format!("{form} holds one puzzle")) {
            Ok(chunks) => batch::run(chunks.into_iter(), 1, Progress::hidden(), worker),
            Err(refusal) => {
                refusal.iter().for_each(message::print);
                Exit::Error
            }
        }
    }
}

struct Worker {
    request: Request,
    cancel: CancelToken,
}

/// The status that stands in place of a link, the exit code, and the cause.
type Failure = (&'static str, Exit, String);

fn malformed(cause: impl ToString) -> Failure {
    ("malformed", Exit::Error, cause.to_string())
}

fn to_minizinc(sudoku: &Sudoku) -> Result<String, Failure> {
    let mut model = sudoku.model().clone();
    model.rule("given", all(sudoku.givens()));
    model.answer::<i64>(sudoku.cells().cells());
    model.to_minizinc().map_err(malformed)
}

impl Worker {
    fn convert(&self, entry: &Entry) -> Result<String, Failure> {
        let Request { to, solution, time_limit, trust } = self.request;
        trust.check(entry, time_limit, &self.cancel).map_err(|doubt| match doubt {
            Doubt::Stopped(limit) => ("unknown", Exit::Limit, limit.to_string()),
            _ => ("unread", Exit::Error, advice(&doubt)),
        })?;
        let entry = if solution { &self.solved(entry)? } else { entry };
        let text = match to {
            Form::Minizinc => return to_minizinc(entry.sudoku()),
            Form::Toml => entry.to_file(),
            Form::FPuzzles => entry.to_link(Website::FPuzzles),
            Form::Sudokupad => entry.to_link(Website::SudokuPad),
        };
        let text = text.map_err(malformed)?;
        // A puzzle file is stricter than a link: its lines may not jump, for one.
        let fault = Reader::new().read(&text).find_map(Result::err);
        fault.map_or(Ok(text), |fault| {
            Err(malformed(format!("it cannot be written in this form: {fault}")))
        })
    }

    fn solved(&self, entry: &Entry) -> Result<Entry, Failure> {
        let mut search = entry.sudoku().search();
        search.time_limit(self.request.time_limit).cancel_on(self.cancel.clone());
        match entry.sudoku().solve_with(&mut search) {
            Answer::Unique(board) => entry.clone().with_solution(board).map_err(malformed),
            Answer::Unknown(limit) => Err(("unknown", Exit::Limit, limit.to_string())),
            Answer::None | Answer::Invalid(_) => {
                Err(("none", Exit::NoSolution, "no solution".into()))
            }
            _ => Err((
                "multiple",
                Exit::Error,
                "multiple solutions, but --solution needs one".into(),
            )),
        }
    }
}

impl batch::Worker<Chunk> for Worker {
    fn work(&mut self, chunk: &Chunk, item: usize, output: &mut Output) {
        let (place, text) = match chunk.item(item) {
            Item::Puzzle(place, entry) => (place, self.convert(entry)),
            Item::Malformed(place, error) => (place, Err(malformed(error))),
            Item::BadFile { file, cause } => {
                return output.note(Exit::Error, format_args!("{file}: {cause}"));
            }
        };
        let mut reply = Reply::new(place, None, Format::Line, output);
        match text {
            Ok(text) => reply.line(text.trim_end()),
            Err((_, exit, cause)) if self.request.to.holds_one_puzzle() => reply.note(exit, cause),
            Err((status, exit, cause)) => reply.failure(status, exit, cause),
        }
    }
}
