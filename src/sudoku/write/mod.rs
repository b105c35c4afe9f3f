//! Writes a puzzle as a puzzle file or as a link.

mod file;
mod link;

pub use link::Website;
pub(super) use link::sentences;

use super::{Cell, HouseKind, Sudoku};

/// Why a puzzle cannot be written in some form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{form} cannot state {what}")]
pub struct WriteError {
    form: &'static str,
    what: String,
}

/// The items under each key, in the order in which the keys first come.
struct Lists<T>(Vec<(String, Vec<T>)>);

impl<T> Lists<T> {
    fn add(&mut self, key: &str, item: T) {
        match self.0.iter_mut().find(|(known, _)| known == key) {
            Some((_, items)) => items.push(item),
            None => self.0.push((key.into(), vec![item])),
        }
    }
}

/// The number of a cell's box or jigsaw region, from 0; or that of its row, if there are none.
fn region_of(sudoku: &Sudoku, cell: Cell) -> usize {
    let mut boxes = sudoku.houses().iter().filter(|house| house.kind() == HouseKind::Box);
    boxes.position(|house| house.cells().contains(&cell)).unwrap_or(cell.0)
}
