//! The Sudoku library: sizes, variants, and what is built on them.

mod analysis;
mod brute_force;
mod building;
mod catalogue;
mod checker;
mod generating;
mod reading;
mod scores;
mod setter;
mod techniques;
mod variants;
