//! The kinds that are supplied, one in each file. They use only the public API.

mod akari;
mod castle_wall;
mod cave;
mod country_road;
mod double_choco;
mod fillomino;
mod firefly;
mod hashi;
mod heyawake;
mod hitori;
mod kakuro;
mod kurodoko;
mod lits;
mod masyu;
mod nonogram;
mod norinori;
mod numberlink;
mod nurikabe;
mod nurimaze;
mod nurimisaki;
mod sashigane;
mod shakashaka;
mod shikaku;
mod skyscrapers;
mod slitherlink;
mod star_battle;
mod sudoku;
mod tapa;
mod yajilin;
mod yin_yang;

use super::Kind;

/// The kinds that are supplied, in alphabetical order.
#[rustfmt::skip]
pub const KINDS: &[&Kind] = &[
    &akari::KIND,
    &castle_wall::KIND,
    &cave::KIND,
    &country_road::KIND,
    &double_choco::KIND,
    &fillomino::KIND,
    &firefly::KIND,
    &hashi::KIND,
    &heyawake::KIND,
    &hitori::KIND,
    &kakuro::KIND,
    &kurodoko::KIND,
    &lits::KIND,
    &masyu::KIND,
    &nonogram::KIND,
    &norinori::KIND,
    &numberlink::KIND,
    &nurikabe::KIND,
    &nurimaze::KIND,
    &nurimisaki::KIND,
    &sashigane::KIND,
    &shakashaka::KIND,
    &shikaku::KIND,
    &skyscrapers::KIND,
    &slitherlink::KIND,
    &star_battle::KIND,
    &sudoku::KIND,
    &tapa::KIND,
    &yajilin::KIND,
    &yin_yang::KIND,
    &numberlink::FILLED_NUMBERLINK,
];
