//! Sudoku in plain sight: reads nine rows of nine digits, 0 for a blank, and prints the solution.
//!
//!     cargo run --release --example sudoku < examples/puzzles/sudoku.txt

use std::error::Error;

use backtrail::{Atom, Model, all_different};

fn main() -> Result<(), Box<dyn Error>> {
    let mut model = Model::new();
    let grid = model.grid(9, 9, 1..=9);
    for house in grid.rows().chain(grid.cols()).chain(grid.boxes(3, 3)) {
        model.rule(house.name(), all_different(&house));
    }

    let mut search = model.search();
    let mut lines =
        std::io::stdin().lines().filter(|line| !line.as_ref().is_ok_and(|l| l.trim().is_empty()));
    for row in grid.rows() {
        let line = lines.next().ok_or(format!("{} is missing", row.name()))??;
        let digits: Option<Vec<_>> =
            line.split_whitespace().flat_map(str::chars).map(|c| c.to_digit(10)).collect();
        let digits = digits
            .filter(|digits| digits.len() == 9)
            .ok_or(format!("{} is not nine digits", row.name()))?;
        let givens = row.iter().zip(digits).filter(|&(_, digit)| digit != 0);
        search.assume(givens.map(|(&cell, digit)| Atom::equal(cell, digit.into())));
    }

    for row in search.smallest()?.ok_or("there is no solution")?.grid(&grid) {
        println!("{}", row.iter().map(i64::to_string).collect::<Vec<_>>().join(" "));
    }
    Ok(())
}
