//! What the benchmark asks of a solver, and the solvers that run in this process.

use std::time::Duration;

use anyhow::Result;
use backtrail::sudoku::Answer;
use backtrail::{Search, Sudoku};
use cpu_time::ThreadTime;

use crate::grid::Grid;

pub trait Solver {
    /// Solves each puzzle, from its text, and searches on for a second solution.
    fn run(&mut self, puzzles: &[String]) -> Result<Run>;
}

pub struct Run {
    /// CPU time for all the puzzles.
    pub time: Duration,
    pub replies: Vec<Reply>,
}

#[derive(Clone, Copy, Default)]
pub struct Reply {
    /// The solution, if there is exactly one.
    pub solution: Option<Grid>,
    /// The size of the search, if the solver tells it.
    pub nodes: Option<u64>,
}

impl Solver for Search {
    fn run(&mut self, puzzles: &[String]) -> Result<Run> {
        timed(puzzles, |puzzle| {
            let solution = match puzzle.parse::<Sudoku>()?.solve_with(self) {
                Answer::Unique(board) => Some(Grid::from_digits(board.digits())?),
                _ => None,
            };
            Ok(Reply { solution, nodes: Some(self.stats().nodes) })
        })
    }
}

pub struct SudokuCrate;

impl Solver for SudokuCrate {
    fn run(&mut self, puzzles: &[String]) -> Result<Run> {
        timed(puzzles, |puzzle| {
            // `solution` gives nothing unless there is exactly one.
            let solution = sudoku::Sudoku::from_str_line(puzzle)?.solution();
            Ok(Reply { solution: solution.map(|grid| Grid(grid.to_bytes())), nodes: None })
        })
    }
}

fn timed(puzzles: &[String], mut solve: impl FnMut(&str) -> Result<Reply>) -> Result<Run> {
    let mut replies = vec![Reply::default(); puzzles.len()];
    let start = ThreadTime::now();
    for (puzzle, reply) in puzzles.iter().zip(&mut replies) {
        *reply = solve(puzzle)?;
    }
    Ok(Run { time: start.elapsed(), replies })
}
