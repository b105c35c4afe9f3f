//! Input that may hold only one puzzle.

use super::{Chunk, Item, Reads};

/// Somebody who is typing need not end the input: the first puzzle does.
pub fn single<R: Reads>(
    chunks: impl Iterator<Item = Chunk<R>>,
    is_typed: bool,
    rule: &str,
) -> Result<Vec<Chunk<R>>, Vec<String>> {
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
