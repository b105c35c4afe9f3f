//! A constraint-search framework: define a puzzle in a few lines, solve it fast, and see why.
//!
//! A [`Model`] holds variables and rules, and a [`Search`] answers questions about it.
//!
//! ```
//! use backtrail::{Model, all_different};
//!
//! let mut model = Model::new();
//! let square = model.grid(4, 4, 1..=4);
//! for line in square.rows().chain(square.cols()) {
//!     model.rule(line.name(), all_different(&line));
//! }
//! assert_eq!(model.search().count(), Ok(576));
//! ```
//!
//! Implement [`Constraint`] for a rule of your own, [`Brancher`] to choose the decisions, and
//! [`Observer`] to watch. [`Sudoku`] is a ready-made model, [`trace`] shows what a search did,
//! and [`explain`] what a person would do.
//!
//! A search is deterministic. Its tree, its node count, the reasons that it gives and the default
//! strategy may improve from one release to the next.

#[cfg(feature = "cli")]
pub mod cli;
mod clock;
mod constraints;
mod domain;
mod draw;
pub mod explain;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod flatzinc;
mod model;
mod packed;
mod printable;
mod propagation;
#[cfg(feature = "puzzles")]
pub mod puzzle;
mod random;
mod ranking;
mod relaxation;
mod search;
mod simplex;
pub mod sudoku;
pub mod testing;
pub mod trace;

pub use clock::set_clock;
pub use constraints::all_different::Strength;
pub use domain::{
    Atom, Changes, Conflict, Domain, Domains, Past, Relation, Reversible, Storable, Var,
};
pub use draw::Drawing;
pub use model::{
    Arrangement, Comparable, Direction, Distinguishable, Edges, Enum, ExportError, Expr, Filling,
    Graph, Grid, Label, Links, Mark, Misuse, Model, Named, Region, Routes, Rule, Shape, Size,
    Solution, Subgraph, Task, Value, View, all, all_different, all_different_except_zero,
    all_different_with, any, automaton, bin_packing, circuit, connected, count, cumulative,
    disjunctive, distinct_sum, element, equation, exactly_one, global_cardinality, inverse,
    lex_less, lex_less_eq, max, min, no_overlap, permutation_of, product, relation, single_loop,
    subcircuit, sum, table, xor,
};
pub use packed::Kernel;
pub use propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};
pub use search::{
    Brancher, BrancherSetup, Branching, CancelToken, Cause, Change, Choice, Contradiction, Failure,
    Learning, Learnt, Limit, Node, NotUnique, Observer, Optimisation, Order, Outcome,
    OutsideDomain, Pass, Restarts, Search, Solutions, Stats, Step, Strategy, Tactic, Unproved,
    ValueOrder,
};
pub use sudoku::Sudoku;

/// Makes `cargo test` run the code of the tutorial and the README.
#[cfg(doctest)]
#[doc = include_str!("../docs/modelling.md")]
#[doc = include_str!("../docs/variants.md")]
#[doc = include_str!("../docs/optimising.md")]
#[doc = include_str!("../docs/page.md")]
#[doc = include_str!("../docs/explaining.md")]
#[doc = include_str!("../docs/recipes.md")]
#[doc = include_str!("../README.md")]
mod tutorial {}

#[cfg(doctest)]
#[doc = include_str!("../docs/sudoku.md")]
mod sudoku_manual {}

#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../docs/puzzles.md")]
mod pencil_puzzles {}

#[cfg(all(doctest, feature = "html"))]
#[doc = include_str!("../docs/traces.md")]
mod traces {}
