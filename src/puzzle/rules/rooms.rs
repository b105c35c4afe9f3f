//! The rooms that a puzzle's thick lines make, and their clues.

use std::ops::Index;

use crate::puzzle::{Cell, Clue, Puzzle, name};
use crate::{Expr, Mark, Model};

/// Some cells with a thick line round them.
#[derive(Clone, Debug)]
pub struct Room {
    /// Its place among the [`Rooms`].
    pub number: usize,
    /// In reading order.
    pub cells: Vec<Cell>,
    /// What is printed in it.
    pub clue: Option<Clue>,
}

impl Room {
    /// Such as `the room at r1c1`.
    pub fn name(&self) -> String {
        format!("the room at {}", name(self.cells[0]))
    }

    /// If it has a clue, adds and draws the rule that the clue is the sum of `count` over its cells.
    pub fn clue_counts<T: Into<Expr>>(&self, model: &mut Model, count: impl Fn(Cell) -> T) {
        let Some(clue) = &self.clue else { return };
        super::clue(model, self.cells[0], clue, |number| {
            crate::sum(self.cells.iter().map(|&cell| count(cell))).eq(number)
        });
    }
}

/// All the rooms of a puzzle. Index it by a cell for that cell's room.
#[derive(Clone, Debug)]
pub struct Rooms {
    rooms: Vec<Room>,
    numbers: Vec<Vec<usize>>,
}

impl Rooms {
    /// The rooms of `puzzle`, which `model` then shows, with any thick lines inside them.
    pub fn shown(puzzle: &Puzzle, model: &mut Model) -> Self {
        let (mut rooms, mut numbers) = (Vec::new(), vec![vec![0; puzzle.width]; puzzle.height]);
        for (number, cells) in puzzle.rooms().into_iter().enumerate() {
            cells.iter().for_each(|&(row, col)| numbers[row][col] = number);
            model.show(Mark::region(&cells));
            rooms.push(Room { number, clue: puzzle.clues.get(&cells[0]).cloned(), cells });
        }
        let rooms = Self { rooms, numbers };
        for &(a, b) in puzzle.borders.iter().filter(|&&(a, b)| !rooms.separate(a, b)) {
            model.show(Mark::wall(a, b));
        }
        rooms
    }

    /// Each room, in the reading order of their first cells.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Room> + Clone {
        self.rooms.iter()
    }

    /// Whether two cells are in different rooms. A thick line may also end inside a room.
    pub fn separate(&self, a: Cell, b: Cell) -> bool {
        self[a].number != self[b].number
    }
}

impl Index<Cell> for Rooms {
    type Output = Room;

    fn index(&self, (row, col): Cell) -> &Room {
        &self.rooms[self.numbers[row][col]]
    }
}
