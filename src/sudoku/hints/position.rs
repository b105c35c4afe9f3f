//! A puzzle part of the way through: the digits placed, and the candidates of the other cells.

use super::Hint;
use super::words::Words;
use crate::sudoku::{Board, Cell, Digits, House, Sudoku, Symbols};

pub(super) struct Position<'a> {
    pub sudoku: &'a Sudoku,
    pub words: Words,
    pub board: Board,
    /// In reading order. A filled cell has none.
    candidates: Vec<Digits>,
}

impl<'a> Position<'a> {
    pub fn new(sudoku: &'a Sudoku, symbols: Symbols) -> Self {
        let (shape, givens) = (sudoku.shape(), sudoku.board());
        let unmarked = || vec![Digits::up_to(shape.size()); givens.digits().len()];
        let candidates = sudoku.pencilmarks().map_or_else(unmarked, <[_]>::to_vec);
        let mut position =
            Self { sudoku, words: Words(symbols), board: Board::empty(shape), candidates };
        for cell in shape.cells().filter(|&cell| givens[cell] != 0) {
            position.place(cell, givens[cell]);
        }
        position
    }

    pub fn size(&self) -> usize {
        self.board.size()
    }

    pub fn digits(&self) -> Digits {
        Digits::up_to(self.size())
    }

    pub fn candidates(&self, (row, col): Cell) -> Digits {
        self.candidates[row * self.size() + col]
    }

    /// The cells that have candidates, in reading order.
    pub fn open_cells(&self) -> impl Iterator<Item = (Cell, Digits)> + Clone {
        let cells = self.board.shape().cells().zip(self.candidates.iter().copied());
        cells.filter(|(_, digits)| !digits.is_empty())
    }

    /// What each cell may be, filled or not, in reading order.
    pub fn domains(&self) -> impl Iterator<Item = Digits> {
        let filled = self.board.digits().iter().map(|&digit| (digit != 0).then_some(digit));
        filled.zip(&self.candidates).map(|(digit, &open)| open | digit.into_iter().collect())
    }

    pub fn places(&self, house: &House, digit: u8) -> impl Iterator<Item = Cell> + Clone {
        house.cells().iter().copied().filter(move |&cell| self.candidates(cell).contains(digit))
    }

    pub fn sees(&self, cell: Cell, other: Cell) -> bool {
        self.sudoku.peers(cell).binary_search(&other).is_ok()
    }

    /// Those of `digits` that `cells` still have, unless there are none.
    pub fn removable(
        &self,
        cells: impl IntoIterator<Item = Cell>,
        digits: Digits,
    ) -> Option<Vec<(Cell, u8)>> {
        let of_cell =
            |cell| (self.candidates(cell) & digits).iter().map(move |digit| (cell, digit));
        let found: Vec<_> = cells.into_iter().flat_map(of_cell).collect();
        (!found.is_empty()).then_some(found)
    }

    pub fn apply(&mut self, hint: &Hint) {
        hint.placed().iter().for_each(|&(cell, digit)| self.place(cell, digit));
        hint.removed()
            .iter()
            .for_each(|&(cell, digit)| self.remove(cell, Digits::from_iter([digit])));
    }

    fn place(&mut self, cell: Cell, digit: u8) {
        self.board.set(cell, digit);
        self.remove(cell, self.candidates(cell));
        for &peer in self.sudoku.peers(cell) {
            self.remove(peer, Digits::from_iter([digit]));
        }
    }

    fn remove(&mut self, cell: Cell, digits: Digits) {
        let candidates = &mut self.candidates[self.board.shape().place(cell)];
        *candidates = *candidates - digits;
    }
}
