//! The white cells that are seen from a cell.

use crate::puzzle::{Cell, Puzzle, PuzzleError, name};
use crate::{Direction, Grid, Mark, Model, Rule, all, sum};

/// Just `count` cells are seen from `cell`, itself among them, along its row and column as far as a shaded one.
///
/// It declares a variable for how far is seen each way, so add the rule as it is, and do not negate it.
pub fn sees(model: &mut Model, shaded: &Grid<bool>, cell: Cell, count: i64) -> Rule {
    let (mut lengths, mut parts) = (Vec::new(), Vec::new());
    for (way, word) in Direction::ALL.into_iter().zip(["up", "down", "left", "right"]) {
        let ray = Vec::from_iter((1..=count).zip(shaded.ray(cell, way)));
        let length = model
            .auxiliary_int(format!("the view {word} from {}", name(cell)), 0..=ray.len() as i64);
        for (distance, other) in ray {
            parts.push(length.lt(distance) | !shaded[other]);
            parts.push(length.ne(distance - 1) | shaded[other]);
        }
        lengths.push(length);
    }
    all(parts) & sum(lengths).eq(count - 1)
}

/// Adds and draws a rule for each clue: its cell is white, and [`sees`] as many cells as its number says.
pub fn sight_clues(puzzle: &Puzzle, model: &mut Model, shaded: &Grid<bool>) {
    for (&cell, clue) in &puzzle.clues {
        let view = clue.number().map(|count| sees(model, shaded, cell, count));
        super::white_clue(model, shaded, cell);
        model.rule(super::clue_name(cell, clue), all(view));
        model.mark(Mark::clue([cell], clue.text()));
    }
}

/// The numbers can be views, and can be modelled: the rule of a view grows with its length.
///
/// # Errors
/// If one is 0, or they add up to over 100,000.
pub fn check_views(puzzle: &Puzzle) -> Result<(), PuzzleError> {
    super::no_zeros(puzzle)?;
    match puzzle.numbers().map(|(_, count)| count).sum::<i64>() {
        ..=100_000 => Ok(()),
        total => {
            Err(PuzzleError::new(format!("its numbers add up to {total}, but the most is 100000")))
        }
    }
}
