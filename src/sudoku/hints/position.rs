//! A puzzle part of the way through: the digits placed, and the candidates of the other cells.

use std::cell::OnceCell;
use std::ops::Range;

use smallvec::SmallVec;

use super::Hint;
use super::chains::Graph;
use super::words::Words;
use crate::explain::Budget;
use crate::sudoku::{Board, Cell, Digits, House, Sudoku, Symbols};

/// Positions in a house, or lines of the grid, from 0. A set of digits can hold those too.
pub(super) type Indices = Digits;

pub(super) struct Position<'a> {
    pub sudoku: &'a Sudoku,
    pub words: Words,
    pub board: Board,
    /// In reading order. A filled cell has none.
    candidates: Vec<Digits>,
    pub budget: Budget,
    layout: OnceCell<Layout>,
    /// It lasts until the next step.
    graph: OnceCell<Graph>,
}

/// How the houses lie, by their indices.
struct Layout {
    of_cells: Vec<SmallVec<[usize; 4]>>,
    crossings: Vec<Vec<(usize, Indices)>>,
}

impl Layout {
    fn new(sudoku: &Sudoku) -> Self {
        let (shape, houses) = (sudoku.shape(), sudoku.houses());
        let mut of_cells = vec![SmallVec::new(); shape.size().pow(2)];
        for (index, house) in houses.iter().enumerate() {
            house.cells().iter().for_each(|&cell| of_cells[shape.place(cell)].push(index));
        }
        let crossings = houses.iter().enumerate().map(|(index, house)| {
            let mut shared = vec![Indices::default(); houses.len()];
            for (at, &cell) in (0..).zip(house.cells()) {
                for &other in &of_cells[shape.place(cell)] {
                    shared[other] = shared[other] | Indices::from_iter([at]);
                }
            }
            let shared = shared.into_iter().enumerate();
            shared.filter(|&(other, cells)| other != index && cells.len() > 1).collect()
        });
        Self { crossings: crossings.collect(), of_cells }
    }
}

/// The candidates of a position, numbered in reading order.
pub(super) struct Numbered {
    pub all: Vec<(Cell, u8)>,
    /// For each cell, the number of its first candidate.
    starts: Vec<usize>,
    size: usize,
}

impl Numbered {
    pub fn in_cell(&self, (row, col): Cell) -> Range<usize> {
        let place = row * self.size + col;
        self.starts[place]..self.starts[place + 1]
    }

    pub fn of(&self, cell: Cell, digit: u8) -> usize {
        self.in_cell(cell).find(|&at| self.all[at].1 == digit).expect("it is a candidate")
    }
}

impl<'a> Position<'a> {
    pub fn new(sudoku: &'a Sudoku, symbols: Symbols, budget: Budget) -> Self {
        let (shape, givens) = (sudoku.shape(), sudoku.board());
        let unmarked = || vec![Digits::up_to(shape.size()); givens.digits().len()];
        let candidates = sudoku.pencilmarks().map_or_else(unmarked, <[_]>::to_vec);
        let mut position = Self {
            sudoku,
            words: Words(symbols),
            board: Board::empty(shape),
            candidates,
            budget,
            layout: OnceCell::new(),
            graph: OnceCell::new(),
        };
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

    /// What a cell may be, filled or not.
    pub fn domain(&self, cell: Cell) -> Digits {
        match self.board[cell] {
            0 => self.candidates(cell),
            digit => Digits::from_iter([digit]),
        }
    }

    pub fn domains(&self) -> impl Iterator<Item = Digits> {
        self.board.shape().cells().map(|cell| self.domain(cell))
    }

    pub fn numbered_candidates(&self) -> Numbered {
        let (mut all, mut starts) = (Vec::new(), vec![0]);
        for cell in self.board.shape().cells() {
            all.extend(self.candidates(cell).iter().map(|digit| (cell, digit)));
            starts.push(all.len());
        }
        Numbered { all, starts, size: self.size() }
    }

    pub fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| Graph::new(self))
    }

    /// A long search for a pattern ends once this is false, and its caller then reports the limit.
    pub fn has_time(&self) -> bool {
        self.budget.check().is_ok()
    }

    pub fn houses_of(&self, cell: Cell) -> &[usize] {
        &self.layout().of_cells[self.board.shape().place(cell)]
    }

    /// The houses that share several cells with this one, and where those are in this one.
    pub fn crossings(&self, house: usize) -> &[(usize, Indices)] {
        &self.layout().crossings[house]
    }

    fn layout(&self) -> &Layout {
        self.layout.get_or_init(|| Layout::new(self.sudoku))
    }

    pub fn indices_of(&self, digit: u8, house: &House) -> Indices {
        let cells = (0..).zip(house.cells());
        cells
            .filter(|&(_, &cell)| self.candidates(cell).contains(digit))
            .map(|(at, _)| at)
            .collect()
    }

    /// The places of `digit` that see each of `cells`.
    pub fn seeing_all(&self, cells: &[Cell], digit: u8) -> impl Iterator<Item = Cell> {
        self.sudoku.peers(cells[0]).iter().copied().filter(move |&peer| {
            self.candidates(peer).contains(digit)
                && cells[1..].iter().all(|&cell| self.sees(cell, peer))
        })
    }

    /// Whether one of the `removed` digits would have one place left in `house`.
    pub fn leaves_single(&self, house: &House, removed: &[(Cell, u8)]) -> bool {
        removed.iter().any(|&(_, digit)| {
            self.places(house, digit).filter(|&cell| !removed.contains(&(cell, digit))).count() == 1
        })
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
        self.graph.take();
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
