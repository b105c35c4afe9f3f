//! `backtrail puzzle convert`

use clap::{Args, ValueEnum};

use super::Kinds;
use super::input::{Chunk, Puzzles};
use crate::Filling;
use crate::cli::batch::{self, Output};
use crate::cli::exit::Exit;
use crate::cli::input::Item;
use crate::puzzle::Puzzle;

#[derive(Args)]
pub struct Options {
    /// What to write
    #[arg(long, value_name = "FORMAT", default_value = "link")]
    to: Target,

    #[command(flatten)]
    puzzles: Puzzles,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Target {
    /// A link to play it on puzz.link
    Link,
    /// A file that puzz.link opens
    Pzprv3,
    /// A drawing for the terminal
    Pretty,
    /// A drawing as SVG
    Svg,
    /// Its model, for another solver
    Minizinc,
}

impl Options {
    pub fn run(self, kinds: Kinds) -> Exit {
        let Self { to, puzzles } = self;
        puzzles.with(kinds, |input| batch::run(input.chunks(), 1, input.progress(), move |_| to))
    }
}

impl Target {
    pub fn text(self, puzzle: &Puzzle, filling: &Filling) -> Result<String, String> {
        Ok(match self {
            Self::Link => puzzle.link().map_err(|error| error.to_string())? + "\n",
            Self::Pzprv3 => format!("\n{}", puzzle.file(filling)),
            Self::Pretty => {
                format!("\n{}\n", puzzle.model().drawing(|_| None).to_string().trim_end())
            }
            Self::Svg => puzzle.model().drawing(|_| None).svg(),
            Self::Minizinc => puzzle.model().to_minizinc().map_err(|error| error.to_string())?,
        })
    }
}

impl batch::Worker<Chunk> for Target {
    fn work(&mut self, chunk: &Chunk, item: usize, output: &mut Output) {
        let text = match chunk.item(item) {
            Item::Puzzle(place, entry) => self
                .text(&entry.puzzle, &entry.filling)
                .map_err(|cause| format!("{place}: {cause}")),
            Item::Malformed(place, cause) => Err(format!("{place}: {cause}")),
            Item::BadFile { file, cause } => Err(format!("{file}: {cause}")),
        };
        match text {
            Ok(text) => output.text().extend(text.bytes()),
            Err(message) => output.note(Exit::Error, message),
        }
    }
}
