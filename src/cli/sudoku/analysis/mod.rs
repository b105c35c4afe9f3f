//! The commands for players and setters: `hint`, `explain`, `check`, `candidates` and `rate`.

mod page;
mod player;
mod report;
mod setter;
mod worker;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};

use self::worker::{Question, Worker};
use super::help;
use super::input::{Input, ReadOptions};
use super::trust::Trust;
use crate::cli::batch::{self, Progress};
use crate::cli::duration;
use crate::cli::exit::Exit;
use crate::cli::message;
use crate::cli::options::Threads;
use crate::cli::steps::{Reveal, Style};
use crate::cli::study;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Give the next easiest step, or the mistakes in an attempt
    #[command(after_help = help("hint puzzle.txt attempt.txt --until-placed"))]
    Hint {
        /// How much of the step to give away
        #[arg(long, value_name = "WHAT", default_value = "all")]
        reveal: Reveal,

        /// Go on past steps that only remove candidates, until one places a digit
        #[arg(long)]
        until_placed: bool,

        #[command(flatten)]
        puzzle: Puzzle,

        /// The grid as you have filled it in so far
        attempt: Option<PathBuf>,
    },

    /// Solve a puzzle step by step in a player's words, or say why it has no solution
    #[command(after_help = help("explain puzzle.txt"))]
    Explain {
        /// Also write the steps to FILE, as a page that shows each on the grid
        #[arg(long, value_name = "FILE", value_parser = study::output_path())]
        html: Option<PathBuf>,

        #[command(flatten)]
        puzzle: Puzzle,
    },

    /// Name the wrong entries of an attempt, and give nothing else away
    #[command(after_help = help("check puzzle.txt attempt.txt"))]
    Check(Attempt),

    /// Show the digits that each cell has in some solution, the givens that would make it unique, and the clues that could go
    #[command(after_help = help("candidates draft.toml"))]
    Candidates {
        /// Also give each candidate's number of solutions, up to N
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=1000))]
        count: Option<u32>,

        #[command(flatten)]
        puzzle: Puzzle,
    },

    /// Grade each puzzle as easy, medium, hard or expert, and score it on Sudoku Explainer's scale
    #[command(after_help = help("rate puzzles.txt"))]
    Rate {
        #[command(flatten)]
        options: Options,

        #[command(flatten)]
        threads: Threads,

        #[command(flatten)]
        input: Input,
    },
}

#[derive(Args)]
#[command(mut_arg("source", |puzzle| puzzle.required(true).index(1)))]
pub struct Attempt {
    #[command(flatten)]
    puzzle: Puzzle,

    /// The grid as you have filled it in so far
    #[arg(index = 2)]
    attempt: PathBuf,
}

#[derive(Args)]
pub struct Puzzle {
    /// A file with one puzzle, or the puzzle itself; - is standard input
    #[arg(value_name = "PUZZLE")]
    source: Option<PathBuf>,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    read: ReadOptions,
}

#[derive(Args, Clone, Copy)]
pub struct Options {
    /// How to print the answer; in JSON, rows, columns and digits count from 1
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    output: Style,

    /// Give up on a puzzle after this long: seconds, as in 2.5, or with a unit, as in 50ms
    #[arg(long, value_name = "SECONDS", value_parser = duration::parse)]
    time_limit: Option<Duration>,

    #[command(flatten)]
    trust: Trust,
}

impl Command {
    pub fn run(self) -> Exit {
        match self {
            Self::Hint { puzzle, attempt, reveal, until_placed } => {
                puzzle.ask(Question::Hint { attempt, reveal, until_placed })
            }
            Self::Explain { html, puzzle } => {
                let inputs = Vec::from_iter(puzzle.source.clone());
                puzzle.ask(Question::Explain { html, inputs })
            }
            Self::Check(Attempt { puzzle, attempt }) => puzzle.ask(Question::Check { attempt }),
            Self::Candidates { count, puzzle } => puzzle.ask(Question::Candidates { count }),
            Self::Rate { options, threads, input } => {
                let worker = move |cancel| Worker::new(Question::Rate, options, cancel);
                batch::run(input.open().chunks(), threads.count(), input.open().progress(), worker)
            }
        }
    }
}

impl Puzzle {
    fn ask(self, question: Question) -> Exit {
        let Self { source, options, read } = self;
        let input = Input { sources: vec![source.unwrap_or_else(|| "-".into())], options: read };
        let worker = move |cancel| Worker::new(question.clone(), options, cancel);
        match input.open().single("this command takes one puzzle") {
            Ok(chunks) => batch::run(chunks.into_iter(), 1, Progress::hidden(), worker),
            Err(refusal) => {
                refusal.iter().for_each(message::print);
                Exit::Error
            }
        }
    }
}
