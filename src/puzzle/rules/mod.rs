//! What the models of many kinds have in common.

mod clue;
mod rooms;

pub use clue::{clue, clue_name};
pub use rooms::{Room, Rooms};
