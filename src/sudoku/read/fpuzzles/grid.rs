//! The cells of an f-puzzles object: givens, pencilmarks and regions.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::Sudoku;
use crate::sudoku::{Board, BuildError, Digits, Shape, Variant};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GridCell {
    value: Option<u8>,
    given: bool,
    given_pencil_marks: Option<Vec<u8>>,
    /// Absent for the usual region, and `null` for none.
    #[serde(deserialize_with = "present")]
    region: Option<Option<usize>>,
    c: Value,
}

fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<usize>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

impl GridCell {
    pub fn is_coloured(&self) -> bool {
        !self.c.is_null() && self.c != "#FFFFFF" && self.c != 0
    }
}

pub fn read(size: usize, rows: &[Vec<GridCell>]) -> Result<Sudoku, String> {
    let usual = Shape::of_size(size).map_err(|fault| fault.to_string())?;
    if rows.len() != size || rows.iter().any(|row| row.len() != size) {
        return Err(format!("the size is {size}, but the grid is not {usual}"));
    }
    let cells: Vec<&GridCell> = rows.iter().flatten().collect();
    let pencilled =
        |cell: &&GridCell| cell.given_pencil_marks.clone().filter(|marks| !marks.is_empty());
    if cells.iter().filter_map(pencilled).flatten().any(|digit| !(1..=size).contains(&digit.into()))
    {
        return Err(format!("a pencilmark is not from 1 to {size}"));
    }
    let region = |(cell, at): (&&GridCell, _)| cell.region.unwrap_or(Some(usual.region_of(at)));
    let regions: Vec<Option<usize>> = cells.iter().zip(usual.cells()).map(region).collect();
    let marks = cells
        .iter()
        .map(pencilled)
        .map(|marks| marks.map_or(Digits::up_to(size), Digits::from_iter));
    let build = || -> Result<Sudoku, BuildError> {
        let jigsaw = Variant::jigsaw(&regions);
        let shapes = (2..size).filter_map(|height| Shape::with_boxes(height, size / height).ok());
        let unboxed = Shape::without_boxes(size)?;
        let fits = |shape: &Shape| {
            Variant::jigsaw(shape.cells().map(|cell| shape.region_of(cell))) == jigsaw
        };
        let shape = shapes
            .chain([unboxed])
            .find(fits)
            .or(regions.iter().all(Option::is_none).then_some(unboxed));
        // Digits that are not marked as given are a player's, unless the setter has marked none.
        let is_partial =
            cells.iter().all(|cell| !cell.given) && cells.iter().any(|cell| cell.value.is_none());
        let given = |cell: &&GridCell| cell.value.filter(|_| cell.given || is_partial).unwrap_or(0);
        let board =
            Board::new(shape.unwrap_or(unboxed), &cells.iter().map(given).collect::<Vec<_>>())?;
        let sudoku = Sudoku::new(board).with_variants(shape.is_none().then_some(jigsaw))?;
        if cells.iter().any(|cell| pencilled(cell).is_some()) {
            sudoku.with_pencilmarks(marks)
        } else {
            Ok(sudoku)
        }
    };
    build().map_err(|fault| fault.to_string())
}
