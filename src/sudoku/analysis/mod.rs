//! The questions of players and setters, beyond the solution.

mod attempt;
mod clues;
mod counts;
mod steps;

pub use attempt::Verdict;
pub use clues::Clue;
pub use counts::CandidateCounts;
pub use steps::Hints;

use std::fmt;
use std::time::Duration;

use super::{Board, Cell, Digits, Sudoku, Symbols};
use crate::explain::Budget;
use crate::{Atom, CancelToken, Limit, Search};

/// Answers questions about one puzzle that take many searches. Each returns a [`Limit`] as its error.
///
/// ```
/// use backtrail::Sudoku;
/// use backtrail::sudoku::Technique;
///
/// let sudoku: Sudoku =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let mut analysis = sudoku.analyse();
/// let hint = analysis.hints().next().expect("the grid is not full")?;
/// assert_eq!(hint.to_string(), "r5c5 is 5, the only digit left for it.");
/// assert_eq!(analysis.hardest_step()?, Some(Technique::NakedSingle));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Analysis<'a> {
    sudoku: &'a Sudoku,
    symbols: Symbols,
    budget: Budget,
    /// Made when it is first needed, which for a rating is never.
    search: Option<Search>,
    /// The first solution, or that there is none, once that is known.
    solution: Option<Option<Board>>,
    candidates: Option<Vec<Digits>>,
}

impl Sudoku {
    /// For hints, ratings, a player's mistakes and a setter's questions.
    pub fn analyse(&self) -> Analysis<'_> {
        let (symbols, budget) = Default::default();
        Analysis { sudoku: self, symbols, budget, search: None, solution: None, candidates: None }
    }

    /// That `cell` holds `digit`.
    pub(super) fn atom(&self, cell: Cell, digit: u8) -> Atom {
        Atom::equal(self.cells()[cell], digit.into())
    }
}

impl Analysis<'_> {
    /// Stops every question once this much time has passed from now.
    pub fn time_limit(&mut self, time: impl Into<Option<Duration>>) -> &mut Self {
        self.budget.allow(time.into());
        self
    }

    /// Stops when `token` is cancelled, from any thread.
    pub fn cancel_on(&mut self, token: impl Into<Option<CancelToken>>) -> &mut Self {
        self.budget.token = token.into();
        self
    }

    /// Names digits by these in the words of [hints](Self::hints).
    pub fn symbols(&mut self, symbols: Symbols) -> &mut Self {
        self.symbols = symbols;
        self
    }

    /// For each cell in reading order, the digits that it has in some solution; or `None` if there is
    /// no solution.
    pub fn candidates(&mut self) -> Result<Option<&[Digits]>, Limit> {
        if self.candidates.is_none() {
            self.candidates = self.count_candidates(1)?.map(|counts| counts.candidates());
        }
        Ok(self.candidates.as_deref())
    }

    fn solution(&mut self) -> Result<Option<Board>, Limit> {
        if self.solution.is_none() {
            self.solution = Some(self.solve([])?);
        }
        Ok(self.solution.clone().flatten())
    }

    fn has_second_solution(&mut self) -> Result<bool, Limit> {
        let search = self.load();
        Ok(search.next_solution()?.is_some() && search.next_solution()?.is_some())
    }

    /// A solution of which `atoms` are true.
    fn solve(&mut self, atoms: impl IntoIterator<Item = Atom>) -> Result<Option<Board>, Limit> {
        let found = self.load().assume(atoms).first()?;
        Ok(found.map(|solution| self.sudoku.read(&solution)))
    }

    fn load(&mut self) -> &mut Search {
        let search = self.search.get_or_insert_with(|| self.sudoku.search());
        self.budget.limit(self.sudoku.load(search).node_limit(None))
    }
}

impl fmt::Debug for Analysis<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis").field("sudoku", &self.sudoku).finish_non_exhaustive()
    }
}
