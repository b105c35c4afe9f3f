//! Pencil puzzles: their models, their formats and their command.
#![cfg(feature = "puzzles")]

mod brute_force;
mod generating;
mod lines;
mod shading;
mod text;
