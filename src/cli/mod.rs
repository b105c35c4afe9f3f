//! Command lines: arguments, files and terminal output.
//!
//! [`puzzle`] gives a [kind of puzzle](crate::puzzle::Kind) of your own the whole of `backtrail puzzle`. [`run`] gives
//! any other model the flags for strategies, limits and traces.

mod batch;
mod completions;
mod duration;
mod exit;
mod input;
mod message;
mod minizinc;
mod options;
mod program;
mod puzzle;
mod series;
mod session;
mod sheet;
mod signals;
mod solve;
mod steps;
mod study;
mod sudoku;
mod trace;

use std::process::ExitCode;

use crate::Kernel;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::exit::Exit;
pub use self::program::{Solver, optimise, output, read_text, run};
use crate::puzzle::{KINDS, Kind};

/// Solve puzzles by constraint search, and see why.
#[derive(Parser)]
#[command(name = "backtrail", after_help = Exit::HELP, args_override_self = true)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve, explain, rate and generate Sudokus
    #[command(subcommand)]
    Sudoku(sudoku::Command),

    /// Solve, explain, rate and generate pencil puzzles, such as those of puzz.link
    #[command(subcommand)]
    Puzzle(puzzle::Command),

    /// Solve a MiniZinc or FlatZinc model
    Solve(solve::Command),

    /// Add up the parts of a search that `solve --part` has made
    Combine(solve::report::Combine),

    /// Set backtrail up as a MiniZinc solver
    #[command(subcommand)]
    Minizinc(minizinc::Command),

    /// Study a recorded search
    #[command(subcommand)]
    Trace(trace::Command),

    /// Print the script that makes a shell complete these commands
    #[command(after_help = completions::EXAMPLES)]
    Completions { shell: clap_complete::Shell },
}

/// Runs the `backtrail` command on the arguments of this process.
pub fn main() -> ExitCode {
    with_arguments(parse_arguments, |arguments, kernel| match arguments.command {
        Command::Sudoku(command) => command.run(),
        Command::Puzzle(command) => command.run(KINDS),
        Command::Solve(command) => command.run(),
        Command::Combine(command) => command.run(),
        Command::Minizinc(command) => command.run(),
        Command::Trace(command) => command.run(),
        Command::Completions { shell } => completions::print(shell, grammar(kernel)),
    })
}

/// Runs `backtrail puzzle` for `kinds` on the arguments of this process, with `trace` as one more command.
pub fn puzzle(kinds: &'static [&'static Kind]) -> ExitCode {
    #[derive(Parser)]
    #[command(about = "Solve pencil puzzles", after_help = Exit::HELP, args_override_self = true)]
    enum Own {
        #[command(flatten)]
        Puzzle(puzzle::Command),

        /// Study a recorded search
        #[command(subcommand)]
        Trace(trace::Command),
    }
    with_arguments(
        |_| Own::try_parse(),
        |own, _| match own {
            Own::Puzzle(command) => command.run(kinds),
            Own::Trace(command) => command.run(),
        },
    )
}

fn with_arguments<A>(
    parse: impl FnOnce(Kernel) -> Result<A, clap::Error>,
    run: impl FnOnce(A, Kernel) -> Exit,
) -> ExitCode {
    let exit = match Kernel::from_env() {
        Ok(kernel) => {
            parse(kernel).map_or_else(|usage| print_usage(&usage), |own| run(own, kernel))
        }
        Err(error) => {
            message::print(error);
            Exit::Error
        }
    };
    exit.into()
}

fn grammar(kernel: Kernel) -> clap::Command {
    Arguments::command().version(format!("{} (kernel: {kernel})", env!("CARGO_PKG_VERSION")))
}

fn parse_arguments(kernel: Kernel) -> Result<Arguments, clap::Error> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if arguments.get(1..).is_some_and(minizinc::is_solver_call) {
        arguments.insert(1, "solve".into());
    }
    Arguments::from_arg_matches(&grammar(kernel).try_get_matches_from(arguments)?)
}

/// Prints the help, the version, or what is wrong with the arguments.
fn print_usage(usage: &clap::Error) -> Exit {
    let exit = if usage.use_stderr() { Exit::Error } else { Exit::Success };
    match usage.print() {
        Ok(()) => exit,
        Err(error) => exit.max(Exit::after_failed_write("the output", &error)),
    }
}
