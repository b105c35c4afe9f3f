//! The ways to draw variables.

use std::borrow::Borrow;
use std::fmt::Debug;
use std::hash::Hash;
use std::num::NonZeroUsize;

use super::figure::{Task, Time};
use super::{Figure, Mark};
use crate::domain::Var;
use crate::model::expr::Operand;
use crate::model::grid::Position;
use crate::model::{Edges, Expr, Graph, Grid, Links};

/// How a trace's page draws some variables. Give it to [`Model::show`](crate::Model::show), which also takes a
/// [`Grid`], [`Edges`] or [`Links`] by reference. A cell is a `(row, column)` from 0.
#[derive(Clone, Debug)]
#[must_use = "a view is drawn only once a model shows it"]
pub struct View {
    pub(super) shown: Shown,
    pub(super) vars: Vec<Var>,
    /// For each task that it was given, whether that is drawn.
    is_drawn: Vec<bool>,
}

#[derive(Clone, Debug)]
pub(super) enum Shown {
    Figure(Figure),
    Mark(Mark),
}

/// The variables of a figure that is being made.
#[derive(Default)]
struct Mentions(Vec<Var>);

impl Mentions {
    fn index<T>(&mut self, var: impl Into<Var<T>>) -> usize {
        let var = var.into().as_int();
        self.0.push(var);
        var.index()
    }

    fn all<T>(&mut self, vars: impl IntoIterator<Item: Into<Var<T>>>) -> Vec<usize> {
        vars.into_iter().map(|var| self.index(var)).collect()
    }

    fn placed<T>(
        &mut self,
        cells: impl IntoIterator<Item = (Position, impl Into<Var<T>>)>,
    ) -> Vec<(usize, Position)> {
        cells.into_iter().map(|(cell, var)| (self.index(var), cell)).collect()
    }

    fn lines<T>(
        &mut self,
        lines: impl IntoIterator<Item = ((Position, Position), impl Into<Var<T>>)>,
    ) -> Vec<(usize, Position, Position)> {
        lines.into_iter().map(|((a, b), var)| (self.index(var), a, b)).collect()
    }

    fn time(&mut self, time: &Expr) -> Option<Time> {
        let var = match *time.terms {
            [] => None,
            [(1, Operand::Var(var))] => Some(self.index::<i64>(var)),
            _ => return None,
        };
        Some((var, time.constant.try_into().ok()?))
    }
}

fn cells_of<T>(grid: &Grid<T>) -> impl Iterator<Item = (Position, Var<T>)> {
    grid.positions().zip(grid.cells().iter().copied())
}

impl View {
    fn new(figure: impl FnOnce(&mut Mentions) -> Figure) -> Self {
        let mut mentions = Mentions::default();
        Self { shown: Shown::Figure(figure(&mut mentions)), vars: mentions.0, is_drawn: Vec::new() }
    }

    /// Variables in cells of your choice, as in a grid: with their candidates, or shaded if they are Booleans.
    /// One may be in several cells.
    pub fn cells<T>(cells: impl IntoIterator<Item = ((usize, usize), impl Into<Var<T>>)>) -> Self {
        Self::new(|vars| Figure::Cells { cells: vars.placed(cells), symbols: Vec::new() })
    }

    /// A grid in which some values are drawn as symbols, as with `[(1, "★")]` for stars that are true.
    pub fn symbols<T>(
        grid: &Grid<T>,
        symbols: impl IntoIterator<Item = (i64, impl Into<String>)>,
    ) -> Self {
        let symbols = symbols.into_iter().map(|(value, symbol)| (value, symbol.into())).collect();
        Self::new(|vars| Figure::Cells { cells: vars.placed::<T>(cells_of(grid)), symbols })
    }

    /// As [`cells`](Self::cells), with a colour for each value. The cells of one variable make one shape.
    pub fn colours<T>(
        cells: impl IntoIterator<Item = ((usize, usize), impl Into<Var<T>>)>,
    ) -> Self {
        Self::new(|vars| Figure::Colours { cells: vars.placed(cells) })
    }

    /// A grid in which each cell holds the next one's number, from 0 in reading order, and has a line to it.
    pub fn successors(grid: &Grid) -> Self {
        Self::new(|vars| Figure::Successors {
            cells: vars.placed::<i64>(cells_of(grid)),
            depot: None,
        })
    }

    /// The successors of stops that are counted from 1.
    pub(in crate::model) fn stops(
        depot: Position,
        stops: impl Iterator<Item = (Position, Var)>,
    ) -> Self {
        Self::new(|vars| Figure::Successors {
            cells: vars.placed::<i64>(stops),
            depot: Some(depot),
        })
    }

    /// A column for each variable, with `symbol` in the row of its value. The least value is at the top.
    pub fn columns<T>(vars: impl IntoIterator<Item: Into<Var<T>>>, symbol: &str) -> Self {
        Self::new(|own| Figure::Columns { vars: own.all(vars), symbol: symbol.to_owned() })
    }

    /// A row for each variable, with `symbol` in the column of its value.
    pub fn rows<T>(vars: impl IntoIterator<Item: Into<Var<T>>>, symbol: &str) -> Self {
        Self::new(|own| Figure::Rows { vars: own.all(vars), symbol: symbol.to_owned() })
    }

    /// Between the centres of each two cells, as many lines as their variable says.
    pub fn lines<T>(
        lines: impl IntoIterator<Item = (((usize, usize), (usize, usize)), impl Into<Var<T>>)>,
    ) -> Self {
        Self::new(|vars| Figure::Links { lines: vars.lines(lines) })
    }

