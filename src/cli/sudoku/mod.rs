//! `backtrail sudoku …`

mod analysis;
mod convert;
mod format;
mod generate;
mod input;
mod print;
mod reply;
mod trust;
mod worker;

use clap::{Args, Subcommand};

use self::format::Format;
use self::input::Input;
use self::trust::Trust;
use self::worker::{Task, Worker};
use crate::cli::exit::Exit;
use crate::cli::options::SearchOptions;
use crate::cli::session::Session;
use crate::cli::sheet::Sheet;
use crate::cli::study::StudyOptions;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Solve puzzles, and prove that each solution is the only one
    ///
    /// Of several solutions, one is printed, with a note on standard error: up to 9×9, the
    /// smallest in reading order.
    #[command(after_help = help("solve puzzles.txt --output pretty"))]
    Solve {
        /// How to print answers [default: the shape of the puzzle, line or grid]
        #[arg(long, value_name = "FORMAT")]
        output: Option<Format>,

        /// Take the first solution found, and prove nothing
        #[arg(long)]
        first: bool,

        /// List every solution, as it is found
        #[arg(long, conflicts_with = "first")]
        all: bool,

        #[command(flatten)]
        puzzles: Puzzles,
    },

    /// Count each puzzle's solutions
    #[command(after_help = help("count puzzles.txt --limit 100"))]
    Count {
        /// Stop at N solutions and print "N+"; 0 for no limit
        #[arg(long, value_name = "N", default_value_t = 1_000_000)]
        limit: u64,

        #[command(flatten)]
        puzzles: Puzzles,
    },

    /// Make new puzzles, each with one solution and no given to spare
    ///
    /// Under a symmetry, a given can go only with its images.
    #[command(after_help = help("generate --count 10 --difficulty hard --symmetry rotate180"))]
    Generate(generate::Options),

    /// Write a puzzle as a puzzle file, or as a link to play it
    #[command(after_help = help("convert puzzle.toml --to sudokupad"))]
    Convert(convert::Options),

    /// Write puzzles as a sheet for paper, with their rules and solutions
    ///
    /// The sheet is HTML: open it in a browser, and print it. A puzzle with no solution is reported and left out.
    #[command(after_help = help("print puzzles.txt --per-page 6 -o sheet.html"))]
    Print {
        #[command(flatten)]
        sheet: Sheet,

        #[command(flatten)]
        trust: Trust,

        #[command(flatten)]
        input: Input,
    },

    #[command(flatten)]
    Analysis(analysis::Command),
}

#[derive(Args)]
pub struct Puzzles {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    trust: Trust,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    study: StudyOptions,
}

impl Command {
    pub fn run(self) -> Exit {
        match self {
            Self::Solve { output, all: true, puzzles, .. } => puzzles.run(Task::All, output),
            Self::Solve { output, first: true, puzzles, .. } => puzzles.run(Task::First, output),
            Self::Solve { output, puzzles, .. } => puzzles.run(Task::Prove, output),
            Self::Count { limit, puzzles } => {
                let limit = (limit > 0).then_some(limit);
                puzzles.run(Task::Count { limit }, Some(Format::Line))
            }
            Self::Generate(options) => options.run(),
            Self::Convert(options) => options.run(),
            Self::Print { sheet, trust, input } => {
                sheet.print(&input.open(), move |place, entry, limits, output| {
                    print::card(trust, place, entry, limits, output)
                })
            }
            Self::Analysis(command) => command.run(),
        }
    }
}

impl Puzzles {
    fn run(self, task: Task, format: Option<Format>) -> Exit {
        let Self { input, trust, search, study } = self;
        Session::run(&input.open(), (search, &study), move |session| {
            Worker::new(task, format, trust, session)
        })
    }
}

fn help(example: &str) -> String {
    format!("Example:\n  backtrail sudoku {example}\n\n{}", Exit::HELP)
}
