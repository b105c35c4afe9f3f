//! The `backtrail` command: arguments, files and terminal output.

mod batch;
mod completions;
mod duration;
mod exit;
mod message;
mod minizinc;
mod options;
mod signals;
mod solve;
mod study;
mod sudoku;
mod trace;
mod tracing;

use std::process::ExitCode;

use backtrail::Kernel;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::exit::Exit;

/// Solve puzzles by constraint search, and see why.
#[derive(Parser)]
#[command(name = "backtrail", after_help = Exit::HELP, args_override_self = true)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Solve, explain, rate and generate Sudokus
    #[command(subcommand)]
    Sudoku(sudoku::Command),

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

fn main() -> ExitCode {
    let exit = match Kernel::from_env() {
        Ok(kernel) => match parse_arguments(kernel) {
            Ok(arguments) => match arguments.command {
                Command::Sudoku(command) => command.run(),
                Command::Solve(command) => command.run(),
                Command::Combine(command) => command.run(),
                Command::Minizinc(command) => command.run(),
                Command::Trace(command) => command.run(),
                Command::Completions { shell } => completions::print(shell, grammar(kernel)),
            },
            Err(usage) => print_usage(&usage),
        },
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
