//! What the models of many kinds have in common.

mod checks;
mod clue;
mod connection;
mod counting;
mod division;
mod loops;
mod rectangles;
mod rooms;
mod runs;
mod shading;
mod shapes;
mod sight;
mod twins;
mod windows;

pub use checks::{no_zeros, numbers_have_arrows, refuse_clues};
pub use clue::{clue, clue_name, given, white_clue};
pub use connection::{
    apart_and_connected, both_connected, connected_to_edge, connected_without_holes,
};
pub use counting::{enough_blocks, enough_corners, leftovers};
pub use division::Division;
pub use loops::{Inside, loop_along_sides, loop_through_cells};
pub use rectangles::{Rectangle, few_rectangles, rectangles};
pub use rooms::{Room, Rooms};
pub use runs::runs;
pub use shading::{no_block, shaded_apart, shading, some_shaded};
pub use shapes::placements;
pub use sight::{check_views, sees, sight_clues};
pub use twins::Twins;
pub use windows::{corners, ring};
