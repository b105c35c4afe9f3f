//! The Sudoku library: sizes, variants, and what is built on them.

mod building;
