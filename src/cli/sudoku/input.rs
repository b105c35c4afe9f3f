//! The options that say how to read Sudokus.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::Sudoku;
use crate::cli::input::{self, Reads, Source, chunks, single};
pub use crate::cli::input::{Item, Place};
use crate::sudoku::{Entry, Layout, ParseError, Reader, Shape, Symbols};

pub type Chunk = input::Chunk<Reader>;

// The puzzles that a command is given.
#[derive(Args)]
pub struct Input {
    /// Files of puzzles in any usual form, or the puzzles themselves; - is standard input
    #[arg(value_name = "FILE|PUZZLE", default_value = "-")]
    pub sources: Vec<PathBuf>,

    #[command(flatten)]
    pub options: ReadOptions,
}

// What the content of a file may leave in doubt.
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
    fn reader(&self, source: &Source) -> Reader {
        let layout = match self.format {
            Some(InputFormat::Line) => Some(Layout::Line),
            Some(InputFormat::Grid) => Some(Layout::Grid),
            Some(InputFormat::Toml) => Some(Layout::Toml),
            None => source.name().ends_with(".toml").then_some(Layout::Toml),
        };
        Reader::new().layout(layout).shape(self.shape).symbols(self.symbols.clone())
    }
}

impl Input {
    pub fn open(&self) -> input::Input<Reader> {
        let options = self.options.clone();
        input::Input::new(self.sources.clone(), move |source| options.reader(source))
    }
}

impl Reads for Reader {
    type Puzzle = Entry;
    type Fault = ParseError;

    fn is_puzzle(text: &str) -> bool {
        let cells =
            text.matches(|next: char| next.is_ascii_digit() || ".-*_ ,".contains(next)).count();
        let is_word =
            |end: &str| end.len() > 1 && end.bytes().all(|byte| byte.is_ascii_lowercase());
        let is_name = text.rsplit_once('.').is_some_and(|(_, extension)| is_word(extension));
        let is_read = || Reader::new().read(text).any(|outcome| outcome.is_ok());
        let is_damaged = text.len() >= 16 && (4 * cells >= 3 * text.len() || text.len() > 255);
        text.trim().contains('\n') || text.contains("://") || !is_name && (is_damaged || is_read())
    }

    #[inline]
    fn push_line(&mut self, line: &str) {
        self.push_line(line);
    }

    #[inline]
    fn pop(&mut self) -> Option<Result<Entry, ParseError>> {
        self.pop()
    }

    fn pause(&mut self) {
        self.pause();
    }

    fn finish(&mut self) {
        self.finish();
    }

    fn line(read: &Result<Entry, ParseError>) -> usize {
        read.as_ref().map_or_else(ParseError::line, Entry::line)
    }
}

/// The one grid in the command's second `argument`, which has the size and the symbols of `puzzle`.
pub fn read_attempt(argument: PathBuf, puzzle: &Entry) -> Result<Sudoku, String> {
    let (shape, symbols) = (puzzle.sudoku().shape(), puzzle.symbols().clone());
    let options = ReadOptions { format: None, shape: Some(shape), symbols: Some(symbols) };
    read_one(Source::new::<Reader>(argument, 2), &options, "attempt", &|entry| {
        let fits = entry.sudoku().shape().size() == shape.size();
        if fits { Ok(entry.attempt().clone()) } else { Err(format!("the attempt is not {shape}")) }
    })
}

pub fn read_layout(argument: PathBuf) -> Result<Sudoku, String> {
    let options = ReadOptions { format: None, shape: None, symbols: None };
    read_one(
        Source::new::<Reader>(argument, 1),
        &options,
        "layout",
        &|entry| match entry.unread() {
            Some([_, ..]) => {
                Err("not all of its rules are read; `convert --as-encoded` writes those that are"
                    .into())
            }
            _ => Ok(entry.sudoku().clone()),
        },
    )
}

fn read_one(
    source: Source,
    options: &ReadOptions,
    noun: &str,
    take: &dyn Fn(&Entry) -> Result<Sudoku, String>,
) -> Result<Sudoku, String> {
    let (is_typed, article) = (source.is_typed(), if noun.starts_with('a') { "an" } else { "a" });
    let chunks = single(
        chunks(options.reader(&source), source),
        is_typed,
        &format!("{article} {noun} is one grid"),
    );
    match chunks.map_err(|mut messages| messages.remove(0))?.iter().flat_map(Chunk::iter).last() {
        Some(Item::Puzzle(place, entry)) => {
            take(entry).map_err(|cause| format!("{place}: {cause}"))
        }
        Some(Item::Malformed(place, cause)) => Err(format!("{place}: {cause}")),
        Some(Item::BadFile { file, cause }) => Err(format!("{file}: {cause}")),
        None => Err(format!("there is no {noun}")),
    }
}
