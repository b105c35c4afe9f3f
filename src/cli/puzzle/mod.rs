//! `backtrail puzzle …`

mod convert;
mod generate;
mod input;
mod player;
mod print;
mod reply;
mod tutor;
mod worker;

use std::io::{self, Write};

use clap::Subcommand;

use self::input::Puzzles;
use self::reply::Format;
use self::worker::{Task, Worker};
use super::exit::Exit;
use super::options::SearchOptions;
use super::session::Session;
use super::sheet::Sheet;
use super::study::StudyOptions;
use crate::puzzle::Kind;

pub type Kinds = &'static [&'static Kind];

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Solve puzzles, and prove that each answer is the only one
    ///
    /// Of several answers, what they all share is drawn, and a note on standard error says where two differ.
    #[command(after_help = help("solve 'https://puzz.link/p?slither/2/1/33'"))]
    Solve {
        /// How to print answers
        #[arg(long, value_name = "FORMAT", default_value = "pretty")]
        output: Format,

        /// Take the first answer found, and prove nothing
        #[arg(long)]
        first: bool,

        /// List every answer, as it is found
        #[arg(long, conflicts_with = "first")]
        all: bool,

        #[command(flatten)]
        puzzles: Puzzles,

        #[command(flatten)]
        search: SearchOptions,

        #[command(flatten)]
        study: StudyOptions,
    },

    #[command(flatten)]
    Player(player::Command),

    /// Make new puzzles, each with one answer
    #[command(after_help = help("generate masyu --size 8x8 --seed 1 --score 15-20"))]
    Generate(generate::Options),

    /// Write puzzles in another form, unsolved
    #[command(after_help = help("convert --kind masyu masyu.txt --to link"))]
    Convert(convert::Options),

    /// Write puzzles as a sheet for paper, with their rules and solutions
    ///
    /// The sheet is HTML: open it in a browser, and print it. A puzzle with no solution is reported and left out.
    #[command(after_help = help("print links.txt --per-page 6 -o sheet.html"))]
    Print {
        #[command(flatten)]
        sheet: Sheet,

        #[command(flatten)]
        puzzles: Puzzles,
    },

    /// List the kinds of puzzle, with their names and rules
    Kinds,
}

impl Command {
    pub fn run(self, kinds: Kinds) -> Exit {
        match self {
            Self::Solve { output, first, all, puzzles, search, study } => {
                let task = if all {
                    Task::All
                } else if first {
                    Task::First
                } else {
                    Task::Prove
                };
                let worker = move |session| Worker { task, format: output, session };
                puzzles.with(kinds, |input| Session::run(&input, (search, &study), worker))
            }
            Self::Player(command) => command.run(kinds),
            Self::Generate(options) => options.run(kinds),
            Self::Convert(options) => options.run(kinds),
            Self::Print { sheet, puzzles } => {
                puzzles.with(kinds, |input| sheet.print(&input, print::card))
            }
            Self::Kinds => list(kinds).map_or_else(
                |error| Exit::after_failed_write("the output", &error),
                |()| Exit::Success,
            ),
        }
    }
}

fn list(kinds: Kinds) -> io::Result<()> {
    let entry =
        |kind: &&Kind| format!("{} ({})\n  {}\n", kind.title, kind.names.join(", "), kind.rules);
    io::stdout().write_all(Vec::from_iter(kinds.iter().map(entry)).join("\n").as_bytes())
}

fn help(example: &str) -> String {
    format!("Example:\n  backtrail puzzle {example}\n\n{}", Exit::HELP)
}
