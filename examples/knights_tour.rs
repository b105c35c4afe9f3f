//! A knight visits every square of the board once, and comes home.
//!
//!     cargo run --release --example knights_tour -- 10

use std::{io::Write, process::ExitCode};

use anyhow::{Context, Result};
use backtrail::cli::{self, Solver};
use backtrail::{Domain, Grid, Model, NotUnique, View, circuit};

const LEAPS: [(isize, isize); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

/// The squares are numbered in reading order, and each holds the number of the next.
fn tour(n: usize) -> (Model, Grid) {
    let mut model = Model::new();
    model.title("Knight's tour");
    let next = model.grid(n, n, 0..(n * n) as i64);
    for from in next.positions() {
        let targets = LEAPS.into_iter().filter_map(|leap| next.step(from, leap));
        let numbers: Domain = targets.map(|(r, c)| (r * n + c) as i64).collect();
        model.rule("a knight's move", next[from].is_in(numbers));
    }
    model.rule("one tour of the board", circuit(&next));
    model.show(View::successors(&next));
    (model, next)
}

#[derive(clap::Args)]
struct Args {
    /// The side of the board
    #[arg(default_value_t = 8, value_parser = clap::value_parser!(u8).range(2..=40))]
    n: u8,
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let n = usize::from(args.n);
    if n % 2 == 1 {
        return Err(NotUnique::None).context("each move changes colour, and the board is odd");
    }
    let (model, next) = tour(n);
    let next: Vec<i64> = solver.search(&model)?.first()?.ok_or(NotUnique::None)?.values(&next);

    let (mut board, mut square) = (vec![vec![0; n]; n], 0);
    for turn in 1..=n * n {
        board[square / n][square % n] = turn;
        square = next[square] as usize;
    }
    let width = (n * n).to_string().len();
    for row in board {
        writeln!(
            out,
            "{}",
            Vec::from_iter(row.iter().map(|turn| format!("{turn:width$}"))).join(" ")
        )?;
    }
    Ok(())
}

fn main() -> ExitCode {
    cli::run("Finds a closed knight's tour", run)
}

#[test]
fn each_turn_is_a_leap_from_the_last() {
    let board = cli::output(run, &[]);
    let square =
        |turn: usize| board.split_whitespace().position(|t| t == turn.to_string()).unwrap();
    for turn in 1..=64 {
        let (a, b) = (square(turn), square(turn % 64 + 1));
        assert_eq!((a / 8).abs_diff(b / 8) * (a % 8).abs_diff(b % 8), 2, "{board}");
    }
}

#[test]
fn small_and_odd_boards_have_no_tour() {
    for n in ["2", "4", "7"] {
        let output = cli::output(run, &[n]);
        assert!(
            output.starts_with("exit 1") && output.ends_with("there is no solution"),
            "{output}"
        );
    }
}
