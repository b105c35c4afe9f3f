//! Checks answers against a puzzle's houses, givens, pencilmarks and cages, without any search.

use anyhow::{Result, bail, ensure};
use backtrail::Sudoku;
use backtrail::sudoku::{Board, Cell, Digits, Variant};

use super::solvers::Outcome;

/// A puzzle must be proper, so an answer is either a right solution or a timeout.
pub fn outcome(puzzle: &Sudoku, outcome: &Outcome) -> Result<()> {
    match outcome {
        Outcome::Solved(digits) => solution(puzzle, &Board::new(puzzle.shape(), digits)?),
        Outcome::Improper => bail!("it found no solution, or a second one"),
        Outcome::Stopped => Ok(()),
    }
}

fn solution(puzzle: &Sudoku, board: &Board) -> Result<()> {
    let digits = |cells: &[Cell]| cells.iter().map(|&cell| board[cell]).collect::<Digits>();
    for house in puzzle.houses() {
        ensure!(digits(house.cells()) == Digits::up_to(board.size()), "{} is wrong", house.name());
    }
    for (place, (&digit, &given)) in board.digits().iter().zip(puzzle.board().digits()).enumerate()
    {
        let is_marked = puzzle.pencilmarks().is_none_or(|marks| marks[place].contains(digit));
        ensure!(is_marked && [0, digit].contains(&given), "cell {place} is not as it was given");
    }
    for variant in puzzle.variants() {
        match variant {
            Variant::Cage { cells, sum } => {
                let total: u32 = digits(cells).iter().map(u32::from).sum();
                let is_right =
                    digits(cells).len() == cells.len() && sum.is_none_or(|sum| sum == total);
                ensure!(is_right, "{variant} is wrong");
            }
            // These are houses.
            Variant::FallingDiagonal
            | Variant::RisingDiagonal
            | Variant::Jigsaw(_)
            | Variant::Windoku => {}
            _ => bail!("the benchmark cannot check {variant}"),
        }
    }
    Ok(())
}
