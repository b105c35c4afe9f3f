//! Input that may hold only one puzzle.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::{Chunk, Item, chunks, is_stdin};
use crate::batch::Chunk as _;

/// All the chunks of the files, or else the messages that refuse them as a batch. Somebody who is
/// typing need not end the input: the first puzzle does.
pub fn single(paths: Vec<PathBuf>) -> Result<Vec<Chunk>, Vec<String>> {
    let is_typed = matches!(&paths[..], [path] if is_stdin(path)) && io::stdin().is_terminal();
    let (mut read, mut messages, mut has_puzzle) = (Vec::new(), Vec::new(), false);
    for chunk in chunks(paths) {
        for item in 0..chunk.items() {
            let place = match chunk.parse(item) {
                Item::Puzzle { place, .. } => place,
                // A title, or a piece of a damaged grid, is the likeliest second puzzle.
                Item::Malformed { place, cause, .. } => {
                    messages.push(format!("{place}: {cause}"));
                    place
                }
                Item::BadFile { .. } => continue,
            };
            if std::mem::replace(&mut has_puzzle, true) {
                messages.push(format!(
                    "{place}: --record, --html and --profile take one puzzle, and this is a second"
                ));
                return Err(messages);
            }
        }
        read.push(chunk);
        if is_typed {
            break;
        }
    }
    Ok(read)
}
