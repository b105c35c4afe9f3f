//! A square of the numbers from 1 to n², with one total in every row, column and long diagonal.
//!
//!     cargo run --release --example magic_square -- 4 --count

use std::{io::Write, process::ExitCode};

use backtrail::cli::{self, Solver};
use backtrail::{Mark, Model, NotUnique, all_different, sum};

fn magic_square(n: i64) -> Model {
    let mut model = Model::new();
    let square = model.grid(n as usize, n as usize, 1..=n * n);
    model.rule("the square", all_different(&square));
    let total = n * (n * n + 1) / 2;
    for line in square.lines().chain(square.diagonals()) {
        model.rule(line.name(), sum(&line).eq(total));
        model.mark(Mark::outside(line.positions(), total));
    }
    model
}

#[derive(clap::Args)]
struct Args {
    /// The side of the square
    #[arg(default_value_t = 4, value_parser = clap::value_parser!(i64).range(1..=30))]
    n: i64,
    /// Print just the number of squares, rotations and reflections included
    #[arg(long)]
    count: bool,
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> anyhow::Result<()> {
    let search = solver.search(&magic_square(args.n))?;
    if args.count {
        return Ok(writeln!(out, "{}", search.count()?)?);
    }
    Ok(write!(out, "{}", search.first()?.ok_or(NotUnique::None)?.drawing())?)
}

fn main() -> ExitCode {
    cli::run("Finds a magic square", run)
}

#[test]
fn counts_the_known_numbers() {
    for (n, count) in [("1", "1"), ("2", "0"), ("3", "8"), ("4", "7040")] {
        assert_eq!(cli::output(run, &[n, "--count"]), count);
    }
}

#[test]
fn the_smallest_square_of_three_is_the_lo_shu() {
    let square = cli::output(run, &["3", "--strategy", "forward"]).replace("15", "");
    assert_eq!(String::from_iter(square.matches(char::is_numeric)), "276951438");
}
