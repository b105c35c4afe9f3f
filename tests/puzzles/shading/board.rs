//! What the plain checkers have in common.

use std::collections::BTreeSet;

use backtrail::Filling;
use backtrail::puzzle::{Cell, Clue, Puzzle};
use fastrand::Rng;

use crate::brute_force::{assignments, compare};

/// A puzzle with a value in each cell.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub puzzle: &'a Puzzle,
    pub filling: &'a Filling,
}

pub const SIDES: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// Compares `kind` with `is_solved` on boards of each of `sizes`, for every way to shade them.
pub fn compare_shadings(
    kind: &str,
    sizes: &[Cell],
    draw: impl Fn(&mut Rng, &mut Puzzle),
    is_solved: impl Fn(Board) -> bool,
) {
    compare_values(kind, sizes, &[0, 1], draw, is_solved);
}

pub fn compare_values(
    kind: &str,
    sizes: &[Cell],
    values: &[i64],
    draw: impl Fn(&mut Rng, &mut Puzzle),
    is_solved: impl Fn(Board) -> bool,
) {
    compare(
        kind,
        80,
        |rng, blank| {
            let (height, width) = sizes[rng.usize(..sizes.len())];
            let mut puzzle = blank(height, width);
            draw(rng, &mut puzzle);
            puzzle
        },
        |puzzle| {
            let all = assignments(&Vec::from_iter(puzzle.cells()), values).into_iter();
            all.map(|cells| Filling { cells, ..Filling::default() }).collect()
        },
        |puzzle, filling| is_solved(Board { puzzle, filling }),
    );
}

/// Puts up to `most` clues in random cells.
pub fn scatter(rng: &mut Rng, puzzle: &mut Puzzle, most: usize, clue: impl Fn(&mut Rng) -> Clue) {
    for _ in 0..rng.usize(..=most) {
        puzzle.clues.insert((rng.usize(..puzzle.height), rng.usize(..puzzle.width)), clue(rng));
    }
}

/// A number up to `most`, or now and then a question mark.
pub fn number(most: i64) -> impl Fn(&mut Rng) -> Clue {
    move |rng| Clue::of((rng.u8(..5) > 0).then(|| rng.i64(..).rem_euclid(most + 1)))
}

/// Draws each border by this chance. Some end inside a room.
pub fn borders(rng: &mut Rng, puzzle: &mut Puzzle, chance: f64) {
    puzzle.borders =
        puzzle.neighbours().concat().into_iter().filter(|_| rng.f64() < chance).collect();
}

/// Gives each cell to the nearest of `count` random ones.
pub fn rooms(rng: &mut Rng, puzzle: &mut Puzzle, count: usize) {
    let seeds = rng.choose_multiple(puzzle.cells(), count);
    puzzle.divide(|cell| {
        seeds.iter().min_by_key(|seed| seed.0.abs_diff(cell.0) + seed.1.abs_diff(cell.1))
    });
}

/// The groups into which `joins` gathers `items`.
pub fn groups<T: Copy>(
    items: impl Iterator<Item = T>,
    joins: impl Fn(T, T) -> bool,
) -> Vec<Vec<T>> {
    items.fold(Vec::new(), |groups, item| {
        let (near, mut far): (Vec<Vec<T>>, Vec<_>) =
            groups.into_iter().partition(|group| group.iter().any(|&own| joins(own, item)));
        far.push([near.concat(), vec![item]].concat());
        far
    })
}

pub fn touch(a: Cell, b: Cell) -> bool {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1
}

impl Board<'_> {
    pub fn at(self, cell: Cell) -> i64 {
        self.filling.cells[&cell]
    }

    pub fn with(self, value: i64) -> impl Iterator<Item = Cell> {
        self.filling.cells.iter().filter(move |own| *own.1 == value).map(|own| *own.0)
    }

    pub fn count(self, cells: impl IntoIterator<Item = Cell>, value: i64) -> i64 {
        cells.into_iter().filter(|&cell| self.at(cell) == value).count() as i64
    }

    pub fn step(self, cell: Cell, by: (isize, isize)) -> Option<Cell> {
        let next = (cell.0.checked_add_signed(by.0)?, cell.1.checked_add_signed(by.1)?);
        (next.0 < self.puzzle.height && next.1 < self.puzzle.width).then_some(next)
    }

    pub fn ray(self, cell: Cell, by: (isize, isize)) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.step(cell, by), move |&own| self.step(own, by))
    }

    pub fn beside(self, cell: Cell) -> impl Iterator<Item = Cell> {
        SIDES.into_iter().filter_map(move |by| self.step(cell, by))
    }

    pub fn areas(self, value: i64) -> Vec<Vec<Cell>> {
        groups(self.with(value), touch)
    }

    pub fn is_connected(self, value: i64) -> bool {
        self.areas(value).len() <= 1
    }

    pub fn has_block(self, value: i64) -> bool {
        let has = |cell, by| self.step(cell, by).is_some_and(|own| self.at(own) == value);
        self.with(value).any(|cell| [(0, 1), (1, 0), (1, 1)].iter().all(|&by| has(cell, by)))
    }

    /// Some cells are shaded, they do not touch, and they do not divide the rest.
    pub fn is_scattered(self) -> bool {
        self.with(1).all(|cell| self.count(self.beside(cell), 1) == 0)
            && self.with(1).count() > 0
            && self.is_connected(0)
    }

    /// Each clue is white, and any number is what `measure` says of its cell.
    pub fn clues_are(self, measure: impl Fn(Cell) -> i64) -> bool {
        self.puzzle.clues.keys().all(|&cell| self.at(cell) == 0)
            && self.puzzle.numbers().all(|(cell, number)| measure(cell) == number)
    }

    pub fn seen(self, cell: Cell) -> i64 {
        let rays =
            SIDES.iter().flat_map(|&by| self.ray(cell, by).take_while(|&own| self.at(own) == 0));
        BTreeSet::from_iter(rays.chain([cell])).len() as i64
    }
}
