//! A division of the board into rectangles, one round each of some cells.

use std::collections::BTreeMap;

use super::Division;
use crate::Direction::{self, Down, Left, Right, Up};
use crate::puzzle::{Cell, Puzzle, PuzzleError, name};
use crate::{Expr, Model, Rule, Var, all, exactly_one, sum, table};

/// One of the [`rectangles`].
#[derive(Clone, Debug)]
pub struct Rectangle {
    /// How many rows it has.
    pub height: Expr,
    /// How many columns it has.
    pub width: Expr,
}

impl Rectangle {
    /// It has `area` cells.
    pub fn has_area(&self, area: i64) -> Rule {
        let heights = (1..=area).filter(|height| area % height == 0);
        table([&self.height, &self.width], heights.map(|height| [height, area / height]))
    }
}

/// The [`rectangles`] round a puzzle's clues have few enough choices for a model, if a number is an area.
///
/// # Errors
/// If each clue's possible cells come to over 300,000 in all.
pub fn few_rectangles(puzzle: &Puzzle) -> Result<(), PuzzleError> {
    let seeds = puzzle.clues.iter().map(|(&cell, clue)| (cell, clue.number())).collect();
    let choices = puzzle.clues.keys().map(|&seed| reach(seed, &seeds, puzzle.size()).len());
    match choices.sum::<usize>() {
        0..=300_000 => Ok(()),
        _ => Err(PuzzleError::new("too many of its rectangles could be very large")),
    }
}

/// Adds the rules that each region of `division` is a rectangle with just one of the `seeds`. A seed may come with
/// the most cells that its rectangle can have.
pub fn rectangles(
    model: &mut Model,
    division: &Division,
    seeds: &BTreeMap<Cell, Option<i64>>,
) -> BTreeMap<Cell, Rectangle> {
    let (height, width) = division.size();
    let (mut owners, mut rectangles) = (vec![Vec::new(); height * width], BTreeMap::new());
    for &seed in seeds.keys() {
        let declare = |cell| {
            let has = model.bool(format!("{} with {}", name(cell), name(seed)));
            owners[cell.0 * width + cell.1].push(has);
            (cell, has)
        };
        let has = BTreeMap::from_iter(reach(seed, seeds, division.size()).into_iter().map(declare));
        model.rule(format!("the rectangle round {}", name(seed)), shape(seed, &has, division));
        let length = |ways: [Direction; 2]| {
            let rays = ways.map(|way| way.ray(seed, division.size()).map_while(|at| has.get(&at)));
            sum(rays.into_iter().flatten()) + 1
        };
        let (height, width) = (length([Up, Down]), length([Left, Right]));
        rectangles.insert(seed, Rectangle { height, width });
    }
    for (place, owners) in owners.into_iter().enumerate() {
        let cell = name((place / width, place % width));
        model.rule(format!("{cell} is in one rectangle"), exactly_one(owners));
    }
    rectangles
}

/// The cells that span with `seed` a rectangle that is not too large, and has no other seed.
fn reach(seed: Cell, seeds: &BTreeMap<Cell, Option<i64>>, size: Cell) -> Vec<Cell> {
    let (most, mut cells) = (seeds[&seed].unwrap_or(i64::MAX), vec![seed]);
    let from = |cell, way: Direction| [cell].into_iter().chain(way.ray(cell, size));
    for (upright, level) in [(Up, Left), (Up, Right), (Down, Left), (Down, Right)] {
        let mut width = usize::MAX;
        for (height, start) in (1..).zip(from(seed, upright)) {
            let row = from(start, level).take(width.min((most / height) as usize));
            let before = cells.len();
            cells.extend(row.take_while(|cell| *cell == seed || !seeds.contains_key(cell)));
            width = cells.len() - before;
        }
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The cells that it `has` make a rectangle round `seed`, with borders round it and none within.
fn shape(seed: Cell, has: &BTreeMap<Cell, Var<bool>>, division: &Division) -> Rule {
    let is_in = |cell| has.get(&cell).map_or(false.into(), |&has| Rule::from(has));
    let mut rules = vec![is_in(seed)];
    for (&cell, &own) in has {
        let inward = |at: usize, centre: usize| if at < centre { at + 1 } else { at - 1 };
        for way in Direction::ALL {
            let Some(next) = way.ray(cell, division.size()).next() else { continue };
            if next.0.abs_diff(seed.0) < cell.0.abs_diff(seed.0)
                || next.1.abs_diff(seed.1) < cell.1.abs_diff(seed.1)
            {
                rules.extend([!own | is_in(next), !own | !division.between(cell, next)]);
                continue;
            }
            rules.push(!own | is_in(next) | division.between(cell, next));
            // Where it has two cells that touch at a corner, it has the one beyond them.
            if next.0 != cell.0 && cell.1 != seed.1 {
                rules.push(!own | !is_in((next.0, inward(cell.1, seed.1))) | is_in(next));
            }
        }
    }
    all(rules)
}
