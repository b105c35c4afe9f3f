//! The commands for players: `hint`, `explain`, `check` and `rate`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};

use super::input::{Chunk, Puzzles};
use super::tutor::{Question, Tutor};
use super::{Kinds, help};
use crate::cli::batch::{self, Progress};
use crate::cli::exit::Exit;
use crate::cli::input::{Input, Item};
use crate::cli::options::Threads;
use crate::cli::steps::{Reveal, Style};
use crate::cli::{duration, message, study};
use crate::puzzle::{Entry, Reader};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Give the next easiest step, or the mistakes in an attempt
    #[command(after_help = help("hint attempt.pzprv3 --reveal where"))]
    Hint {
        /// How much of the step to give away
        #[arg(long, value_name = "WHAT", default_value = "all")]
        reveal: Reveal,

        /// Go on past steps that only rule things out, until one shades, draws or writes something
        #[arg(long)]
        until_placed: bool,

        #[command(flatten)]
        attempt: Attempt,
    },

    /// Solve a puzzle step by step in words, or say why it has no solution
    #[command(after_help = help("explain 'https://puzz.link/p?slither/2/1/33' --html steps.html"))]
    Explain {
        /// Also write the steps to FILE, as a page that shows each on the board
        #[arg(long, value_name = "FILE", value_parser = study::output_path())]
        html: Option<PathBuf>,

        #[command(flatten)]
        puzzle: One,
    },

    /// Name the wrong entries of an attempt, and give nothing else away
    #[command(after_help = help("check attempt.pzprv3"))]
    Check(Attempt),

    /// Score each puzzle by its hardest steps
    #[command(after_help = help("rate links.txt"))]
    Rate {
        #[command(flatten)]
        options: Options,

        #[command(flatten)]
        threads: Threads,

        #[command(flatten)]
        puzzles: Puzzles,
    },
}

#[derive(Args)]
pub struct Attempt {
    #[command(flatten)]
    puzzle: One,

    /// The board as you have filled it in, as a pzprv3 file [default: what PUZZLE has filled in]
    attempt: Option<PathBuf>,
}

#[derive(Args)]
pub struct One {
    /// A link, or a file with one puzzle; - is standard input
    #[arg(value_name = "PUZZLE", default_value = "-")]
    source: PathBuf,

    /// Its kind, for a form that does not say: a grid of words, a game ID or a .non file
    #[arg(long, value_name = "NAME")]
    kind: Option<String>,

    #[command(flatten)]
    options: Options,
}

#[derive(Args, Clone, Copy)]
pub struct Options {
    /// How to print the answer
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub output: Style,

    /// Give up on a puzzle after this long: seconds, as in 2.5, or with a unit, as in 50ms
    #[arg(long, value_name = "SECONDS", value_parser = duration::parse)]
    pub time_limit: Option<Duration>,
}

impl Command {
    pub fn run(self, kinds: Kinds) -> Exit {
        match self {
            Self::Hint { reveal, until_placed, attempt } => {
                attempt.ask(Question::Hint { reveal, until_placed }, kinds)
            }
            Self::Check(attempt) => attempt.ask(Question::Check, kinds),
            Self::Explain { html, puzzle } => {
                puzzle.ask(Question::Explain { html, input: puzzle.source.clone() }, None, kinds)
            }
            Self::Rate { options, threads, puzzles } => puzzles.with(kinds, |input| {
                let tutor = move |cancel| Tutor {
                    question: Question::Rate,
                    attempt: None,
                    options,
                    cancel,
                };
                batch::run(input.chunks(), threads.count(), input.progress(), tutor)
            }),
        }
    }
}

impl Attempt {
    fn ask(self, question: Question, kinds: Kinds) -> Exit {
        match self.attempt.map(|path| read_attempt(path, kinds)).transpose() {
            Ok(attempt) => self.puzzle.ask(question, attempt, kinds),
            Err(refusal) => refuse(&refusal),
        }
    }
}

impl One {
    fn ask(&self, question: Question, attempt: Option<Entry>, kinds: Kinds) -> Exit {
        let options = self.options;
        let tutor = move |cancel| Tutor {
            question: question.clone(),
            attempt: attempt.clone(),
            options,
            cancel,
        };
        Puzzles { sources: vec![self.source.clone()], kind: self.kind.clone() }.with(
            kinds,
            |input| match input.single("this command takes one puzzle") {
                Ok(chunks) => batch::run(chunks.into_iter(), 1, Progress::hidden(), tutor),
                Err(refusal) => refuse(&refusal),
            },
        )
    }
}

fn read_attempt(path: PathBuf, kinds: Kinds) -> Result<Entry, Vec<String>> {
    let chunks = Input::new(vec![path], move |_| Reader::new(kinds, None))
        .single("an attempt is one board")?;
    Err(vec![match chunks.iter().flat_map(Chunk::iter).last() {
        Some(Item::Puzzle(_, entry)) => return Ok(entry.clone()),
        Some(Item::Malformed(place, cause)) => format!("{place}: {cause}"),
        Some(Item::BadFile { file, cause }) => format!("{file}: {cause}"),
        None => "there is no attempt".into(),
    }])
}

fn refuse(messages: &[String]) -> Exit {
    messages.iter().for_each(message::print);
    Exit::Error
}
