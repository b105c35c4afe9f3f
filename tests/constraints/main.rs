//! Each built-in constraint against its meaning, and what it prunes.

mod all_different;
mod arithmetic;
mod automaton;
mod cardinality;
mod count;
mod distinct_sum;
mod element;
mod exact_cover;
mod graph;
mod inverse;
mod lex;
mod permutation_of;
mod root;
mod scheduling;
mod subgraph;
mod sums;
mod table;
