//! The Sudoku library: sizes, variants, and what is built on them.

mod analysis;
mod brute_force;
mod building;
mod generating;
mod markings;
mod reading;
mod scores;
mod setter;
mod techniques;
mod variants;
