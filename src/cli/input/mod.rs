//! Where puzzles come from, whatever reads them.

mod chunk;
mod single;
mod source;
mod stream;

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

pub use self::chunk::{Chunk, Item, Place};
pub use self::single::single;
pub use self::source::Source;
pub use self::stream::chunks;
use super::batch::Progress;

/// Makes puzzles of the lines of one source.
pub trait Reads: Send + 'static {
    type Puzzle: Send + Sync;
    type Fault: Display + Send + Sync;

    /// Whether an argument that names no file is meant as a puzzle.
    fn is_puzzle(argument: &str) -> bool;

    fn push_line(&mut self, line: &str);

    fn pop(&mut self) -> Option<Result<Self::Puzzle, Self::Fault>>;

    /// The source is waiting for an answer.
    fn pause(&mut self) {}

    fn finish(&mut self);

    /// Where a puzzle begins, or a fault is.
    fn line(read: &Result<Self::Puzzle, Self::Fault>) -> usize;
}

/// The puzzles that a command is given.
pub struct Input<R> {
    pub arguments: Vec<PathBuf>,
    new_reader: Arc<dyn Fn(&Source) -> R + Send + Sync>,
}

impl<R: Reads> Input<R> {
    pub fn new(
        arguments: Vec<PathBuf>,
        new_reader: impl Fn(&Source) -> R + Send + Sync + 'static,
    ) -> Self {
        Self { arguments, new_reader: Arc::new(new_reader) }
    }

    fn sources(&self) -> impl Iterator<Item = Source> + Send + use<R> {
        (1..)
            .zip(self.arguments.clone())
            .map(|(number, argument)| Source::new::<R>(argument, number))
    }

    /// The puzzles of all the sources, in order.
    pub fn chunks(&self) -> impl Iterator<Item = Chunk<R>> + Send + use<R> {
        let new_reader = Arc::clone(&self.new_reader);
        self.sources().flat_map(move |source| chunks(new_reader(&source), source))
    }

    /// It is one line of text, which is not worth more than one thread.
    pub fn is_one_line(&self) -> bool {
        let is_a_line =
            |source| matches!(source, Source::Argument(text, _) if !text.contains('\n'));
        self.arguments.len() == 1 && self.sources().all(is_a_line)
    }

    /// A progress bar for reading it all, unless somebody is typing.
    pub fn progress(&self) -> Progress {
        if self.sources().any(|source| source.is_typed()) {
            return Progress::hidden();
        }
        Progress::new(self.sources().map(|source| source.size()).sum())
    }

    /// All its chunks, or else the messages that refuse a second puzzle, which `rule` forbids.
    pub fn single(&self, rule: &str) -> Result<Vec<Chunk<R>>, Vec<String>> {
        single(self.chunks(), self.sources().all(|source| source.is_typed()), rule)
    }
}
