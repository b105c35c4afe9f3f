//! The cells of an f-puzzles object: givens, pencilmarks, regions, and what a player has entered.

use serde_json::Value;

use super::rules::number;
use crate::sudoku::{Board, BuildError, Digits, Kind, Shape, Sudoku, Variant};

pub fn is_coloured(cell: &Value) -> bool {
    let colour = cell.get("c").unwrap_or(&cell["cArray"][0]);
    !colour.is_null() && colour != "#FFFFFF" && colour != 0
}

pub fn puzzle(usual: Shape, cells: &[Value]) -> Result<Sudoku, BuildError> {
    let (size, placed) = (usual.size(), || cells.iter().zip(usual.cells()));
    // It is absent for the usual region, and `null` for none.
    let region = |(cell, at): (&Value, _)| {
        cell.get("region").map_or(Some(usual.region_of(at) as u32), number)
    };
    let regions: Vec<Option<u32>> = placed().map(region).collect();
    let (jigsaw, unboxed) = (Variant::jigsaw(&regions), usual.unboxed());
    let shapes = (2..size).filter_map(|height| Shape::with_boxes(height, size / height).ok());
    let fits =
        |shape: &Shape| Variant::jigsaw(shape.cells().map(|cell| shape.region_of(cell))) == jigsaw;
    let shape = shapes.chain([unboxed]).find(fits);
    let shape = shape.or(regions.iter().all(Option::is_none).then_some(unboxed));
    // Early versions of the editor state odd and even cells so.
    let parities = [("Odd", Kind::Odd), ("Even", Kind::Even)].map(|(word, kind)| {
        let cells =
            Vec::from_iter(placed().filter(|(cell, _)| cell["parity"] == word).map(|(_, at)| at));
        (!cells.is_empty()).then(|| kind.on(cells))
    });
    let variants = [shape.is_none().then_some(jigsaw)].into_iter().chain(parities).flatten();
    filled(shape.unwrap_or(unboxed), cells, false)?.with_variants(variants)
}

/// The givens with their pencilmarks, or an attempt's digits with its centre marks.
pub fn filled(shape: Shape, cells: &[Value], is_attempt: bool) -> Result<Sudoku, BuildError> {
    // No grid has the digit 63, so whatever is not a digit is refused as that.
    let digit = |value: &Value| number(value).map_or(63, |digit| digit.min(63) as u8);
    let counts = |cell: &Value| !cell["value"].is_null() && (is_attempt || cell["given"] == true);
    let digits = cells.iter().map(|cell| if counts(cell) { digit(&cell["value"]) } else { 0 });
    let sudoku = Sudoku::new(Board::new(shape, &Vec::from_iter(digits))?);
    let (key, all) = (
        if is_attempt { "centerPencilMarks" } else { "givenPencilMarks" },
        Digits::up_to(shape.size()),
    );
    let marks = cells.iter().map(|cell| cell[key].as_array().filter(|marks| !marks.is_empty()));
    let marks = marks.map(|marks| marks.map_or(all, |marks| marks.iter().map(digit).collect()));
    if marks.clone().all(|marks| marks == all) {
        Ok(sudoku)
    } else {
        sudoku.with_pencilmarks(marks)
    }
}
