//! Colours that are connected, with what follows from that on a flat board.

use crate::puzzle::Cell;
use crate::{Atom, Graph, Grid, Model, Rule, Value, any, connected, sum};

/// Adds the rules that shaded cells [do not touch](super::shaded_apart), and that the white ones are connected.
pub fn apart_and_connected(model: &mut Model, shaded: &Grid<bool>) {
    super::shaded_apart(model, shaded);
    model.rule("the white cells are connected", connected(shaded, false));
}

/// Adds the rules that each of the two `colours` of `grid`, which has no others, is connected.
pub fn both_connected<T: Value>(model: &mut Model, grid: &Grid<T>, colours: [(T, &str); 2]) {
    for (colour, word) in colours {
        let cells = grid.cells().iter().map(|&cell| Atom::equal(cell, colour));
        model.rule(
            format!("the {word} cells are connected"),
            grid.graph().with_nodes(cells).connected(),
        );
    }
    no_chequers(model, grid, colours[0].0);
    let rim =
        Vec::from_iter(rim(grid).map(|cell| Rule::from(Atom::equal(grid[cell], colours[0].0))));
    let starts = rim.iter().zip(rim.iter().cycle().skip(1)).map(|(before, own)| !before & own);
    model.rule("each colour has at most one run round the edge", sum(starts).le(1));
}

/// Adds the rules that the white cells are connected, and enclose no shaded ones.
pub fn connected_without_holes(model: &mut Model, shaded: &Grid<bool>) {
    model.rule("the white cells are connected", connected(shaded, false));
    model.rule(
        "the shaded cells reach the edge",
        connected_to_edge(shaded, shaded.adjacent_pairs()),
    );
    no_chequers(model, shaded, true);
}

/// Each cell that is true in `grid` has a way to its edge, by `steps` between such cells.
pub fn connected_to_edge(grid: &Grid<bool>, steps: impl Iterator<Item = (Cell, Cell)>) -> Rule {
    let graph = with_the_edge(grid, steps);
    let is_chosen = |node: &Option<Cell>| node.map_or(true.into(), |cell| Rule::from(grid[cell]));
    graph.with_nodes(graph.nodes().iter().map(is_chosen)).connected()
}

/// The cells with these `steps` between them, and `None` for all that lies beyond the edge.
fn with_the_edge(
    grid: &Grid<bool>,
    steps: impl Iterator<Item = (Cell, Cell)>,
) -> Graph<Option<Cell>> {
    let outer = grid.positions().filter(|&cell| grid.neighbours(cell).count() < 4);
    let edges = steps.map(|(a, b)| (Some(a), Some(b))).chain(outer.map(|cell| (None, Some(cell))));
    Graph::new([None].into_iter().chain(grid.positions().map(Some)), edges)
}

/// In a chequered block, the way between the two cells of one colour would cut off one of the others.
fn no_chequers<T: Value>(model: &mut Model, grid: &Grid<T>, colour: T) {
    for block in grid.windows(2, 2) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|at| Atom::equal(block[at], colour));
        model.rule(
            format!("no chequers at {}", block.name()),
            any([a, !b, !c, d]) & any([!a, b, c, !d]),
        );
    }
}

/// The cells at the edge, clockwise. A board of one row or column is passed there and back.
fn rim<T>(grid: &Grid<T>) -> impl Iterator<Item = Cell> {
    let (bottom, right) = (grid.height() - 1, grid.width() - 1);
    let onward = (0..right).map(|col| (0, col)).chain((0..bottom).map(move |row| (row, right)));
    onward.clone().chain(onward.map(move |(row, col)| (bottom - row, right - col)))
}
