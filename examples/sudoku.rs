//! Sudoku in plain sight: reads nine rows of nine digits, 0 for a blank, and prints the solution.
//! Given nothing, it solves a bundled puzzle.
//!
//!     cargo run --release --example sudoku < examples/puzzles/sudoku.txt

use std::error::Error;
use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;

use backtrail::{Atom, Kernel, Model, all_different};

/// The solution, if there is one; of several, the smallest.
fn solve(puzzle: &str) -> Result<Option<String>, Box<dyn Error>> {
    let mut model = Model::new();
    let grid = model.grid(9, 9, 1..=9);
    for house in grid.rows().chain(grid.cols()).chain(grid.boxes(3, 3)) {
        model.rule(house.name(), all_different(&house));
    }

    let mut search = model.search();
    let mut lines = puzzle.lines().filter(|line| !line.trim().is_empty());
    for row in grid.rows() {
        let line = lines.next().ok_or(format!("{} is missing", row.name()))?;
        let digits: Option<Vec<_>> =
            line.split_whitespace().flat_map(str::chars).map(|c| c.to_digit(10)).collect();
        let digits = digits
            .filter(|digits| digits.len() == 9)
            .ok_or(format!("{} is not nine digits", row.name()))?;
        let givens = row.iter().zip(digits).filter(|&(_, digit)| digit != 0);
        search.assume(givens.map(|(&cell, digit)| Atom::equal(cell, digit.into())));
    }
    if lines.next().is_some() {
        return Err("there are more than nine rows".into());
    }

    let line = |row: &Vec<i64>| row.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n";
    let solution = search.kernel(Kernel::from_env()?).smallest()?;
    Ok(solution.map(|solution| solution.grid(&grid).iter().map(line).collect()))
}

const BUNDLED: &str = include_str!("puzzles/sudoku.txt");

fn read_puzzle() -> Result<String, Box<dyn Error>> {
    let mut text = String::new();
    if !io::stdin().is_terminal() {
        io::stdin().take(1 << 20).read_to_string(&mut text)?;
    }
    Ok(if text.trim().is_empty() { BUNDLED.to_owned() } else { text })
}

fn main() -> ExitCode {
    let (code, message) = match read_puzzle().and_then(|puzzle| solve(&puzzle)) {
        Ok(Some(solution)) => match io::stdout().write_all(solution.as_bytes()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => (2, error.to_string()),
            _ => return ExitCode::SUCCESS,
        },
        Ok(None) => (1, "there is no solution".to_owned()),
        Err(error) => (2, error.to_string()),
    };
    let _ = writeln!(io::stderr(), "sudoku: {message}");
    ExitCode::from(code)
}

#[test]
fn solves_the_bundled_puzzle() {
    let rows = "534678912 672195348 198342567 859761423 426853791 713924856 961537284 287419635 345286179 ";
    assert_eq!(solve(BUNDLED).unwrap().unwrap().replace(' ', "").replace('\n', " "), rows);
}

#[test]
fn tells_a_clash_from_bad_input() {
    assert_eq!(solve(&BUNDLED.replacen('0', "5", 1)).unwrap(), None);
    let error = |puzzle: &str| solve(puzzle).unwrap_err().to_string();
    assert_eq!(error("5 3"), "row 1 is not nine digits");
    assert_eq!(error(&BUNDLED.repeat(2)), "there are more than nine rows");
}
