//! The `backtrail` command, run as its users run it.
#![cfg(feature = "cli")]

mod answers;
mod command;
mod input;
mod links;
mod pencil;
mod playing;
mod printing;
mod puzzles;
mod queries;
mod sizes;
mod stored;
mod streaming;
mod study;
mod tutor;
mod usage;
