//! The rules over many variables that have propagators of their own.

mod all_different;
mod cardinality;
mod inverse;
mod lex;

pub use all_different::{Distinguishable, all_different, all_different_with};
pub use cardinality::global_cardinality;
pub use inverse::inverse;
pub use lex::{lex_less, lex_less_eq};
