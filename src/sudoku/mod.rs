//! Sudoku, as a model like any other: 81 cells, and all-different on rows, columns and boxes.

mod board;
mod parse;

pub use board::Board;
pub use parse::ParseError;

use std::cell::RefCell;
use std::fmt;
use std::sync::LazyLock;

use crate::{Atom, Grid, Limit, Model, NotUnique, Region, Search, Solution, Var, all_different};

/// The model that all puzzles share. A puzzle's givens are assumptions.
struct Rules {
    model: Model,
    grid: Grid,
    houses: Vec<Region>,
}

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let mut model = Model::new();
    let grid = model.grid(9, 9, 1..=9);
    let houses: Vec<Region> = grid.rows().chain(grid.cols()).chain(grid.boxes(3, 3)).collect();
    for house in &houses {
        model.rule(house.name(), all_different(house));
    }
    Rules { model, grid, houses }
});

/// A puzzle. Parse one from a line of 81 cells or from nine rows of nine, with `0` or `.` for a blank.
///
/// ```
/// use backtrail::Sudoku;
/// use backtrail::sudoku::Answer;
///
/// let sudoku: Sudoku =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let Answer::Unique(board) = sudoku.solve() else { panic!("it has one solution") };
/// assert_eq!(board.digits()[..9], [5, 3, 4, 6, 7, 8, 9, 1, 2]);
///
/// // Any other question can be put to its model.
/// assert_eq!(sudoku.model().search().assume(sudoku.givens()).count(), Ok(1));
/// # Ok::<(), backtrail::sudoku::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sudoku {
    board: Board,
}

/// What solving a puzzle found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// Its only solution.
    Unique(Board),
    /// The smallest in reading order of its several solutions.
    Multiple(Board),
    /// A solution; no other was looked for.
    Solved(Board),
    /// It has no solution, though no two givens clash.
    None,
    /// Two givens clash.
    Invalid(Clash),
    /// The search was stopped.
    Unknown(Limit),
}

impl Answer {
    /// The solution, if one was found.
    pub fn board(&self) -> Option<&Board> {
        match self {
            Self::Unique(board) | Self::Multiple(board) | Self::Solved(board) => Some(board),
            Self::None | Self::Invalid(_) | Self::Unknown(_) => None,
        }
    }
}

/// Two givens that are equal and share a row, a column or a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    cells: [(usize, usize); 2],
    digit: u8,
}

impl Clash {
    /// The `(row, column)` of each, from 0.
    pub fn cells(&self) -> [(usize, usize); 2] {
        self.cells
    }

    /// The digit that both have.
    pub fn digit(&self) -> u8 {
        self.digit
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.cells.map(|(row, col)| format!("r{}c{}", row + 1, col + 1));
        write!(f, "{first} and {second} are both {}", self.digit)
    }
}

impl Sudoku {
    /// The 9×9 puzzle with no givens.
    pub fn empty() -> Self {
        Self { board: Board::new([0; 81]) }
    }

    /// Its givens as they stand on the page.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules of Sudoku, without the givens. Clone it to add rules of your own.
    pub fn model(&self) -> &Model {
        &RULES.model
    }

    /// The model's variables.
    pub fn cells(&self) -> &Grid {
        &RULES.grid
    }

    /// Its givens, for [`Search::assume`].
    pub fn givens(&self) -> impl Iterator<Item = Atom> + '_ {
        let (cells, digits) = (self.cells().cells(), self.board.digits());
        self.board.filled().map(move |cell| Atom::equal(cells[cell], digits[cell].into()))
    }

    /// Solves it, and proves whether the solution is unique.
    pub fn solve(&self) -> Answer {
        thread_local! {
            // Setting a search up takes as long as solving a hundred puzzles.
            static SEARCH: RefCell<Search> = RefCell::new(RULES.model.search());
        }
        SEARCH.with_borrow_mut(|search| self.solve_with(search))
    }

    /// As [`solve`](Self::solve), with the options and limits of `search`, which is reset first.
    ///
    /// # Panics
    /// As [`load`](Self::load).
    #[track_caller]
    pub fn solve_with(&self, search: &mut Search) -> Answer {
        match self.load(search).unique() {
            Ok(solution) => Answer::Unique(self.read(&solution)),
            Err(NotUnique::Several(..)) => self.answer(search.smallest(), Answer::Multiple),
            Err(NotUnique::None) => self.unsolved(Answer::None),
            Err(NotUnique::Stopped(limit)) => self.unsolved(Answer::Unknown(limit)),
        }
    }

    /// As [`solve_with`](Self::solve_with), but takes the first solution found and proves nothing.
    ///
    /// # Panics
    /// As [`load`](Self::load).
    #[track_caller]
    pub fn first_with(&self, search: &mut Search) -> Answer {
        self.answer(self.load(search).first(), Answer::Solved)
    }

    /// Resets `search` and assumes the givens, so that one search can serve many puzzles.
    ///
    /// # Panics
    /// If it is not a search of this puzzle's [`model`](Self::model), or of a clone of that.
    #[track_caller]
    pub fn load<'a>(&self, search: &'a mut Search) -> &'a mut Search {
        search.reset().assume(self.givens())
    }

    /// The digits of a solution of this puzzle's model.
    ///
    /// # Panics
    /// If the solution is of another model.
    pub fn read(&self, solution: &Solution) -> Board {
        let cells = self.cells().cells();
        Board::new(std::array::from_fn(|cell| solution.get(cells[cell]) as u8))
    }

    /// The first two givens that clash, looking at rows, then columns, then boxes.
    pub fn clash(&self) -> Option<Clash> {
        let digit = |cell: Var| self.board.digits()[cell.index()];
        let place = |cell: Var| (cell.index() / 9, cell.index() % 9);
        RULES.houses.iter().find_map(|house| {
            let mut holders = [None; 10];
            house.iter().filter(|&&cell| digit(cell) != 0).find_map(|&cell| {
                let earlier = holders[usize::from(digit(cell))].replace(cell)?;
                Some(Clash { cells: [place(earlier), place(cell)], digit: digit(cell) })
            })
        })
    }

    fn answer(
        &self,
        found: Result<Option<Solution>, Limit>,
        solved: fn(Board) -> Answer,
    ) -> Answer {
        match found {
            Ok(Some(solution)) => solved(self.read(&solution)),
            Ok(None) => self.unsolved(Answer::None),
            Err(limit) => self.unsolved(Answer::Unknown(limit)),
        }
    }

    /// A clash is looked for only now, so that a sound puzzle never pays for it.
    fn unsolved(&self, otherwise: Answer) -> Answer {
        self.clash().map_or(otherwise, Answer::Invalid)
    }
}
