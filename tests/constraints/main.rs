//! Each built-in constraint against its meaning, and what it prunes.

mod arithmetic;
mod cardinality;
mod count;
mod element;
mod inverse;
mod lex;
mod root;
