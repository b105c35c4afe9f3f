//! A board of shaded and white cells, and the local rules that many kinds give it.

use crate::puzzle::{Puzzle, name};
use crate::{Atom, Grid, Model, Value, any};

/// A variable for each cell, true if it is shaded, which `model` shows as the answer.
pub fn shading(puzzle: &Puzzle, model: &mut Model) -> Grid<bool> {
    let shaded = model.bool_grid(puzzle.height, puzzle.width);
    model.words(&shaded, [(true, "shaded"), (false, "white")]);
    model.show(&shaded);
    shaded
}

/// Adds the rule that a blank board is no answer.
pub fn some_shaded(model: &mut Model, shaded: &Grid<bool>) {
    model.rule("some cell is shaded", any(shaded));
}

/// Adds the rules that no 2×2 block is all of one `colour`. With `pool` for `what`, they are named as
/// `no pool at r1c1`.
pub fn no_block<T: Value>(model: &mut Model, grid: &Grid<T>, colour: T, what: &str) {
    for block in grid.windows(2, 2) {
        let differs = block.iter().map(|&cell| Atom::not_equal(cell, colour));
        model.rule(format!("no {what} at {}", block.name()), any(differs));
    }
}

/// Adds the rules that no two shaded cells share a side.
pub fn shaded_apart(model: &mut Model, shaded: &Grid<bool>) {
    for (a, b) in shaded.adjacent_pairs() {
        let apart = !shaded[a] | !shaded[b];
        model.rule(format!("{} and {} are not both shaded", name(a), name(b)), apart);
    }
}
