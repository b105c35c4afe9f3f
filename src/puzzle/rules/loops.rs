//! One loop on a board, and its inside.

use crate::puzzle::{Cell, Puzzle, name};
use crate::{Edges, Grid, Links, Model, Rule, Var, all, single_loop, xor};

/// Lines between the centres of cells, which `model` shows, with the rule that they are one loop.
pub fn loop_through_cells(puzzle: &Puzzle, model: &mut Model) -> Links {
    let line = model.links(puzzle.height, puzzle.width);
    model.show(&line);
    model.rule("one loop", line.single_loop());
    line
}

/// The same along the sides of cells.
pub fn loop_along_sides(puzzle: &Puzzle, model: &mut Model) -> Edges {
    let line = model.edges(puzzle.height, puzzle.width);
    model.show(&line);
    model.rule("one loop", single_loop(&line));
    line
}

/// What lies inside a loop: to cross the line is to go in or out.
#[derive(Clone, Debug)]
pub struct Inside {
    /// The squares whose corners the line may pass. Each goes by the corner at its top left.
    squares: Grid<bool>,
}

impl Inside {
    /// Of a [`loop_through_cells`].
    pub fn of_links(puzzle: &Puzzle, model: &mut Model, line: &Links) -> Self {
        let square = |cell| format!("the bottom right corner of {}", name(cell));
        let lines = line.graph().edges().zip(line.vars().iter().copied());
        Self::new(model, (puzzle.height - 1, puzzle.width - 1), square, lines)
    }

    /// Of a [`loop_along_sides`]. The model shows it in a layer.
    pub fn of_edges(puzzle: &Puzzle, model: &mut Model, line: &Edges) -> Self {
        let (level, upright) = (line.horizontal(), line.vertical());
        let across = level.positions().map(|at| ((at, (at.0, at.1 + 1)), level[at]));
        let down = upright.positions().map(|at| ((at, (at.0 + 1, at.1)), upright[at]));
        let inside = Self::new(model, puzzle.size(), name, across.chain(down));
        model.show_layer("Inside", &inside.squares);
        inside
    }

    fn new(
        model: &mut Model,
        (height, width): Cell,
        name: impl Fn(Cell) -> String,
        lines: impl Iterator<Item = ((Cell, Cell), Var<bool>)>,
    ) -> Self {
        let places = (0..height).flat_map(|row| (0..width).map(move |col| (row, col)));
        let squares = Grid::new(height, width, places.map(|at| model.bool(name(at))).collect());
        model.words(&squares, [(true, "inside the loop"), (false, "outside the loop")]);
        let inside = Self { squares };
        let crossings = lines.map(|((from, to), line)| {
            let back = if from.0 == to.0 { (-1, 0) } else { (0, -1) };
            xor([!line, inside.square(from, back), inside.square(from, (0, 0))])
        });
        model.rule("the loop separates its inside from its outside", all(crossings));
        inside
    }

    /// The loop goes round `cell`. It means nothing for a cell that the loop passes through.
    pub fn has(&self, cell: Cell) -> Rule {
        self.square(cell, (0, 0))
    }

    /// What lies off the board is outside.
    fn square(&self, from: Cell, step: (isize, isize)) -> Rule {
        self.squares.step(from, step).map_or(false.into(), |at| self.squares[at].into())
    }
}
