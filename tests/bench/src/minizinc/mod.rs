//! The benchmarks of the MiniZinc solver.

pub mod answers;
pub mod challenge;
mod collection;
mod driver;
pub mod load;
pub mod parallel;
pub mod race;
