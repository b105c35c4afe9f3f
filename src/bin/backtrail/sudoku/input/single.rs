//! Input that may hold only one puzzle.

use super::{Chunk, Input, Item};

impl Input {
    /// All the chunks, or else the messages that refuse them as a batch, for which `rule` is the reason.
    /// Somebody who is typing need not end the input: the first puzzle does.
    pub fn single(&self, rule: &str) -> Result<Vec<Chunk>, Vec<String>> {
        let is_typed = self.sources().all(|source| source.is_typed());
        let (mut read, mut messages, mut has_puzzle) = (Vec::new(), Vec::new(), false);
        for chunk in self.chunks() {
            for item in chunk.iter() {
                let place = match item {
                    Item::Puzzle(place, _) => place,
                    // A piece of a damaged grid is the likeliest second puzzle.
                    Item::Malformed(place, cause) => {
                        messages.push(format!("{place}: {cause}"));
                        place
                    }
                    Item::BadFile { .. } => continue,
                };
                if std::mem::replace(&mut has_puzzle, true) {
                    messages.push(format!("{place}: {rule}, and this is a second"));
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
}
