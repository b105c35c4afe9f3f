//! The rules over many variables that have propagators of their own.

mod all_different;
mod automaton;
mod cardinality;
mod distinct_sum;
mod except_zero;
mod inverse;
mod lex;
mod table;

pub use all_different::{Distinguishable, all_different, all_different_with};
pub use automaton::automaton;
pub use cardinality::global_cardinality;
pub use distinct_sum::distinct_sum;
pub use except_zero::all_different_except_zero;
pub use inverse::inverse;
pub use lex::{lex_less, lex_less_eq};
pub use table::{relation, table};
