//! Rules on the shape of a graph: regions, loops and tours.

use crate::model::expr::exprs;
use crate::model::{Edges, Expr, Global, Grid, Rule, all_different};

/// The cells of `grid` that equal `value` form one region, joined side to side, or there are none.
///
/// It removes every value that is in no solution: a cell that the region cannot reach stays out of
/// it, and a cell that alone joins two parts of it goes in.
///
/// ```
/// use backtrail::{Model, connected};
///
/// let mut model = Model::new();
/// let land = model.bool_grid(2, 2);
/// model.require(connected(&land, true));
/// assert_eq!(model.search().count(), Ok(14)); // all but the two diagonals
/// ```
pub fn connected(grid: &Grid<bool>, value: bool) -> Rule {
    grid.graph()
        .with_nodes(grid.cells().iter().map(|cell| if value { cell.into() } else { !cell }))
        .connected()
}

/// The edges that are true form exactly one loop, which neither crosses nor touches itself.
///
/// It is short for [`Subgraph::single_loop`](crate::Subgraph::single_loop) of [`Edges::subgraph`].
///
/// ```
/// use backtrail::{Model, single_loop, sum};
///
/// let mut model = Model::new();
/// let edges = model.edges(1, 2);
/// model.require(single_loop(&edges));
/// model.require(sum(edges.around((0, 0))).eq(3));
/// assert_eq!(model.search().count(), Ok(1)); // round both cells
/// ```
pub fn single_loop(edges: &Edges) -> Rule {
    edges.subgraph().single_loop()
}

/// Going from each node `i` to node `successors[i]`, numbered from 0, makes one tour of them all.
/// A node follows itself only if it is the only one.
///
/// It filters as [`all_different`] does, stops a path from closing early, and removes or forces
/// arcs to keep the graph strongly connected.
///
/// ```
/// use backtrail::{Model, circuit};
///
/// let mut model = Model::new();
/// let next = model.ints("next", 4, 0..4);
/// model.require(circuit(&next));
/// assert_eq!(model.search().count(), Ok(6));
/// ```
pub fn circuit(successors: impl IntoIterator<Item: Into<Expr>>) -> Rule {
    let successors = exprs(successors);
    let beside =
        entered_once(&successors) & Rule::global(Global::Stages { first: 0 }, successors.clone());
    Rule::global_with(Global::Circuit { first: 0 }, successors, beside)
}

/// As [`circuit`], but a node that follows itself is left out of the tour, and all may be.
///
/// It filters as [`all_different`] does, stops a path from closing while a node outside it must be
/// visited, and leaves out the nodes that the tour cannot get to.
///
/// ```
/// use backtrail::{Model, subcircuit};
///
/// let mut model = Model::new();
/// let next = model.ints("next", 3, 0..3);
/// model.require(subcircuit(&next));
/// assert_eq!(model.search().count(), Ok(1 + 3 + 2)); // of no node, of two, of all
/// ```
pub fn subcircuit(successors: impl IntoIterator<Item: Into<Expr>>) -> Rule {
    let successors = exprs(successors);
    let beside = entered_once(&successors);
    Rule::global_with(Global::Subcircuit { first: 0 }, successors, beside)
}

fn entered_once(successors: &[Expr]) -> Rule {
    all_different(successors).because("it comes to each place once")
}
