//! FlatZinc and MiniZinc: the reader against brute force, and the `solve` command.
#![cfg(feature = "cli")]

mod catalogue;
mod command;
mod differential;
mod errors;
mod generator;
mod minizinc;
mod parts;
mod presolve;
mod run;
mod traces;
mod versions;
