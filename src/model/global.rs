//! The rules over many variables, as plain data: each kind, with what it has besides variables.

use std::sync::Arc;

use crate::constraints::all_different::Strength;
use crate::constraints::automaton::AnyMachine;
use crate::constraints::graph::Topology;
use crate::constraints::table::{Rows, Test};
use crate::propagation::Constraint;

/// A global is applied to some *flags*, which are conditions, and then to some integer arguments. The flags of one
/// on a graph are its nodes, its edges, or both in that order. Tasks have a flag each if any is optional.
#[derive(Clone)]
pub(crate) enum Global {
    AllDifferent(Option<Strength>),
    AllDifferentExceptZero,
    /// The cells, and then their total.
    DistinctSum,
    /// Bit 0 of a set stands for `origin`.
    PermutationOf {
        origin: i64,
        sets: Arc<[u64]>,
    },
    /// The variables, and then a count for each of these values.
    Cardinality(Arc<[i64]>),
    /// The loads, and then a bin for each of these weights. It has no propagator of its own.
    BinPacking(Arc<[i64]>),
    Equation {
        coefficients: Arc<[i64]>,
        total: i64,
    },
    /// Two lists of one length, with the value that stands for the first place of the other.
    Inverse {
        firsts: [i64; 2],
    },
    /// Two lists, the first of this `length`.
    Lex {
        length: usize,
        is_strict: bool,
    },
    Table(Arc<Rows>),

    /// A start and a duration for each task.
    Disjunctive,
    /// A start, a duration and a demand for each task, and then the capacity.
    Cumulative,
    /// An x, a y, a width and a height for each rectangle.
    NoOverlap,
    /// What `NoOverlap` implies along one axis.
    Shadow {
        axis: usize,
    },

    /// Successors, among nodes that are numbered from `first`.
    Circuit {
        first: i64,
    },
    Subcircuit {
        first: i64,
    },
    /// Successors of stops that are numbered from 1, which all lead to the depot, 0, and to no stop twice. What is
    /// beside it says that the flags mark the first stops, and that there are at most this many.
    Routes {
        most: usize,
    },
    /// What `Circuit` implies of strongly connected components.
    Stages {
        first: i64,
    },
    Connected {
        graph: Arc<Topology>,
        is_doubly: bool,
    },
    /// Connected, and then the number of nodes.
    Region(Arc<Topology>),
    /// Flags for the edges, and then a size for each node.
    Regions(Arc<Topology>),
    /// Flags for the edges, which have no cycle unless they are one loop.
    Edges {
        graph: Arc<Topology>,
        shape: EdgeShape,
    },

    /// These three run the user's code, and so are opaque.
    Automaton(Arc<dyn AnyMachine>),
    Predicate(Test),
    Custom(Arc<dyn Constraint>),
}

/// What some edges are said to form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EdgeShape {
    Forest,
    /// Between these nodes.
    Path([usize; 2]),
    Loop,
}
