//! Places on a board.

use std::collections::BTreeSet;
use std::ops::{Add, Neg, Sub};

/// A `(row, column)` from 0.
pub type Cell = (usize, usize);

/// A place or a step, in half cells from the top left. A corner is even in both, a cell's centre is odd in both,
/// and the middle of a side is odd in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub y: isize,
    pub x: isize,
}

pub const UP: Point = Point { y: -1, x: 0 };
pub const RIGHT: Point = Point { y: 0, x: 1 };
pub const DOWN: Point = Point { y: 1, x: 0 };
pub const LEFT: Point = Point { y: 0, x: -1 };
pub const WAYS: [Point; 4] = [UP, RIGHT, DOWN, LEFT];

impl Point {
    /// The top left corner of a cell.
    pub fn corner((row, col): Cell) -> Self {
        // What lies further out is never drawn.
        let doubled = |index: usize| 2 * index.min(1 << 24) as isize;
        Self { y: doubled(row), x: doubled(col) }
    }

    pub fn centre(cell: Cell) -> Self {
        Self::corner(cell) + DOWN + RIGHT
    }

    /// The nearest to the mean of some points.
    pub fn amid(points: &[Self]) -> Self {
        let count = points.len() as isize;
        let mean =
            |of: fn(&Self) -> isize| (points.iter().map(of).sum::<isize>() + count / 2) / count;
        Self { y: mean(|point| point.y), x: mean(|point| point.x) }
    }

    pub fn is_centre(self) -> bool {
        self.y % 2 != 0 && self.x % 2 != 0
    }

    pub fn is_corner(self) -> bool {
        self.y % 2 == 0 && self.x % 2 == 0
    }

    /// The one of the eight steps that leads towards `other`.
    pub fn towards(self, other: Self) -> Self {
        Self { y: (other.y - self.y).signum(), x: (other.x - self.x).signum() }
    }

    /// The points from here to `end`, or none unless they lie on a row, a column or a diagonal.
    pub fn path_to(self, end: Self) -> Vec<Self> {
        let (Self { y, x }, step) = (end - self, self.towards(end));
        let is_straight = y == 0 || x == 0 || y.abs() == x.abs();
        let count = if is_straight { y.abs().max(x.abs()) + 1 } else { 0 };
        (0..count).map(|at| Self { y: self.y + at * step.y, x: self.x + at * step.x }).collect()
    }

    /// The two ends of the side that this is the middle of.
    pub fn ends(self) -> [Self; 2] {
        let along = if self.y % 2 == 0 { RIGHT } else { DOWN };
        [self - along, self + along]
    }

    /// The centres of the one, two or four cells that touch it.
    pub fn cells_around(self) -> Vec<Self> {
        let near = |at: isize| if at % 2 == 0 { vec![at - 1, at + 1] } else { vec![at] };
        let row = |y| near(self.x).into_iter().map(move |x| Self { y, x });
        near(self.y).into_iter().flat_map(row).collect()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { y: self.y + other.y, x: self.x + other.x }
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self { y: -self.y, x: -self.x }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

/// Each centre, with each way in which one step leaves the cells.
pub fn exits(centres: &[Point]) -> Vec<(Point, Point)> {
    let members = BTreeSet::from_iter(centres.iter().copied());
    let steps = members.iter().flat_map(|&centre| WAYS.map(|way| (centre, way)));
    steps.filter(|&(centre, way)| !members.contains(&(centre + way + way))).collect()
}

/// The middles of the sides round some cells.
pub fn outline(centres: &[Point]) -> impl Iterator<Item = Point> + use<> {
    exits(centres).into_iter().map(|(centre, way)| centre + way)
}
