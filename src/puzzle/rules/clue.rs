//! The rule of a number in a cell.

use crate::puzzle::{Cell, Clue, name};
use crate::{Atom, Grid, Mark, Model, Rule, Var};

/// Adds the rule that `says` makes of a clue's number, as `the 3 at r2c4`, and draws the clue. A question mark
/// says nothing.
pub fn clue(model: &mut Model, cell: Cell, clue: &Clue, says: impl FnOnce(i64) -> Rule) {
    model.rule(clue_name(cell, clue), clue.number().map_or(true.into(), says));
    model.mark(Mark::clue([cell], clue.text()));
}

/// Such as `the 3 at r2c4`.
pub fn clue_name(cell: Cell, clue: &Clue) -> String {
    format!("the {} at {}", clue.text(), name(cell))
}

/// As [`clue`], for a number that is the value of `var`.
pub fn given(model: &mut Model, cell: Cell, clue: &Clue, var: Var) {
    model.given(clue_name(cell, clue), clue.number().map(|number| Atom::equal(var, number)));
    model.mark(Mark::clue([cell], clue.text()));
}

/// Adds the rule that the cell of a clue is not `shaded`.
pub fn white_clue(model: &mut Model, shaded: &Grid<bool>, cell: Cell) {
    model.given(format!("{} has a clue", name(cell)), [Atom::equal(shaded[cell], false)]);
}
