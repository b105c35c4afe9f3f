//! Sudoku in plain sight: 81 cells and 27 all-different rules, which get the SIMD path unasked.
//!
//!     cargo run --release --example sudoku < examples/puzzles/sudoku.txt

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use backtrail::cli::{self, Solver};
use backtrail::puzzle::text::expect_count;
use backtrail::{Model, NotUnique, all_different};

/// Prints the solution; of several, the smallest.
fn solve(givens: &[Vec<i64>], solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let mut model = Model::new();
    let grid = model.grid(9, 9, 1..=9);
    for house in grid.rows().chain(grid.cols()).chain(grid.boxes(3, 3)) {
        model.rule(house.name(), all_different(&house));
    }
    for (row, col) in grid.positions().filter(|&(row, col)| givens[row][col] != 0) {
        model.rule("given", grid[(row, col)].eq(givens[row][col]));
    }
    let solution = solver.search(&model)?.smallest()?.ok_or(NotUnique::None)?;
    for row in solution.grid(&grid) {
        writeln!(out, "{}", Vec::from_iter(row.iter().map(i64::to_string)).join(" "))?;
    }
    Ok(())
}

fn parse(text: &str) -> Result<Vec<Vec<i64>>> {
    let row = |(number, line): (usize, &str)| {
        let cells = line.split_whitespace().flat_map(str::chars);
        let digits: Option<Vec<_>> = cells.map(|cell| cell.to_digit(10).map(i64::from)).collect();
        digits
            .filter(|row| row.len() == 9)
            .with_context(|| format!("line {number} is not nine digits"))
    };
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let rows = lines.map(row).collect::<Result<Vec<_>>>()?;
    expect_count("rows", rows.len(), 9)?;
    Ok(rows)
}

#[derive(clap::Args)]
struct Args {
    /// Nine rows of nine digits, 0 for a blank [default: what is piped in, or a bundled puzzle]
    file: Option<std::path::PathBuf>,
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let text = match args.file {
        Some(file) => Some(cli::read_text(file)?),
        None if io::stdin().is_terminal() => None,
        None => Some(cli::read_text("-")?).filter(|piped| !piped.trim().is_empty()),
    };
    solve(&parse(text.as_deref().unwrap_or(include_str!("puzzles/sudoku.txt")))?, solver, out)
}

fn main() -> ExitCode {
    cli::run("Solves a Sudoku", run)
}

#[test]
fn solves_the_bundled_puzzle() {
    let rows =
        "534678912 672195348 198342567 859761423 426853791 713924856 961537284 287419635 345286179";
    let output = cli::output(run, &["examples/puzzles/sudoku.txt"]);
    assert_eq!(output.replace(' ', "").replace('\n', " "), rows);
}

#[test]
fn says_what_is_wrong_with_a_grid() {
    assert_eq!(parse("\n5 3").unwrap_err().to_string(), "line 2 is not nine digits");
    assert_eq!(
        parse(&"123456789\n".repeat(10)).unwrap_err().to_string(),
        "expected 9 rows, but found 10"
    );
}
