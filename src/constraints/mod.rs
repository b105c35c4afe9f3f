//! The built-in constraints. Each knows only variables and atoms; `model` lowers rules to them.

pub(crate) mod all_different;
pub(crate) mod arithmetic;
pub(crate) mod automaton;
pub(crate) mod cardinality;
pub(crate) mod clause;
mod column;
mod components;
pub(crate) mod count;
pub(crate) mod deferred;
pub(crate) mod distinct_sum;
pub(crate) mod element;
pub(crate) mod equality;
pub(crate) mod exact_cover;
pub(crate) mod graph;
pub(crate) mod implication;
pub(crate) mod inverse;
pub(crate) mod lex;
pub(crate) mod linear;
pub(crate) mod membership;
pub(crate) mod parity;
pub(crate) mod scheduling;
pub(crate) mod table;
mod unsupported;
pub(crate) mod value_sets;
