//! Puts a puzzle to a search, and reads the answer.

use std::cell::RefCell;

use super::{Board, Clash, Digits, Shape, Sudoku};
use crate::{Atom, Limit, NotUnique, Search, Solution};

/// Up to this size, the solution given for a puzzle with several is the smallest.
const LARGEST_WITH_SMALLEST: usize = 9;

/// Up to this size it is, if these nodes find it. A budget of time would not always give the same one.
const LARGEST_WITH_A_TRY: usize = 16;
const NODES_OF_A_TRY: u64 = 10_000;

/// What solving a puzzle found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// Its only solution.
    Unique(Board),
    /// One of its several solutions, always the same: up to 9×9, the smallest in reading order.
    Multiple(Board),
    /// A solution; no other was looked for.
    Solved(Board),
    /// It has no solution, though no two givens clash.
    None,
    /// Two givens clash.
    Invalid(Clash),
    /// The search was stopped.
    Unknown(Limit),
    /// One of its several solutions. The search for the smallest was stopped.
    Ambiguous(Board, Limit),
}

impl Answer {
    /// The solution, if one was found.
    pub fn board(&self) -> Option<&Board> {
        match self {
            Self::Unique(board)
            | Self::Multiple(board)
            | Self::Solved(board)
            | Self::Ambiguous(board, _) => Some(board),
            Self::None | Self::Invalid(_) | Self::Unknown(_) => None,
        }
    }
}

impl Sudoku {
    /// Its givens, and then the digits that its pencilmarks leave out, for [`Search::assume`].
    pub fn givens(&self) -> impl Iterator<Item = Atom> + '_ {
        let all = Digits::up_to(self.shape().size());
        let marks = self.cells().into_iter().zip(self.pencilmarks().unwrap_or_default());
        let left_out = marks.flat_map(move |(&cell, &marks)| {
            (all - marks).iter().map(move |digit| Atom::not_equal(cell, digit.into()))
        });
        let filled = self.board.filled();
        self.placed(filled).chain(left_out)
    }

    #[inline]
    fn placed(&self, places: impl IntoIterator<Item = u16>) -> impl Iterator<Item = Atom> {
        let (cells, digits) = (self.cells().cells(), self.board.digits());
        let places = places.into_iter().map(usize::from);
        places.map(move |place| Atom::equal(cells[place], digits[place].into()))
    }

    /// A new search of its [model](Self::model), for this puzzle and any that
    /// [shares the model](Self::shares_model_with). It assumes nothing until it is [loaded](Self::load).
    pub fn search(&self) -> Search {
        self.model().search()
    }

    /// Solves it, and proves whether the solution is unique.
    pub fn solve(&self) -> Answer {
        thread_local! {
            // Setting a search up takes as long as solving a hundred 9×9 puzzles.
            static LATEST: RefCell<Option<(Shape, Search)>> = const { RefCell::new(None) };
        }
        if self.extra.is_some() {
            return self.solve_with(&mut self.search());
        }
        LATEST.with_borrow_mut(|latest| {
            latest.take_if(|(shape, _)| *shape != self.shape());
            self.solve_with(&mut latest.get_or_insert_with(|| (self.shape(), self.search())).1)
        })
    }

    /// As [`solve`](Self::solve), with the options and limits of `search`, which is reset first.
    ///
    /// # Panics
    /// As [`load`](Self::load).
    #[track_caller]
    pub fn solve_with(&self, search: &mut Search) -> Answer {
        self.solve_telling(search, || {})
    }

    /// As [`solve_with`](Self::solve_with). If there are several solutions and the smallest is slow to find, it
    /// calls `on_multiple` before it goes on.
    ///
    /// # Panics
    /// As [`load`](Self::load).
    #[track_caller]
    pub fn solve_telling(&self, search: &mut Search, on_multiple: impl FnOnce()) -> Answer {
        match self.load(search).unique() {
            Ok(solution) => Answer::Unique(self.read(&solution)),
            Err(NotUnique::Several(first, _)) => {
                let size = self.board.size();
                let mut smallest = match size <= LARGEST_WITH_A_TRY {
                    true => search.smallest_within(NODES_OF_A_TRY),
                    false => Ok(None),
                };
                if size <= LARGEST_WITH_SMALLEST && smallest == Ok(None) {
                    on_multiple();
                    smallest = search.smallest();
                }
                match smallest {
                    Ok(smallest) => Answer::Multiple(self.read(&smallest.unwrap_or(first))),
                    Err(limit) => Answer::Ambiguous(self.read(&first), limit),
                }
            }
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
        match self.pencilmarks {
            None => search.reset().assume(self.placed(self.board.filled().iter().copied())),
            Some(_) => search.reset().assume(self.givens()),
        }
    }

    /// The digits of a solution of this puzzle's model.
    ///
    /// # Panics
    /// If the solution is of another model.
    pub fn read(&self, solution: &Solution) -> Board {
        let mut board = Board::empty(self.shape());
        for (digit, &cell) in board.digits_mut().iter_mut().zip(self.cells()) {
            *digit = solution.get(cell) as u8;
        }
        board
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
