//! The Sudoku library: sizes, variants, and what is built on them.

mod analysis;
mod brute_force;
mod building;
<<<<<<< HEAD
mod reading;
=======
mod generating;
>>>>>>> 59b781c (Test the hints and the generator, and say what a variant's rule asks)
mod setter;
mod techniques;
mod variants;
