//! A puzzle as plain data: what is printed on its board.

use std::collections::{BTreeMap, BTreeSet};

use super::{Extra, Kind, PuzzleError};
use crate::{Direction, Mark, Model, Rule};

/// The most rows, and the most columns.
pub const LARGEST_SIDE: usize = 100;

/// A row and a column, from 0.
pub type Cell = (usize, usize);

/// Such as `r1c1`.
pub fn name((row, col): Cell) -> String {
    format!("r{}c{}", row + 1, col + 1)
}

/// What is printed in one cell, or beside one row or column. One with nothing in it is a plain block.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clue {
    /// `None` is a question mark.
    pub numbers: Vec<Option<i64>>,
    /// Where it points.
    pub arrow: Option<Direction>,
    /// Its shape or its colour.
    pub symbol: Option<Symbol>,
}

/// What a clue may have beside numbers and an arrow. Each kind says what these mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "their names say how they look")]
pub enum Symbol {
    White,
    Black,
    Grey,
    Circle,
    Triangle,
    Start,
    Goal,
}

impl Clue {
    /// A number, or with `None` a question mark.
    pub fn of(number: impl Into<Option<i64>>) -> Self {
        Self { numbers: vec![number.into()], ..Self::default() }
    }

    /// Its first number, if it has one that is known.
    pub fn number(&self) -> Option<i64> {
        *self.numbers.first()?
    }

    /// Its numbers and its arrow, as in `2→` and `1 ?`.
    pub fn text(&self) -> String {
        let number = |own: &Option<i64>| own.map_or("?".to_owned(), |number| number.to_string());
        let arrow = self.arrow.map_or("", |way| ["↑", "↓", "←", "→"][way as usize]);
        Vec::from_iter(self.numbers.iter().map(number)).join(" ") + arrow
    }
}

impl From<Symbol> for Clue {
    fn from(symbol: Symbol) -> Self {
        Self { symbol: Some(symbol), ..Self::default() }
    }
}

/// One puzzle of some kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// Whose rules it goes by.
    pub kind: &'static Kind,
    /// How many rows it has.
    pub height: usize,
    /// How many columns it has.
    pub width: usize,
    /// A room's clue is in its first cell.
    pub clues: BTreeMap<Cell, Clue>,
    /// The neighbours with a thick line between them, the earlier first.
    pub borders: BTreeSet<(Cell, Cell)>,
    /// By the side of the board that it is on, and its row or column.
    pub outside: BTreeMap<(Direction, usize), Clue>,
    /// A number for the whole puzzle, such as the stars in a row.
    pub count: Option<i64>,
}

impl Puzzle {
    /// An empty board.
    ///
    /// # Errors
    /// If a side is 0, or over [`LARGEST_SIDE`].
    pub fn new(kind: &'static Kind, height: usize, width: usize) -> Result<Self, PuzzleError> {
        Self::at_most(LARGEST_SIDE, kind, (height, width))
    }

    pub(super) fn at_most(
        largest: usize,
        kind: &'static Kind,
        (height, width): Cell,
    ) -> Result<Self, PuzzleError> {
        if ![height, width].iter().all(|side| (1..=largest).contains(side)) {
            return Err(PuzzleError::new(format!(
                "its board has {height} rows and {width} columns, but each must be from 1 to {largest}"
            )));
        }
        let (clues, borders, outside) = Default::default();
        Ok(Self { kind, height, width, clues, borders, outside, count: None })
    }

    /// Its height and its width.
    pub fn size(&self) -> (usize, usize) {
        (self.height, self.width)
    }

    /// All its cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |col| (row, col)))
    }

    /// Each cell with the one to its right, and then each with the one below it.
    pub fn neighbours(&self) -> [Vec<(Cell, Cell)>; 2] {
        [Direction::Right, Direction::Down].map(|way| {
            self.cells()
                .filter_map(|cell| Some((cell, way.ray(cell, self.size()).next()?)))
                .collect()
        })
    }

    /// The cells that are known to hold a number, with it.
    pub fn numbers(&self) -> impl Iterator<Item = (Cell, i64)> {
        self.clues.iter().filter_map(|(&cell, clue)| Some((cell, clue.number()?)))
    }

    /// Whether a thick line runs between two neighbours.
    pub fn has_border(&self, a: Cell, b: Cell) -> bool {
        self.borders.contains(&(a.min(b), a.max(b)))
    }

    /// The regions that the borders make. They and their cells are in reading order.
    pub fn rooms(&self) -> Vec<Vec<Cell>> {
        let (mut seen, mut rooms) = (vec![vec![false; self.width]; self.height], Vec::new());
        let mut is_new = |(row, col): Cell| !std::mem::replace(&mut seen[row][col], true);
        for first in self.cells() {
            let (mut room, mut done) = (Vec::from_iter(is_new(first).then_some(first)), 0);
            while let Some(&cell) = room.get(done) {
                let next =
                    Direction::ALL.into_iter().filter_map(|way| way.ray(cell, self.size()).next());
                room.extend(next.filter(|&other| !self.has_border(cell, other) && is_new(other)));
                done += 1;
            }
            room.sort_unstable();
            rooms.extend((!room.is_empty()).then_some(room));
        }
        rooms
    }

    /// Draws a border between each two neighbours that are in different rooms.
    pub fn divide<T: PartialEq>(&mut self, room_of: impl Fn(Cell) -> T) {
        let pairs = self.neighbours().concat().into_iter();
        self.borders = pairs.filter(|&(a, b)| room_of(a) != room_of(b)).collect();
    }

    /// Its rules as a model, whose [answer](Model::answer) is what its picture shows.
    pub fn model(&self) -> Model {
        self.build(self.kind.model).0
    }

    /// A quicker way to its answer, if its kind has one.
    pub fn shortcut(&self) -> Option<Shortcut> {
        let own =
            |extra: &Extra| if let Extra::Shortcut(build) = *extra { Some(build) } else { None };
        let (model, proof) = self.build(self.kind.extras.iter().find_map(own)?);
        Some(Shortcut { model, proof })
    }

    fn build<T>(&self, rules: fn(&Self, &mut Model) -> T) -> (Model, T) {
        let mut model = Model::new();
        model.title(self.kind.title);
        model.show(Mark::region(self.cells()));
        let result = rules(self, &mut model);
        model.answer::<i64>(model.shown_vars());
        (model, result)
    }
}

/// A model with the picture of a puzzle but other rules, which is quicker to search and often settles the puzzle.
#[derive(Clone, Debug)]
pub struct Shortcut {
    /// If it has no answer, the puzzle has none.
    pub model: Model,
    /// If this holds in the model's only answer, that is the puzzle's only answer.
    pub proof: Rule,
}
