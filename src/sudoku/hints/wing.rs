//! The XY-wing: a pivot that is X or Y sees one cell that is X or Z, and another that is Y or Z.

use super::{Hint, Position, Technique};
use crate::sudoku::{Cell, Digits, cell_name};

pub(super) fn xy(position: &Position) -> Option<Hint> {
    let pairs = position.open_cells().filter(|(_, digits)| digits.len() == 2);
    pairs.clone().find_map(|(pivot, digits)| {
        let (x, y) = (digits.smallest()?, digits.largest()?);
        let pincers = |forced_by: u8| {
            let peers = position.sudoku.peers(pivot).iter().copied();
            peers.filter_map(move |peer| {
                let own = position.candidates(peer);
                let is_pincer = own.len() == 2 && own.contains(forced_by);
                Some((peer, (own - digits).smallest().filter(|_| is_pincer)?))
            })
        };
        pincers(x).find_map(|(first, z)| {
            let mut seconds = pincers(y).filter(|&(_, other)| other == z);
            seconds.find_map(|(second, _)| wing(position, pivot, [(x, first), (y, second)], z))
        })
    })
}

/// Each of the `pincers` is `z` if the pivot has the digit beside it.
fn wing(position: &Position, pivot: Cell, pincers: [(u8, Cell); 2], z: u8) -> Option<Hint> {
    let [(x, first), (y, second)] = pincers;
    let peers = position.sudoku.peers(first).iter().copied();
    let removed = position
        .removable(peers.filter(|&cell| position.sees(second, cell)), Digits::from_iter([z]))?;
    let [pivot, first, second] = [pivot, first, second].map(cell_name);
    let [x, y, z] = [x, y, z].map(|digit| position.words.digit(digit));
    let why = format!(
        "If {pivot} is {x}, {first} is {z}; if it is {y}, {second} is {z}. \
         So no cell that sees both is {z}."
    );
    Some(Hint::removing(Technique::XyWing, removed, &why, &position.words))
}
