//! N queens on a chessboard, no two in a line.
//!
//!     cargo run --release --example queens -- 12 --count

use std::{io::Write, process::ExitCode};

use backtrail::cli::{self, Solver};
use backtrail::{Model, NotUnique, View, all_different};

/// Each column has one queen, and its variable is her row.
fn queens(n: usize) -> Model {
    let mut model = Model::new();
    let rows = model.ints("queen", n, 0..n as i64);
    model.rule("the rows", all_different(&rows));
    model.rule("the rising diagonals", all_different(rows.iter().zip(0..).map(|(r, c)| r + c)));
    model.rule("the falling diagonals", all_different(rows.iter().zip(0..).map(|(r, c)| r - c)));
    model.show(View::columns(&rows, "♛"));
    model
}

#[derive(clap::Args)]
struct Args {
    /// The number of queens, and the side of the board
    #[arg(default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..=1000))]
    n: u16,
    /// Print just the number of solutions
    #[arg(long)]
    count: bool,
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> anyhow::Result<()> {
    let search = solver.search(&queens(args.n.into()))?;
    if args.count {
        return Ok(writeln!(out, "{}", search.count()?)?);
    }
    Ok(write!(out, "{}", search.first()?.ok_or(NotUnique::None)?.drawing())?)
}

fn main() -> ExitCode {
    cli::run("Places N queens so that none attacks another", run)
}

#[test]
fn every_strategy_counts_the_known_numbers() {
    for strategy in ["naive", "forward", "default"] {
        for (n, count) in [("1", "1"), ("3", "0"), ("6", "4"), ("8", "92")] {
            assert_eq!(cli::output(run, &[n, "--count", "--strategy", strategy]), count);
        }
    }
}

#[test]
fn draws_a_board_if_there_is_one() {
    let board = cli::output(run, &["4", "--strategy", "naive"]);
    assert!(board.contains("┃ · · ♛ · ┃\n┃ ♛ · · · ┃\n┃ · · · ♛ ┃\n┃ · ♛ · · ┃"), "{board}");
    assert_eq!(cli::output(run, &["3"]), "exit 1: there is no solution");
}

#[test]
fn stops_at_the_time_limit() {
    let endless = cli::output(run, &["40", "--count", "--time-limit", "0.01"]);
    assert_eq!(endless, "exit 3: the time limit was reached");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let into_closed_pipe = |args, solver: &mut Solver, _: &mut dyn Write| {
        let (_, mut writer) = std::io::pipe()?;
        run(args, solver, &mut writer)
    };
    assert!(cli::output(into_closed_pipe, &[]).starts_with("exit 0"));
}
