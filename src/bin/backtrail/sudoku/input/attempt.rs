//! A player's attempt at a puzzle.

use std::path::PathBuf;

use backtrail::Sudoku;
use backtrail::sudoku::Entry;

use super::{Item, ReadOptions, Source};

/// The one grid in the command's second `argument`, which has the size and the symbols of `puzzle`.
pub fn read_attempt(argument: PathBuf, puzzle: &Entry) -> Result<Sudoku, String> {
    let (shape, symbols) = (puzzle.sudoku().shape(), puzzle.symbols().clone());
    let options = ReadOptions { format: None, shape: Some(shape), symbols: Some(symbols) };
    let source = Source::new(argument, 2);
    let (name, is_typed, mut attempt) = (source.name(), source.is_typed(), None);
    for chunk in options.chunks(source) {
        for item in chunk.iter() {
            match item {
                Item::Puzzle(place, _) if attempt.is_some() => {
                    return Err(format!("{place}: an attempt is one grid, and this is a second"));
                }
                Item::Puzzle(place, entry) if entry.sudoku().shape().size() != shape.size() => {
                    let found = entry.sudoku().shape();
                    return Err(format!(
                        "{place}: the attempt is {found}, but the puzzle is {shape}"
                    ));
                }
                Item::Puzzle(_, entry) => attempt = Some(entry.attempt().clone()),
                Item::Malformed(place, cause) => return Err(format!("{place}: {cause}")),
                Item::BadFile { file, cause } => return Err(format!("{file}: {cause}")),
            }
        }
        if is_typed {
            break;
        }
    }
    attempt.ok_or_else(|| format!("{name}: there is no attempt in it"))
}
