//! Plain checkers for the kinds with lines, regions and numbers.

mod limits;
mod loops;
mod networks;
mod numbers;
mod regions;

use std::collections::{BTreeMap, BTreeSet};

use backtrail::Direction;
use backtrail::puzzle::{Cell, Clue, Puzzle};
use fastrand::Rng;

/// How many lines join two neighbouring points.
type Lines = BTreeMap<(Cell, Cell), i64>;

/// Gives about one cell in `rarity` a clue.
fn scatter(
    mut puzzle: Puzzle,
    rng: &mut Rng,
    rarity: u8,
    clue: impl Fn(&mut Rng) -> Clue,
) -> Puzzle {
    for cell in puzzle.cells() {
        if rng.u8(..rarity) == 0 {
            puzzle.clues.insert(cell, clue(rng));
        }
    }
    puzzle
}

/// One of `numbers`, or now and then a question mark.
fn number(rng: &mut Rng, numbers: std::ops::RangeInclusive<i64>) -> Clue {
    Clue::of(Some(rng.i64(numbers)).filter(|_| rng.u8(..4) > 0))
}

fn arrow(rng: &mut Rng, clue: Clue) -> Clue {
    Clue { arrow: rng.choice(Direction::ALL), ..clue }
}

fn agrees(clue: &Clue, count: usize) -> bool {
    clue.number().is_none_or(|number| number == count as i64)
}

fn step(cell: Cell, way: Direction) -> Option<Cell> {
    way.ray(cell, (usize::MAX, usize::MAX)).next()
}

fn count(lines: &Lines, cell: Cell, way: Direction) -> i64 {
    let pair = step(cell, way).map(|next| (cell.min(next), cell.max(next)));
    pair.and_then(|pair| lines.get(&pair).copied()).unwrap_or(0)
}

fn exits(lines: &Lines, cell: Cell) -> Vec<Direction> {
    Direction::ALL.into_iter().filter(|&way| count(lines, cell, way) > 0).collect()
}

/// All that can be reached from `start` by steps that `may_go`.
fn flood(start: Cell, may_go: impl Fn(Cell, Direction, Cell) -> bool) -> BTreeSet<Cell> {
    let (mut seen, mut open) = (BTreeSet::from([start]), vec![start]);
    while let Some(cell) = open.pop() {
        let next = |way| step(cell, way).filter(|&next| may_go(cell, way, next));
        open.extend(Direction::ALL.into_iter().filter_map(next).filter(|&next| seen.insert(next)));
    }
    seen
}

/// The points that each network of lines passes.
fn networks(lines: &Lines) -> BTreeSet<BTreeSet<Cell>> {
    let mut all = BTreeSet::<BTreeSet<Cell>>::new();
    for (&(start, _), _) in lines.iter().filter(|line| *line.1 > 0) {
        if !all.iter().any(|own| own.contains(&start)) {
            all.insert(flood(start, |cell, way, _| count(lines, cell, way) > 0));
        }
    }
    all
}

/// Every way to draw up to `most` lines between neighbours, such that the lines up, down, left and right of each point
/// `fit`.
fn drawings((height, width): Cell, most: i64, fit: impl Fn(Cell, [i64; 4]) -> bool) -> Vec<Lines> {
    let mut all = vec![Lines::new()];
    for cell @ (row, col) in (0..height * width).map(|at| (at / width, at % width)) {
        let choices = |is_last: bool| 0..=if is_last { 0 } else { most };
        for lines in std::mem::take(&mut all) {
            let [up, left] = [Direction::Up, Direction::Left].map(|way| count(&lines, cell, way));
            for down in choices(row + 1 == height) {
                for right in
                    choices(col + 1 == width).filter(|&right| fit(cell, [up, down, left, right]))
                {
                    let new = [((cell, (row + 1, col)), down), ((cell, (row, col + 1)), right)];
                    all.push(
                        lines.clone().into_iter().chain(new).filter(|line| line.1 > 0).collect(),
                    );
                }
            }
        }
    }
    all
}
