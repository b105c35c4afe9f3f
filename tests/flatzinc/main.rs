//! FlatZinc and MiniZinc: the reader against brute force, and the `solve` command.
#![cfg(feature = "cli")]

mod catalogue;
mod command;
mod differential;
mod errors;
mod generator;
#[cfg(target_os = "linux")]
mod leftovers;
mod minizinc;
mod parts;
mod presolve;
#[cfg(target_os = "linux")]
mod replacing;
mod run;
mod traces;
mod versions;
