//! Where puzzles come from, and the options that say how to read them.

mod chunk;
mod single;
mod source;
mod stream;

use std::path::PathBuf;

use backtrail::sudoku::{Layout, Reader, Shape, Symbols};
use clap::{Args, ValueEnum};

pub use self::chunk::{Chunk, Item, Place};
pub use self::single::read_attempt;
pub use self::source::Source;
use crate::batch::Progress;

/// The puzzles that a command is given.
#[derive(Args)]
pub struct Input {
    /// Files of puzzles in any usual form, or the puzzles themselves; - is standard input
    #[arg(value_name = "FILE|PUZZLE", default_value = "-")]
    pub sources: Vec<PathBuf>,

    #[command(flatten)]
    pub options: ReadOptions,
}

/// What the content of a file may leave in doubt.
#[derive(Args, Clone)]
#[command(next_help_heading = "Input (told from the content, if left out)")]
pub struct ReadOptions {
    /// How the puzzles are laid out
    #[arg(long, value_name = "FORMAT")]
    format: Option<InputFormat>,

    /// The rows and columns of a box, as in 2x3
    #[arg(long = "box", value_name = "RxC")]
    pub shape: Option<Shape>,

    /// What stands for the digits, in order, as in 0-9A-F, A-P or WORDPLAYS
    #[arg(long)]
    pub symbols: Option<Symbols>,
}

#[derive(Clone, Copy, ValueEnum)]
enum InputFormat {
    /// A puzzle a line
    Line,
    /// A row a line
    Grid,
    /// A puzzle file with variants
    Toml,
}

impl ReadOptions {
    /// The puzzles of one source.
    pub fn chunks(&self, source: Source) -> impl Iterator<Item = Chunk> + Send + use<> {
        let layout = match self.format {
            Some(InputFormat::Line) => Some(Layout::Line),
            Some(InputFormat::Grid) => Some(Layout::Grid),
            Some(InputFormat::Toml) => Some(Layout::Toml),
            None => source.name().ends_with(".toml").then_some(Layout::Toml),
        };
        let reader = Reader::new().layout(layout).shape(self.shape).symbols(self.symbols.clone());
        stream::chunks(source, reader)
    }
}

impl Input {
    fn sources(&self) -> impl Iterator<Item = Source> + Send + use<> {
        (1..).zip(self.sources.clone()).map(|(number, argument)| Source::new(argument, number))
    }

    /// The puzzles of all the sources, in order.
    pub fn chunks(&self) -> impl Iterator<Item = Chunk> + Send + use<> {
        let options = self.options.clone();
        self.sources().flat_map(move |source| options.chunks(source))
    }

    /// A progress bar for reading it all, unless somebody is typing.
    pub fn progress(&self) -> Progress {
        if self.sources().any(|source| source.is_typed()) {
            return Progress::hidden();
        }
        Progress::new(self.sources().map(|source| source.size()).sum())
    }
}
