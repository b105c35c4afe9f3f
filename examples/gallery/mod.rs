//! What the examples share: their command line, their readers and their drawings.

#![allow(dead_code, reason = "each example uses only a part of this")]

pub mod draw;
#[path = "../../src/bin/backtrail/duration.rs"]
mod duration;
pub mod input;
pub mod non;
pub mod pencil;
#[path = "../../src/bin/backtrail/signals.rs"]
mod signals;
mod solver;
#[path = "../../src/bin/backtrail/study.rs"]
mod study;
pub mod tatham;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use backtrail::{Limit, NotUnique, Optimisation, Solution};
use clap::{Args, CommandFactory, FromArgMatches, Parser};

pub use self::solver::Solver;

/// A row and a column, from 0.
pub type Cell = (usize, usize);

/// Such as `r1c1`.
pub fn name((row, col): Cell) -> String {
    format!("r{}c{}", row + 1, col + 1)
}

/// An example: from its own arguments, and the source of its search, to what it prints.
pub type Example<A> = fn(A, &mut Solver, &mut dyn Write) -> Result<()>;

const NAME: &str = env!("CARGO_CRATE_NAME");

#[derive(Parser)]
#[command(name = NAME)]
struct CommandLine<A: Args> {
    #[command(flatten)]
    own: A,
    #[command(flatten)]
    options: solver::Options,
    #[command(flatten)]
    study: study::StudyOptions,
}

/// Runs `example` on the arguments of this process.
pub fn main<A: Args>(about: &'static str, example: Example<A>) -> ExitCode {
    let Err(error) = run(about, example, std::env::args_os(), &mut io::stdout()) else {
        return ExitCode::SUCCESS;
    };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
    let code = exit_code(&error);
    if code != 0 {
        // If this fails too, the exit code still tells.
        let _ = writeln!(io::stderr(), "{NAME}: {error:#}");
    }
    code.into()
}

fn run<A: Args>(
    about: &'static str,
    example: Example<A>,
    args: impl IntoIterator<Item: Into<OsString> + Clone>,
    out: &mut dyn Write,
) -> Result<()> {
    let mut command = CommandLine::<A>::command().about(about);
    let matches = command.try_get_matches_from_mut(args)?;
    let CommandLine { own, options, study } = CommandLine::from_arg_matches(&matches)?;
    // Any argument that is not an option may name the puzzle's file.
    let inputs = command.get_positionals().filter_map(|arg| matches.get_raw(arg.get_id().as_str()));
    let mut solver = Solver::new(options, study.study().inputs(inputs.flatten()).inputs(["-"]))?;
    let outcome = example(own, &mut solver, out);
    // A trace that could not be written is what stopped the search, so it is reported first.
    solver.finish().and(outcome)
}

/// The codes of the `backtrail` command. A reader that has seen enough is no error.
fn exit_code(error: &anyhow::Error) -> u8 {
    let failed_write = error.downcast_ref().map(io::Error::kind);
    match error.downcast_ref() {
        Some(NotUnique::Stopped(Limit::Cancelled)) => 130,
        Some(NotUnique::Stopped(_)) => 3,
        Some(_) => 1,
        None if error.downcast_ref() == Some(&Limit::Cancelled) => 130,
        None if error.is::<Limit>() => 3,
        None if failed_write == Some(io::ErrorKind::BrokenPipe) => 0,
        None => 2,
    }
}

/// Prints the `summary` of each improvement, then a `picture` of the last, even at a limit.
pub fn optimise(
    mut optimisation: Optimisation<'_>,
    out: &mut dyn Write,
    summary: impl Fn(&Solution) -> String,
    picture: impl Fn(&Solution) -> String,
) -> Result<()> {
    let mut best = None;
    let proof = optimisation.improvements().try_for_each(|better| -> Result<()> {
        Ok(writeln!(out, "{}", summary(best.insert(better?)))?)
    });
    let Some(best) = best else { return proof.and(Err(NotUnique::None.into())) };
    let verdict = if proof.is_ok() { "proved optimal" } else { "the best so far" };
    writeln!(out, "\n{}\n{}: {verdict}", picture(&best), summary(&best))?;
    proof
}

/// What `example` prints for `args`, or else its exit code and its message.
#[cfg(test)]
pub fn output<A: Args>(example: Example<A>, args: &[&str]) -> String {
    let mut out = Vec::new();
    if let Err(error) = run("", example, [NAME].iter().chain(args), &mut out) {
        write!(out, "exit {}: {error:#}", exit_code(&error)).unwrap();
    }
    String::from_utf8(out).unwrap().trim_end().to_owned()
}

/// The first sentence of each shape in the trace of `example`, digits aside.
#[cfg(test)]
pub fn sentences<A: Args>(example: Example<A>, args: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace.jsonl");
    output(example, &[args, &["--record", path.to_str().unwrap()]].concat());
    let shown = backtrail::trace::Trace::open(path).unwrap().show().to_string();
    let mut shapes = std::collections::HashSet::new();
    let is_new = |line: &&str| {
        let start = line.split(", since").next().unwrap();
        shapes.insert(start.replace(|mark: char| mark.is_ascii_digit(), ""))
    };
    Vec::from_iter(shown.lines().map(str::trim).filter(is_new).take(40)).join("\n")
}

/// Checks that for each argument, the [`output`] starts as it says.
#[cfg(test)]
pub fn assert_failures<A: Args>(example: Example<A>, cases: &[(&str, &str)]) {
    for (argument, start) in cases {
        let output = output(example, &[argument]);
        assert!(output.starts_with(start), "{argument}: {output}");
    }
}
