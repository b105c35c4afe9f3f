//! Drawings of a model's board, in text and as SVG.

mod marks;
mod views;

use backtrail::{Drawing, Model, Var};

/// The board with these values, where `.` is one that is not known. Spaces only help the reader.
fn filled(model: &Model, vars: impl IntoIterator<Item = Var>, values: &str) -> Drawing {
    let values =
        values.chars().filter(|value| !value.is_whitespace()).map(|value| value.to_digit(36));
    let known = Vec::from_iter(vars.into_iter().map(|var| model.name(var)).zip(values));
    model.drawing(|var| known.iter().find(|own| own.0 == model.name(var))?.1.map(i64::from))
}

fn cells(height: usize, width: usize) -> Vec<(usize, usize)> {
    (0..height).flat_map(|row| (0..width).map(move |col| (row, col))).collect()
}
