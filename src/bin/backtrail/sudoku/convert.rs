//! `backtrail sudoku convert`

use backtrail::Sudoku;
use backtrail::sudoku::Website;
use clap::{Args, ValueEnum};

use super::format::Format;
use super::input::{Chunk, Input, Item};
use super::reply::Reply;
use crate::batch::{self, Output, Progress};
use crate::exit::Exit;
use crate::message;

#[derive(Args)]
pub struct Options {
    /// What to write
    #[arg(long, value_name = "FORM", default_value = "toml")]
    to: Form,

    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Form {
    /// A puzzle file, which holds one puzzle
    Toml,
    /// For each puzzle, a link to the f-puzzles editor
    FPuzzles,
    /// For each puzzle, a link to play it on SudokuPad
    Sudokupad,
}

impl Options {
    pub fn run(self) -> Exit {
        let worker = move |_| self.to;
        if self.to != Form::Toml {
            return batch::run(self.input.chunks(), 1, Progress::hidden(), worker);
        }
        match self.input.single("a puzzle file holds one puzzle") {
            Ok(chunks) => batch::run(chunks.into_iter(), 1, Progress::hidden(), worker),
            Err(refusal) => {
                refusal.iter().for_each(message::print);
                Exit::Error
            }
        }
    }
}

impl batch::Worker<Chunk> for Form {
    fn work(&mut self, chunk: &Chunk, item: usize, output: &mut Output) {
        let (place, entry) = match chunk.item(item) {
            Item::Puzzle(place, entry) => (place, Ok(entry)),
            Item::Malformed(place, error) => (place, Err(error.to_string())),
            Item::BadFile { file, cause } => {
                return output.note(Exit::Error, format_args!("{file}: {cause}"));
            }
        };
        let mut reply = Reply {
            place,
            entry: entry.clone().ok(),
            format: Format::Line,
            is_list: false,
            nodes: 0,
            output,
        };
        reply.warn();
        let text = entry.and_then(|entry| {
            let text = match self {
                Self::Toml => entry.to_file(),
                Self::FPuzzles => entry.to_link(Website::FPuzzles),
                Self::Sudokupad => entry.to_link(Website::SudokuPad),
            };
            let text = text.map_err(|fault| fault.to_string())?;
            // A puzzle file is stricter than a link: its lines may not jump, for one.
            match text.parse::<Sudoku>() {
                Ok(_) => Ok(text),
                Err(fault) => Err(format!("it cannot be written in this form: {fault}")),
            }
        });
        match text {
            Ok(text) => reply.line(text.trim_end()),
            Err(cause) if *self == Self::Toml => reply.note(Exit::Error, cause),
            Err(cause) => reply.malformed(cause),
        }
    }
}
