//! What the input holds, each thing with its place.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::Reads;
use crate::cli::batch;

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
pub enum Item<'a, R: Reads> {
    Puzzle(Place<'a>, &'a R::Puzzle),
    Malformed(Place<'a>, &'a R::Fault),
    BadFile { file: &'a str, cause: &'a str },
}

/// Consecutive puzzles of one file.
pub struct Chunk<R: Reads> {
    pub(super) file: Arc<str>,
    pub(super) puzzles: Vec<Result<R::Puzzle, R::Fault>>,
    /// Why the file is read no further.
    pub(super) trouble: Option<String>,
    pub(super) input_bytes: u64,
}

impl<R: Reads> Chunk<R> {
    pub fn item(&self, index: usize) -> Item<'_, R> {
        let file = &*self.file;
        match self.puzzles.get(index) {
            Some(read @ Ok(entry)) => Item::Puzzle(Place { file, line: R::line(read) }, entry),
            Some(read @ Err(error)) => Item::Malformed(Place { file, line: R::line(read) }, error),
            None => Item::BadFile { file, cause: self.trouble.as_deref().unwrap_or_default() },
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Item<'_, R>> {
        (0..batch::Chunk::items(self)).map(|index| self.item(index))
    }
}

impl<R: Reads> batch::Chunk for Chunk<R> {
    fn items(&self) -> usize {
        self.puzzles.len() + usize::from(self.trouble.is_some())
    }

    fn input_bytes(&self) -> u64 {
        self.input_bytes
    }
}
