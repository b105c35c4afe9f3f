//! The kinds that are supplied, one in each file. They use only the public API.

mod castle_wall;
mod country_road;
mod double_choco;
mod fillomino;
mod firefly;
mod hashi;
mod kakuro;
mod masyu;
mod numberlink;
mod sashigane;
mod shikaku;
mod skyscrapers;
mod slitherlink;
mod sudoku;
mod yajilin;

use super::Kind;

/// The kinds that are supplied, in alphabetical order.
#[rustfmt::skip]
pub const KINDS: &[&Kind] = &[
    &castle_wall::KIND,
    &country_road::KIND,
    &double_choco::KIND,
    &fillomino::KIND,
    &firefly::KIND,
    &hashi::KIND,
    &kakuro::KIND,
    &masyu::KIND,
    &numberlink::KIND,
    &numberlink::FILLED_NUMBERLINK,
    &sashigane::KIND,
    &shikaku::KIND,
    &skyscrapers::KIND,
    &slitherlink::KIND,
    &sudoku::KIND,
    &yajilin::KIND,
];
