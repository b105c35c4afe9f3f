//! What the models of many kinds have in common.

mod checks;
mod clue;
mod division;
mod loops;
mod rectangles;
mod rooms;
mod twins;

pub use checks::{no_zeros, numbers_have_arrows, refuse_clues};
pub use clue::{clue, clue_name};
pub use division::Division;
pub use loops::Loop;
pub use rectangles::{Rectangle, rectangles};
pub use rooms::{Room, Rooms};
pub use twins::Twins;
