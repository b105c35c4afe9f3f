//! One loop on a board, and its inside.

use crate::puzzle::{Cell, Puzzle, name};
use crate::{Edges, Grid, Links, Model, Rule, Var, single_loop, xor};

/// One loop, which the model shows: [`Links`] between the centres of cells, or [`Edges`] along their sides.
///
/// To cross the line is to go in or out. Stating that lets a search learn how often the loop crosses any cut.
#[derive(Clone, Debug)]
pub struct Loop<L> {
    /// Its variables.
    pub line: L,
    /// For each square whose corners the line may pass, whether the loop goes round it.
    squares: Grid<bool>,
}

impl Loop<Links> {
    /// A new loop through the centres of cells.
    pub fn through_cells(puzzle: &Puzzle, model: &mut Model) -> Self {
        let line = model.links(puzzle.height, puzzle.width);
        model.show(&line);
        model.rule("one loop", line.single_loop());
        let square = |cell| format!("the bottom right corner of {}", name(cell));
        let lines = line.graph().edges().zip(line.vars().iter().copied());
        let squares = squares(model, (puzzle.height - 1, puzzle.width - 1), square, lines);
        Self { line, squares }
    }

    /// The loop goes round `cell`, given that it does not pass through it.
    pub fn encloses(&self, cell: Cell) -> Rule {
        is_inside(&self.squares, Some(cell))
    }
}

impl Loop<Edges> {
    /// A new loop along the sides of cells.
    pub fn along_sides(puzzle: &Puzzle, model: &mut Model) -> Self {
        let line = model.edges(puzzle.height, puzzle.width);
        model.show(&line);
        model.rule("one loop", single_loop(&line));
        let (level, upright) = (line.horizontal(), line.vertical());
        let across = level.positions().map(|at| ((at, (at.0, at.1 + 1)), level[at]));
        let down = upright.positions().map(|at| ((at, (at.0 + 1, at.1)), upright[at]));
        let squares = squares(model, puzzle.size(), name, across.chain(down));
        model.show_layer("Inside", &squares);
        Self { line, squares }
    }

    /// The loop goes round `cell`.
    pub fn encloses(&self, cell: Cell) -> Rule {
        is_inside(&self.squares, Some(cell))
    }
}

/// Declares the squares between the `lines`. Each square goes by the point at its top left.
fn squares(
    model: &mut Model,
    (height, width): Cell,
    name: impl Fn(Cell) -> String,
    lines: impl Iterator<Item = ((Cell, Cell), Var<bool>)>,
) -> Grid<bool> {
    let places = (0..height).flat_map(|row| (0..width).map(move |col| (row, col)));
    let squares = Grid::new(height, width, places.map(|at| model.bool(name(at))).collect());
    model.words(&squares, [(true, "inside the loop"), (false, "outside the loop")]);
    let crossings = lines.map(|((from @ (row, col), to), line)| {
        let before = match row == to.0 {
            true => row.checked_sub(1).map(|row| (row, col)),
            false => col.checked_sub(1).map(|col| (row, col)),
        };
        xor([!line, is_inside(&squares, before), is_inside(&squares, Some(from))])
    });
    model.rule("the loop separates its inside from its outside", crate::all(crossings));
    squares
}

/// What lies off the board is outside.
fn is_inside(squares: &Grid<bool>, square: Option<Cell>) -> Rule {
    let square = square.and_then(|at| squares.step(at, (0, 0)));
    square.map_or(false.into(), |at| squares[at].into())
}
