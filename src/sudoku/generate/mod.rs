//! New puzzles: fill a grid, and take givens away for as long as the solution stays unique.

mod fill;
mod symmetry;

pub use symmetry::Symmetry;

use std::ops::RangeInclusive;
use std::time::Duration;

use self::symmetry::Orbit;
use super::budget::Budget;
use super::hints::Player;
use super::{Board, Difficulty, Shape, Sudoku, Symbols};
use crate::random::Random;
use crate::{CancelToken, Limit, Search};

/// Past this size, proving that a puzzle is minimal soon takes hours.
const LARGEST_SIZE: usize = 16;
/// How many puzzles of other grades or scores are made before the search for one is given up.
const ATTEMPTS: u32 = 20_000;

/// Why a [`Generator`] has no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The grid is larger than 16×16.
    #[error("a {0} puzzle cannot be proved minimal in any useful time; the largest size is 16")]
    TooLarge(Shape),
    /// The grid has no boxes.
    #[error("a {0} grid has no boxes; the size may be 4, 6, 8, 9, 10, 12, 14, 15 or 16")]
    NoBoxes(Shape),
    /// Puzzles of this grade are very rare, or there are none.
    #[error("none of {ATTEMPTS} puzzles of this size and symmetry was {0}")]
    TooRare(Difficulty),
    /// It was stopped.
    #[error(transparent)]
    Stopped(#[from] Limit),
    /// Puzzles with these scores, and of the grade if one was asked for, are very rare, or there are none.
    #[error("none of {ATTEMPTS} puzzles of this size, symmetry and grade had such a score")]
    ScoreTooRare,
}

/// Makes puzzles that have one solution, and would have more without any one given (or, under a
/// [`Symmetry`], without any given and its images).
///
/// ```
/// use backtrail::sudoku::{Answer, Difficulty, Generator, Shape, Symmetry};
///
/// let mut generator = Generator::new(Shape::CLASSIC)?;
/// generator.seed(7).symmetry(Symmetry::Rotate180).difficulty(Difficulty::Medium);
/// let sudoku = generator.puzzle(0)?;
/// assert!(matches!(sudoku.solve(), Answer::Unique(_)));
/// assert_eq!(generator.puzzle(0)?, sudoku);
/// # Ok::<(), backtrail::sudoku::GenerateError>(())
/// ```
#[derive(Debug)]
pub struct Generator {
    empty: Sudoku,
    boxes: (usize, usize),
    orbits: Vec<Orbit>,
    difficulty: Option<Difficulty>,
    scores: Option<RangeInclusive<f64>>,
    seed: u64,
    time_limit: Option<Duration>,
    budget: Budget,
    search: Search,
}

impl Generator {
    /// A generator of puzzles of any difficulty, with no symmetry and the seed 0.
    ///
    /// # Errors
    /// If the shape is larger than 16×16, or has no boxes.
    pub fn new(shape: Shape) -> Result<Self, GenerateError> {
        if shape.size() > LARGEST_SIZE {
            return Err(GenerateError::TooLarge(shape));
        }
        let empty = Sudoku::new(Board::empty(shape));
        Ok(Self {
            boxes: shape.boxes().ok_or(GenerateError::NoBoxes(shape))?,
            orbits: Symmetry::None.orbits(shape),
            difficulty: None,
            scores: None,
            seed: 0,
            time_limit: None,
            budget: Budget::default(),
            search: empty.search(),
            empty,
        })
    }

    /// Chooses the series of puzzles.
    pub fn seed(&mut self, seed: u64) -> &mut Self {
        self.seed = seed;
        self
    }

    /// Has the givens form such a pattern.
    pub fn symmetry(&mut self, symmetry: Symmetry) -> &mut Self {
        self.orbits = symmetry.orbits(self.empty.shape());
        self
    }

    /// Takes only puzzles of this grade.
    pub fn difficulty(&mut self, difficulty: impl Into<Option<Difficulty>>) -> &mut Self {
        self.difficulty = difficulty.into();
        self
    }

    /// Takes only puzzles whose [score](super::Analysis::score) is in this range.
    pub fn scores(&mut self, scores: impl Into<Option<RangeInclusive<f64>>>) -> &mut Self {
        self.scores = scores.into();
        self
    }

    /// Gives up on a puzzle after this long.
    pub fn time_limit(&mut self, time: impl Into<Option<Duration>>) -> &mut Self {
        self.time_limit = time.into();
        self
    }

    /// Stops when `token` is cancelled, from any thread.
    pub fn cancel_on(&mut self, token: impl Into<Option<CancelToken>>) -> &mut Self {
        self.budget.token = token.into();
        self
    }

    /// The puzzle with this number in the series. It depends on the options and the number alone: not
    /// on the machine, nor on the puzzles made before.
    ///
    /// # Errors
    /// If the difficulty or the score is not met, or a limit is hit.
    pub fn puzzle(&mut self, number: u64) -> Result<Sudoku, GenerateError> {
        self.budget.allow(self.time_limit);
        let start = Random::new(self.seed).next().wrapping_add(number);
        let mut random = Random::new(Random::new(start).next());
        for _ in 0..ATTEMPTS {
            let sudoku = self.any_puzzle(&mut random)?;
            if self.is_wanted(&sudoku)? {
                return Ok(sudoku);
            }
        }
        Err(match (self.difficulty, &self.scores) {
            (Some(grade), None) => GenerateError::TooRare(grade),
            _ => GenerateError::ScoreTooRare,
        })
    }

    fn is_wanted(&self, sudoku: &Sudoku) -> Result<bool, Limit> {
        let player = || Player::new(sudoku, Symbols::default(), &self.budget);
        if self.difficulty.is_some() && player().difficulty()? != self.difficulty {
            return Ok(false);
        }
        self.scores.as_ref().map_or(Ok(true), |scores| Ok(scores.contains(&player().score()?)))
    }

    fn any_puzzle(&mut self, random: &mut Random) -> Result<Sudoku, Limit> {
        let solution = loop {
            let search = self.budget.limit(self.search.reset());
            if let Some(solution) = fill::fill(&self.empty, self.boxes, search, random)? {
                break solution;
            }
        };
        // Fewer givens never mean fewer solutions, so what is needed now is needed at the end.
        let mut sudoku = Sudoku::new(solution.clone());
        for index in fill::shuffled(self.orbits.len(), random) {
            let orbit = self.orbits[index].clone();
            orbit.iter().for_each(|&cell| sudoku.board.set(cell, 0));
            if self.could_differ(&sudoku, &orbit, &solution)? {
                orbit.iter().for_each(|&cell| sudoku.board.set(cell, solution[cell]));
            }
        }
        Ok(sudoku)
    }

    /// Whether the puzzle has a solution that differs from `solution` in `orbit`.
    fn could_differ(
        &mut self,
        sudoku: &Sudoku,
        orbit: &Orbit,
        solution: &Board,
    ) -> Result<bool, Limit> {
        let right = |&cell| sudoku.atom(cell, solution[cell]);
        for (index, first_to_differ) in orbit.iter().enumerate() {
            let atoms = orbit[..index].iter().map(right).chain([!right(first_to_differ)]);
            let search = sudoku.load(&mut self.search).assume(atoms);
            if self.budget.limit(search).next_solution()?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
