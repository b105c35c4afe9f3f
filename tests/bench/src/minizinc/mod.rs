//! The benchmarks of the MiniZinc solver.

pub mod answers;
mod collection;
mod driver;
pub mod load;
pub mod parallel;
pub mod race;
