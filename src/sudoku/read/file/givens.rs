//! Givens by cell: `r5c5=7` is a given, and `r1c1=1/2` has two pencilmarks.

use std::collections::BTreeSet;

use super::values::{Fault, Value, at, items, range, read, words};
use crate::sudoku::{Board, BuildError, Digits, Shape, Sudoku, Symbols, cell_name};

/// Whether it is a text that starts with something other than a cell.
pub fn is_grid(value: &Value) -> bool {
    let first = value.get_ref().as_str().and_then(|text| words(text).next()?.split('=').next());
    first.is_some_and(|first| range(first).is_err())
}

/// From a text, a list of texts or a table.
pub fn by_cell(value: Option<&Value>, shape: Shape, symbols: &Symbols) -> Result<Sudoku, Fault> {
    let mut sudoku = Sudoku::new(Board::empty(shape));
    let Some(value) = value else { return Ok(sudoku) };
    let entry = |(cell, digit)| Ok(format!("{cell}={}", read::<u32>(digit)?));
    let texts: Result<Vec<String>, Fault> = match value.get_ref().as_table() {
        Some(table) => table.iter().map(entry).collect(),
        None => items(value).iter().map(read).collect(),
    };
    let text = texts?.join(" ").split('=').map(str::trim).collect::<Vec<_>>().join("=");
    let (all, mut listed) = (Digits::up_to(shape.size()), BTreeSet::new());
    let mut marks = vec![all; shape.size().pow(2)];
    let mut place = |word: &str| {
        let (name, digits) = word.split_once('=').unwrap_or((word, ""));
        let digit = |name| all.iter().find(|&digit| name != "." && symbols.name(digit) == name);
        let digits: Option<Digits> = digits.split('/').map(digit).collect();
        let digits = digits.ok_or(format!("{word:?} does not give a digit of the {shape} grid"))?;
        range(name)?.into_iter().try_for_each(|cell| {
            match digits.smallest().filter(|_| digits.len() == 1) {
                _ if cell.0.max(cell.1) >= shape.size() => {
                    return Err(BuildError::OffGrid { cell, shape }.to_string());
                }
                _ if !listed.insert(cell) => return Err(cell_name(cell) + " is given twice"),
                Some(digit) => sudoku.board.set(cell, digit),
                None => marks[shape.place(cell)] = digits,
            }
            Ok(())
        })
    };
    words(&text).try_for_each(&mut place).map_err(at(value))?;
    sudoku.pencilmarks = marks.iter().any(|&own| own != all).then(|| marks.into());
    Ok(sudoku)
}
