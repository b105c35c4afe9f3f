//! Givens by cell: `r5c5=7` is a given, and `r1c1=1/2` has two pencilmarks.

use std::collections::BTreeSet;

use super::values::{Fault, Values, at, items, range, read, words};
use crate::sudoku::{Board, BuildError, Digits, Shape, Sudoku, Symbols, cell_name};

/// The cells that a key of the file is, if it is any.
pub fn cells_of(key: &str) -> Option<&str> {
    Some(key.trim_start_matches("givens.")).filter(|name| range(name).is_ok())
}

/// Whether the givens are only a text, which starts with something other than a cell.
pub fn is_grid(file: &Values) -> bool {
    let text = file.get("givens").and_then(|value| value.get_ref().as_str());
    let first = text.and_then(|text| words(text).next()?.split('=').next());
    file.keys().all(|key| cells_of(key).is_none()) && first.is_some_and(|own| range(own).is_err())
}

/// From the texts of `givens`, and from keys that are cells.
pub fn by_cell(file: &Values, shape: Shape, symbols: &Symbols) -> Result<Sudoku, Fault> {
    let (mut board, mut listed) = (Board::empty(shape), BTreeSet::new());
    let all = Digits::up_to(shape.size());
    let mut marks = vec![all; shape.size().pow(2)];
    let mut place = |word: &str| {
        let (name, digits) = word.split_once('=').unwrap_or((word, ""));
        let digit = |name| all.iter().find(|&digit| name != "." && symbols.name(digit) == name);
        let digits: Option<Digits> = digits.split('/').map(digit).collect();
        let digits = digits.ok_or(format!("{word:?} does not give a digit of the {shape} grid"))?;
        for cell in range(name)? {
            match digits.smallest().filter(|_| digits.len() == 1) {
                _ if cell.0.max(cell.1) >= shape.size() => {
                    return Err(BuildError::OffGrid { cell, shape }.to_string());
                }
                _ if !listed.insert(cell) => return Err(cell_name(cell) + " is given twice"),
                Some(digit) => board.set(cell, digit),
                None => marks[shape.place(cell)] = digits,
            }
        }
        Ok(())
    };
    for (key, value) in file {
        let texts: Vec<String> = match cells_of(key) {
            Some(name) => vec![format!("{name}={}", read::<u32>(value)?)],
            None if key == "givens" => items(value).iter().map(read).collect::<Result<_, _>>()?,
            None => continue,
        };
        let text = texts.join(" ").split('=').map(str::trim).collect::<Vec<_>>().join("=");
        words(&text).try_for_each(&mut place).map_err(at(value))?;
    }
    let pencilmarks = marks.iter().any(|&own| own != all).then(|| marks.into());
    Ok(Sudoku { pencilmarks, ..Sudoku::new(board) })
}
