//! Wings: whichever digit a cell with two candidates takes, a digit Z lands in one of a few cells.

use super::subsets::find_locked;
use super::{Hint, Position, Technique, words};
use crate::sudoku::{Cell, Digits, House, cell_name};

/// A pivot that is X or Y sees one cell that is X or Z, and another that is Y or Z.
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

/// A cell that is X or Z sees each X of an *almost locked set*: `count` cells of a house that have one
/// more digit than that, among them Z. With two cells it is an XYZ-wing, and with three a WXYZ-wing.
pub(super) fn with_set(position: &Position, count: usize) -> Option<Hint> {
    let pairs: Vec<_> = position.open_cells().filter(|(_, digits)| digits.len() == 2).collect();
    let houses = position.sudoku.houses().iter().filter(|_| !pairs.is_empty());
    houses.take_while(|_| position.has_time()).find_map(|house| {
        let sets = (0..).zip(house.cells()).map(|(at, &cell)| (at, position.candidates(cell)));
        find_locked(sets, (count, count + 1), |chosen, digits| {
            if digits.len() == count {
                return None;
            }
            let cells: Vec<Cell> = chosen.iter().map(|at| house.cells()[usize::from(at)]).collect();
            let set = AlmostLocked { position, house, cells, digits };
            // Within the house, the cell and the set would be a naked subset.
            let mut wings = pairs.iter().filter(|&&(cell, pair)| {
                (pair - digits).is_empty() && !house.cells().contains(&cell)
            });
            wings.find_map(|&(cell, pair)| set.with(cell, pair))
        })
    })
}

struct AlmostLocked<'a> {
    position: &'a Position<'a>,
    house: &'a House,
    cells: Vec<Cell>,
    digits: Digits,
}

impl AlmostLocked<'_> {
    fn places(&self, digit: u8) -> impl Iterator<Item = Cell> {
        self.cells
            .iter()
            .copied()
            .filter(move |&cell| self.position.candidates(cell).contains(digit))
    }

    fn with(&self, wing: Cell, pair: Digits) -> Option<Hint> {
        let position = self.position;
        let is_seen = |&digit: &u8| self.places(digit).all(|cell| position.sees(wing, cell));
        let seen: Digits = pair.iter().filter(is_seen).collect();
        // If it sees both of its digits, the set loses one whichever it takes, and so has all the rest.
        let certain =
            if seen == pair { self.digits } else { pair - Digits::from_iter([seen.smallest()?]) };
        let mut removed = Vec::new();
        for digit in certain.iter() {
            let places: Vec<Cell> =
                self.places(digit).chain(pair.contains(digit).then_some(wing)).collect();
            removed.extend(position.seeing_all(&places, digit).map(|cell| (cell, digit)));
        }
        if removed.is_empty() {
            return None;
        }
        let technique = match self.cells.len() {
            2 => Technique::XyzWing,
            3 => Technique::WxyzWing,
            _ => Technique::AlsXz,
        };
        let all = |digits| position.words.digits(digits, "and");
        let (house, cells) = (self.house.name(), words::cells(self.cells.iter().copied()));
        let (wing, either) = (cell_name(wing), position.words.digits(pair, "or"));
        let why = format!(
            "In {house}, {cells} hold all but one of {}. {wing} is {either}, and sees every {} among \
             them. So {} must be somewhere in these {} cells.",
            all(self.digits),
            all(seen),
            all(certain),
            self.cells.len() + 1,
        );
        Some(Hint::removing(technique, removed, &why, &position.words))
    }
}
