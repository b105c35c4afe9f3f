//! What kinds ask of their clues, for an [`Extra::Check`](crate::puzzle::Extra::Check).

use super::clue_name;
use crate::puzzle::{Cell, Clue, Puzzle, PuzzleError};

/// Refuses the first clue that `is_wrong`, with what is wrong with it.
///
/// # Errors
/// If there is one.
pub fn refuse_clues(
    puzzle: &Puzzle,
    is_wrong: impl Fn(&Clue) -> bool,
    fault: &str,
) -> Result<(), PuzzleError> {
    let refusal = |(&cell, clue): (&Cell, _)| format!("{} {fault}", clue_name(cell, clue));
    let wrong = puzzle.clues.iter().find(|own| is_wrong(own.1));
    wrong.map_or(Ok(()), |own| Err(PuzzleError::new(refusal(own))))
}

/// No clue is a 0.
///
/// # Errors
/// If one is.
pub fn no_zeros(puzzle: &Puzzle) -> Result<(), PuzzleError> {
    refuse_clues(puzzle, |clue| clue.number() == Some(0), "must be at least 1")
}

/// Each number has an arrow.
///
/// # Errors
/// If one has none.
pub fn numbers_have_arrows(puzzle: &Puzzle) -> Result<(), PuzzleError> {
    refuse_clues(puzzle, |clue| clue.number().is_some() && clue.arrow.is_none(), "has no arrow")
}
