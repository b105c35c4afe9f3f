//! A picture as plain data, which is also its form in a trace. Variables go by their indices.
#![cfg_attr(not(feature = "html"), allow(dead_code, reason = "only a page draws it"))]

use std::num::NonZeroUsize;

#[cfg(feature = "json")]
use serde::{Deserialize, Serialize};

use super::Mark;
use crate::model::grid::Position;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "json", derive(Serialize, Deserialize), serde(default))]
pub(crate) struct Picture {
    pub title: Option<String>,
    pub figures: Vec<Figure>,
    pub marks: Vec<Mark>,
    /// What the reader can switch on, each under its title. They have no layers of their own.
    #[cfg_attr(feature = "json", serde(skip_serializing_if = "Vec::is_empty"))]
    pub layers: Vec<Self>,
}

/// A variable and its cell.
type Placed = (usize, Position);

/// A variable and the two ends of its line.
type Line = (usize, Position, Position);

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "json", derive(Serialize, Deserialize))]
#[cfg_attr(feature = "json", serde(tag = "kind", rename_all = "lowercase"))]
pub(crate) enum Figure {
    Cells {
        cells: Vec<Placed>,
        symbols: Vec<(i64, String)>,
    },
    Colours {
        cells: Vec<Placed>,
    },
    Successors {
        cells: Vec<Placed>,
        /// The cell that 0 stands for, if the others are counted from 1.
        #[cfg_attr(feature = "json", serde(default, skip_serializing_if = "Option::is_none"))]
        depot: Option<Position>,
    },
    Columns {
        vars: Vec<usize>,
        symbol: String,
    },
    Rows {
        vars: Vec<usize>,
        symbol: String,
    },
    Sides {
        lines: Vec<Line>,
    },
    Links {
        lines: Vec<Line>,
    },
    Pieces {
        pieces: Vec<(usize, String, Vec<Position>)>,
    },
    Graph {
        nodes: Vec<(Option<usize>, String)>,
        edges: Vec<(Option<usize>, usize, usize)>,
    },
    Tasks {
        name: String,
        exclusive: bool,
        tasks: Vec<Task>,
        /// How many more it has, whose times cannot be drawn.
        #[cfg_attr(feature = "json", serde(default, skip_serializing_if = "Option::is_none"))]
        omitted: Option<NonZeroUsize>,
    },
    /// Of a later release.
    #[cfg_attr(feature = "json", serde(other))]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "json", derive(Serialize, Deserialize))]
pub(crate) struct Task {
    pub name: String,
    pub start: Time,
    pub duration: Time,
    /// If it is optional, the variable that is 1 where it runs.
    #[cfg_attr(feature = "json", serde(default, skip_serializing_if = "Option::is_none"))]
    pub presence: Option<usize>,
}

/// Perhaps a variable, and a number that is added to it.
pub(crate) type Time = (Option<usize>, i64);

impl Figure {
    pub fn vars(&self) -> Vec<usize> {
        match self {
            Self::Cells { cells, .. }
            | Self::Colours { cells }
            | Self::Successors { cells, .. } => cells.iter().map(|cell| cell.0).collect(),
            Self::Columns { vars, .. } | Self::Rows { vars, .. } => vars.clone(),
            Self::Sides { lines } | Self::Links { lines } => {
                lines.iter().map(|line| line.0).collect()
            }
            Self::Pieces { pieces } => pieces.iter().map(|piece| piece.0).collect(),
            Self::Graph { nodes, edges } => nodes
                .iter()
                .map(|node| node.0)
                .chain(edges.iter().map(|edge| edge.0))
                .flatten()
                .collect(),
            Self::Tasks { tasks, .. } => tasks
                .iter()
                .flat_map(|task| [task.start.0, task.duration.0, task.presence])
                .flatten()
                .collect(),
            Self::Unknown => Vec::new(),
        }
    }

    pub fn is_on_the_board(&self) -> bool {
        !matches!(self, Self::Graph { .. } | Self::Tasks { .. } | Self::Unknown)
    }
}

impl Picture {
    /// Views of the nodes and of the edges of one graph become one figure.
    pub(super) fn add(&mut self, figure: Figure) {
        let ends = |edge: &(Option<usize>, usize, usize)| (edge.1, edge.2);
        match (self.figures.last_mut(), figure) {
            (
                Some(Figure::Graph { nodes, edges }),
                Figure::Graph { nodes: new_nodes, edges: new_edges },
            ) if nodes.len() == new_nodes.len()
                && edges.iter().map(ends).eq(new_edges.iter().map(ends))
                && nodes
                    .iter()
                    .zip(&new_nodes)
                    .all(|(old, new)| old.0.is_some() != new.0.is_some()) =>
            {
                nodes.iter_mut().zip(new_nodes).for_each(|(old, new)| old.0 = old.0.or(new.0));
                edges.iter_mut().zip(new_edges).for_each(|(old, new)| old.0 = old.0.or(new.0));
            }
            (_, figure) => self.figures.push(figure),
        }
    }

    /// Its layer with this title, which is added if it is new.
    pub(super) fn layer(&mut self, title: String) -> &mut Self {
        let title = Some(title);
        let known = self.layers.iter().position(|layer| layer.title == title);
        let place = known.unwrap_or(self.layers.len());
        self.layers.extend(known.is_none().then(|| Self { title, ..Self::default() }));
        &mut self.layers[place]
    }

    /// Whether it names only what a model with so many variables and rules has.
    pub fn fits(&self, variables: usize, rules: usize) -> bool {
        let has_its_nodes = |figure: &Figure| match figure {
            Figure::Graph { nodes, edges } => edges.iter().all(|&(_, a, b)| a.max(b) < nodes.len()),
            _ => true,
        };
        self.figures.iter().flat_map(Figure::vars).all(|var| var < variables)
            && self.figures.iter().all(has_its_nodes)
            && self.marks.iter().filter_map(|mark| mark.rule).all(|rule| rule < rules)
            && self.layers.iter().all(|layer| layer.fits(variables, rules))
    }

    /// When the last task ends, if there are tasks, given the value of each variable.
    pub fn horizon(&self, values: &[i64]) -> Option<i64> {
        let time = |(var, offset): Time| offset.saturating_add(var.map_or(0, |var| values[var]));
        let tasks = self.figures.iter().flat_map(|figure| match figure {
            Figure::Tasks { tasks, .. } => &tasks[..],
            _ => &[],
        });
        let tasks = tasks.filter(|task| task.presence.is_none_or(|var| values[var] == 1));
        tasks.map(|task| time(task.start).saturating_add(time(task.duration))).max()
    }
}
