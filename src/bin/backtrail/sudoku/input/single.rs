//! Input that may hold only one puzzle.

use std::path::PathBuf;

use backtrail::Sudoku;
use backtrail::sudoku::Entry;

use super::{Chunk, Input, Item, ReadOptions, Source};

/// All the chunks, or else the messages that refuse them as a batch.
type Single = Result<Vec<Chunk>, Vec<String>>;

impl Input {
    /// The input, unless it has a second puzzle, which `rule` forbids.
    pub fn single(&self, rule: &str) -> Single {
        single(self.chunks(), self.sources().all(|source| source.is_typed()), rule)
    }
}

/// Somebody who is typing need not end the input: the first puzzle does.
fn single(chunks: impl Iterator<Item = Chunk>, is_typed: bool, rule: &str) -> Single {
    let (mut read, mut messages, mut has_puzzle) = (Vec::new(), Vec::new(), false);
    for chunk in chunks.take(if is_typed { 1 } else { usize::MAX }) {
        for item in chunk.iter() {
            let (Item::Puzzle(place, _) | Item::Malformed(place, _)) = item else { continue };
            // A piece of a damaged grid is the likeliest second puzzle.
            if let Item::Malformed(_, cause) = item {
                messages.push(format!("{place}: {cause}"));
            }
            if std::mem::replace(&mut has_puzzle, true) {
                messages.push(format!("{place}: {rule}, and this is a second"));
                return Err(messages);
            }
        }
        read.push(chunk);
    }
    Ok(read)
}

/// The one grid in the command's second `argument`, which has the size and the symbols of `puzzle`.
pub fn read_attempt(argument: PathBuf, puzzle: &Entry) -> Result<Sudoku, String> {
    let (shape, symbols) = (puzzle.sudoku().shape(), puzzle.symbols().clone());
    let options = ReadOptions { format: None, shape: Some(shape), symbols: Some(symbols) };
    let source = Source::new(argument, 2);
    let is_typed = source.is_typed();
    let fits = |entry: &Entry| entry.sudoku().shape().size() == shape.size();
    let chunks = single(options.chunks(source), is_typed, "an attempt is one grid");
    match chunks.map_err(|mut messages| messages.remove(0))?.iter().flat_map(Chunk::iter).last() {
        Some(Item::Puzzle(_, entry)) if fits(entry) => Ok(entry.attempt().clone()),
        Some(Item::Puzzle(place, _)) => Err(format!("{place}: the attempt is not {shape}")),
        Some(Item::Malformed(place, cause)) => Err(format!("{place}: {cause}")),
        Some(Item::BadFile { file, cause }) => Err(format!("{file}: {cause}")),
        None => Err("there is no attempt".into()),
    }
}