    /// As [`lines`](Self::lines), between corners. A corner goes by the cell below and to the right of it.
    pub fn sides<T>(
        lines: impl IntoIterator<Item = (((usize, usize), (usize, usize)), impl Into<Var<T>>)>,
    ) -> Self {
        Self::new(|vars| Figure::Sides { lines: vars.lines(lines) })
    }

    /// Pieces, each with a name and some cells, that lie on the board while their variable is true.
    pub fn pieces(
        pieces: impl IntoIterator<
            Item = (impl ToString, impl IntoIterator<Item: Borrow<(usize, usize)>>, Var<bool>),
        >,
    ) -> Self {
        Self::new(|vars| {
            let pieces = pieces.into_iter().map(|(name, cells, var)| {
                let cells = cells.into_iter().map(|cell| *cell.borrow()).collect();
                (vars.index::<bool>(var), name.to_string(), cells)
            });
            Figure::Pieces { pieces: pieces.collect() }
        })
    }

    /// A graph with a variable for each node. If its [`edges`](Self::edges) are shown next, they join it.
    pub fn nodes<N: Clone + Debug + Eq + Hash, T>(
        graph: &Graph<N>,
        vars: impl IntoIterator<Item: Into<Var<T>>>,
    ) -> Self {
        Self::new(|own| graph_figure(graph, &own.all(vars), &[]))
    }

    /// A graph with a variable for each edge, which says how many lines it has.
    pub fn edges<N: Clone + Debug + Eq + Hash, T>(
        graph: &Graph<N>,
        vars: impl IntoIterator<Item: Into<Var<T>>>,
    ) -> Self {
        Self::new(|own| graph_figure(graph, &[], &own.all(vars)))
    }

    /// Tasks on a time line, each a `(name, start, duration)` with a row of its own. Those of one name share
    /// a colour. A task is only counted, not drawn, unless each of its times is a number, or a variable plus
    /// a number.
    pub fn tasks(
        name: impl Into<String>,
        tasks: impl IntoIterator<Item = (impl ToString, impl Into<Expr>, impl Into<Expr>)>,
    ) -> Self {
        Self::timeline(name.into(), false, tasks)
    }

    /// As [`tasks`](Self::tasks), in one row, for tasks that never run at once.
    pub fn machine(
        name: impl Into<String>,
        tasks: impl IntoIterator<Item = (impl ToString, impl Into<Expr>, impl Into<Expr>)>,
    ) -> Self {
        Self::timeline(name.into(), true, tasks)
    }

    fn timeline(
        name: String,
        exclusive: bool,
        tasks: impl IntoIterator<Item = (impl ToString, impl Into<Expr>, impl Into<Expr>)>,
    ) -> Self {
        let mut is_drawn = Vec::new();
        let view = Self::new(|vars| {
            let tasks = Vec::from_iter(tasks.into_iter().map(|(name, start, duration)| {
                let (start, duration) = (vars.time(&start.into())?, vars.time(&duration.into())?);
                Some(Task { name: name.to_string(), start, duration, presence: None })
            }));
            is_drawn.extend(tasks.iter().map(Option::is_some));
            let omitted = NonZeroUsize::new(tasks.iter().filter(|task| task.is_none()).count());
            Figure::Tasks { name, exclusive, tasks: tasks.into_iter().flatten().collect(), omitted }
        });
        Self { is_drawn, ..view }
    }

    /// Makes the tasks of [`tasks`](Self::tasks) or a [`machine`](Self::machine) optional. Each is drawn only while its
    /// variable may be true, or 1.
    ///
    /// # Panics
    /// Unless there is a variable for each task.
    #[track_caller]
    pub fn only_if<T>(mut self, are_present: impl IntoIterator<Item: Into<Var<T>>>) -> Self {
        let flags = Vec::from_iter(are_present.into_iter().map(|flag| flag.into().as_int()));
        assert_eq!(flags.len(), self.is_drawn.len(), "each task of the view needs one variable");
        if let Shown::Figure(Figure::Tasks { tasks, .. }) = &mut self.shown {
            let drawn = flags.iter().zip(&self.is_drawn).filter(|own| *own.1);
            tasks
                .iter_mut()
                .zip(drawn)
                .for_each(|(task, (flag, _))| task.presence = Some(flag.index()));
        }
        self.vars.extend(flags);
        self
    }
}

fn graph_figure<N: Clone + Debug + Eq + Hash>(
    graph: &Graph<N>,
    nodes: &[usize],
    edges: &[usize],
) -> Figure {
    let node = |(place, node): (usize, &N)| {
        (nodes.get(place).copied(), format!("{node:?}").trim_matches(['"', '\'']).to_owned())
    };
    let edge = |place: usize| {
        let [a, b] = graph.topology.ends(place);
        (edges.get(place).copied(), a, b)
    };
    Figure::Graph {
        nodes: graph.nodes().iter().enumerate().map(node).collect(),
        edges: (0..graph.topology.edge_count()).map(edge).collect(),
    }
}

impl<T> From<&Grid<T>> for View {
    fn from(grid: &Grid<T>) -> Self {
        Self::cells::<T>(cells_of(grid))
    }
}

impl From<&Links> for View {
    fn from(links: &Links) -> Self {
        Self::lines::<bool>(links.graph().edges().zip(links.vars()))
    }
}

impl From<&Edges> for View {
    fn from(edges: &Edges) -> Self {
        let across = cells_of(edges.horizontal()).map(|(at, var)| ((at, (at.0, at.1 + 1)), var));
        let down = cells_of(edges.vertical()).map(|(at, var)| ((at, (at.0 + 1, at.1)), var));
        Self::sides::<bool>(across.chain(down))
    }
}

impl From<Mark> for View {
    fn from(mark: Mark) -> Self {
        Self { shown: Shown::Mark(mark), vars: Vec::new(), is_drawn: Vec::new() }
    }
}
