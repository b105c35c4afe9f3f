//! The Sudoku library: sizes, variants, and what is built on them.

mod brute_force;
mod building;
mod reading;
mod setter;
mod variants;
