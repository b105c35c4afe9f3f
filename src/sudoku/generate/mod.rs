//! New puzzles: fill a grid, and take givens away for as long as the solution stays unique.

mod fill;

pub use crate::model::Symmetry;

use std::ops::RangeInclusive;
use std::time::Duration;

use super::hints::Player;
use super::{Board, Cell, Difficulty, Shape, Sudoku, Symbols};
use crate::explain::Budget;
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
    /// No grid obeys the layout.
    #[error("the layout has no solution")]
    NoSolution,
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
    /// The puzzle before it is given anything.
    layout: Sudoku,
    orbits: Vec<Vec<Cell>>,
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
        shape.boxes().ok_or(GenerateError::NoBoxes(shape))?;
        Self::filling(Sudoku::new(Board::empty(shape)))
    }

    /// One that fills a `layout` of cages, lines or other variants with givens. Any givens and pencilmarks that it has stay.
    ///
    /// # Errors
    /// If it is larger than 16×16.
    pub fn filling(layout: Sudoku) -> Result<Self, GenerateError> {
        let shape = layout.shape();
        if shape.size() > LARGEST_SIZE {
            return Err(GenerateError::TooLarge(shape));
        }
        Ok(Self {
            orbits: orbits(Symmetry::None, shape),
            difficulty: None,
            scores: None,
            seed: 0,
            time_limit: None,
            budget: Budget::default(),
            search: layout.search(),
            layout,
        })
    }

    /// Chooses the series of puzzles.
    pub fn seed(&mut self, seed: u64) -> &mut Self {
        self.seed = seed;
        self
    }

    /// Has the givens form such a pattern.
    pub fn symmetry(&mut self, symmetry: Symmetry) -> &mut Self {
        self.orbits = orbits(symmetry, self.layout.shape());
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
        let mut random = Random::in_series(self.seed, number);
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

    fn any_grid(&mut self, random: &mut Random) -> Result<Board, GenerateError> {
        let Self { layout, search, budget, .. } = self;
        let is_plain = *layout == Sudoku::new(Board::empty(layout.shape()));
        let Some(boxes) = layout.shape().boxes().filter(|_| is_plain) else {
            return fill::complete(layout, search, budget, random)?
                .ok_or(GenerateError::NoSolution);
        };
        loop {
            if let Some(grid) = fill::fill(layout, boxes, budget.limit(search.reset()), random)? {
                return Ok(grid);
            }
        }
    }

    fn any_puzzle(&mut self, random: &mut Random) -> Result<Sudoku, GenerateError> {
        let solution = self.any_grid(random)?;
        // Fewer givens never mean fewer solutions, so what is needed now is needed at the end.
        let mut sudoku = Sudoku { board: solution.clone(), ..self.layout.clone() };
        for index in fill::shuffled(self.orbits.len(), random) {
            let orbit = self.orbits[index].clone();
            if orbit.iter().any(|&cell| self.layout.board[cell] != 0) {
                continue;
            }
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
        orbit: &[Cell],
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

fn orbits(symmetry: Symmetry, shape: Shape) -> Vec<Vec<Cell>> {
    symmetry.orbits((shape.size(), shape.size())).expect("a Sudoku is square")
}
