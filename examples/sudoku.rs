//! Sudoku in plain sight: reads nine rows of nine digits, 0 for a blank, and prints the solution.
//! Given nothing, it solves a bundled puzzle. `--record FILE` and `--html FILE` keep the search.
//!
//!     cargo run --release --example sudoku < examples/puzzles/sudoku.txt

use std::error::Error;
use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;

use backtrail::trace::Study;
use backtrail::{Atom, Kernel, Model, all_different};

/// Prints the solution, of several the smallest, and says whether there is one.
fn solve(puzzle: &str, study: &Study, mut out: impl Write) -> Result<bool, Box<dyn Error>> {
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

    let solution = search.kernel(Kernel::from_env()?).begin_study(study)?.smallest()?;
    let line = |row: Vec<i64>| row.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n";
    let text: String = solution.iter().flat_map(|found| found.grid(&grid)).map(line).collect();
    let printed = out.write_all(text.as_bytes());
    search.end_study(io::stderr()).and(printed)?;
    Ok(solution.is_some())
}

fn read_flags() -> Result<Study, Box<dyn Error>> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    args.chunks(2).try_fold(Study::new().inputs(["-"]), |study, pair| match pair {
        [flag, file] if flag == "--record" => Ok(study.record(file)),
        [flag, file] if flag == "--html" => Ok(study.html(file)),
        _ => Err("usage: sudoku [--record FILE] [--html FILE] < PUZZLE".into()),
    })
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
    let solved = read_flags().and_then(|study| solve(&read_puzzle()?, &study, io::stdout()));
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    let (code, message) = match solved {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => (1, "there is no solution".to_owned()),
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => return ExitCode::SUCCESS,
        Err(error) => (2, error.to_string()),
    };
    let _ = writeln!(io::stderr(), "sudoku: {message}");
    ExitCode::from(code)
}

#[test]
fn solves_the_bundled_puzzle() {
    let rows = "534678912 672195348 198342567 859761423 426853791 713924856 961537284 287419635 345286179 ";
    let mut out = Vec::new();
    assert!(solve(BUNDLED, &Study::new(), &mut out).unwrap());
    assert_eq!(String::from_utf8(out).unwrap().replace(' ', "").replace('\n', " "), rows);
}

#[test]
fn tells_a_clash_from_bad_input() {
    let solve = |puzzle: &str| solve(puzzle, &Study::new(), io::sink());
    assert!(!solve(&BUNDLED.replacen('0', "5", 1)).unwrap());
    let error = |puzzle: &str| solve(puzzle).unwrap_err().to_string();
    assert_eq!(error("5 3"), "row 1 is not nine digits");
    assert_eq!(error(&BUNDLED.repeat(2)), "there are more than nine rows");
}
