//! The rules over many variables that have propagators of their own.

mod all_different;
mod automaton;
mod bin_packing;
mod cardinality;
mod distinct_sum;
mod equation;
mod except_zero;
mod graph;
mod inverse;
mod lex;
mod permutation_of;
mod scheduling;
mod table;

pub use all_different::{Distinguishable, all_different, all_different_with};
pub use automaton::automaton;
pub use bin_packing::bin_packing;
pub use cardinality::global_cardinality;
pub use distinct_sum::distinct_sum;
pub use equation::equation;
pub use except_zero::all_different_except_zero;
pub use graph::{circuit, connected, single_loop, subcircuit};
pub use inverse::inverse;
pub use lex::{lex_less, lex_less_eq};
pub use permutation_of::permutation_of;
pub use scheduling::{Task, cumulative, disjunctive, no_overlap};
pub use table::{relation, table};
