//! The puzzles that a command is given.

use std::path::PathBuf;

use clap::Args;

use super::Kinds;
use crate::cli::exit::Exit;
use crate::cli::input::{self, Input, Reads};
use crate::cli::message;
use crate::puzzle::{Entry, Kind, PuzzleError, Reader};

pub type Chunk = input::Chunk<Reader>;

#[derive(Args)]
pub struct Puzzles {
    /// Links of puzz.link or pzv.jp, files of them, or pzprv3 files; - is standard input
    #[arg(value_name = "LINK|FILE", default_value = "-")]
    pub sources: Vec<PathBuf>,

    /// Their kind, for a form that does not say: a grid of words, a game ID or a .non file
    #[arg(long, value_name = "NAME")]
    pub kind: Option<String>,
}

impl Puzzles {
    /// Has `run` work on them, unless their kind is unknown.
    pub fn with(self, kinds: Kinds, run: impl FnOnce(Input<Reader>) -> Exit) -> Exit {
        match self.kind.map(|name| Kind::find(&name, kinds)).transpose() {
            Ok(kind) => run(Input::new(self.sources, move |_| Reader::new(kinds, kind))),
            Err(error) => {
                message::print(format_args!("{error}; the command `kinds` lists them"));
                Exit::Error
            }
        }
    }
}

impl Reads for Reader {
    type Puzzle = Entry;
    type Fault = PuzzleError;

    fn is_puzzle(text: &str) -> bool {
        let fields = text.split('/').take(4).filter(|field| field.parse::<u64>().is_ok());
        let is_name = text
            .rsplit_once('.')
            .is_some_and(|(_, end)| ["txt", "non", "tsv", "pzprv3"].contains(&end));
        text.contains(['?', '\n']) || !is_name && (text.contains(':') || fields.count() >= 2)
    }

    fn push_line(&mut self, line: &str) {
        self.push_line(line);
    }

    fn pop(&mut self) -> Option<Result<Entry, PuzzleError>> {
        self.pop()
    }

    fn finish(&mut self) {
        self.finish();
    }

    fn line(read: &Result<Entry, PuzzleError>) -> usize {
        read.as_ref().map_or_else(|error| error.line().unwrap_or(1), |entry| entry.line)
    }
}
