//! What the input holds, each thing with its place.

use std::fmt;
use std::sync::Arc;

use backtrail::sudoku::{Entry, ParseError};
use serde::Serialize;

use crate::batch;

/// A line of a file.
#[derive(Clone, Copy, Serialize)]
pub struct Place<'a> {
    pub file: &'a str,
    pub line: usize,
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// What stands at one position of the input. Trouble with a whole file is no puzzle, and gets no answer.
pub enum Item<'a> {
    Puzzle(Place<'a>, &'a Entry),
    Malformed(Place<'a>, &'a ParseError),
    BadFile { file: &'a str, cause: &'a str },
}

/// Consecutive puzzles of one file.
pub struct Chunk {
    pub(super) file: Arc<str>,
    pub(super) puzzles: Vec<Result<Entry, ParseError>>,
    /// Why the file is read no further.
    pub(super) trouble: Option<String>,
    pub(super) input_bytes: u64,
}

impl Chunk {
    pub fn item(&self, index: usize) -> Item<'_> {
        let file = &*self.file;
        match self.puzzles.get(index) {
            Some(Ok(entry)) => Item::Puzzle(Place { file, line: entry.line() }, entry),
            Some(Err(error)) => Item::Malformed(Place { file, line: error.line() }, error),
            None => Item::BadFile { file, cause: self.trouble.as_deref().unwrap_or_default() },
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Item<'_>> {
        (0..batch::Chunk::items(self)).map(|index| self.item(index))
    }
}

impl batch::Chunk for Chunk {
    fn items(&self) -> usize {
        self.puzzles.len() + usize::from(self.trouble.is_some())
    }

    fn input_bytes(&self) -> u64 {
        self.input_bytes
    }
}
