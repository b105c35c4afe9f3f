//! The texts of puzzles, cut apart but not yet parsed.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use backtrail::Sudoku;
use serde::Serialize;

use crate::batch;

/// How a puzzle is laid out, which its answer follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Line,
    Grid,
}

/// A line of a file.
#[derive(Clone, Copy, Serialize)]
pub struct Place<'a> {
    pub file: &'a str,
    pub line: u64,
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// What stands at one position of the input.
pub enum Item<'a> {
    Puzzle {
        place: Place<'a>,
        shape: Shape,
        sudoku: Sudoku,
    },
    Malformed {
        place: Place<'a>,
        shape: Shape,
        cause: String,
    },
    /// Trouble with a file as a whole. It is no puzzle, so it gets no answer.
    BadFile {
        file: &'a str,
        cause: &'a str,
    },
}

/// Consecutive puzzles of one file, in shared buffers.
pub struct Chunk {
    file: Arc<str>,
    text: Vec<u8>,
    /// For each line of `text`, its number in the file.
    line_numbers: Vec<u64>,
    entries: Vec<Entry>,
    pub(super) input_bytes: u64,
}

enum Entry {
    Text { shape: Shape, text: Range<usize>, lines: Range<usize> },
    Malformed { shape: Shape, line: u64, cause: String },
    BadFile(String),
}

impl Chunk {
    pub(super) fn new(file: Arc<str>) -> Self {
        Self {
            file,
            text: Vec::new(),
            line_numbers: Vec::new(),
            entries: Vec::new(),
            input_bytes: 0,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Adds a puzzle made of these numbered lines.
    pub(super) fn push_text<'a>(
        &mut self,
        shape: Shape,
        lines: impl IntoIterator<Item = (u64, &'a [u8])>,
    ) {
        let (text_start, lines_start) = (self.text.len(), self.line_numbers.len());
        for (number, line) in lines {
            self.text.extend_from_slice(line);
            self.text.push(b'\n');
            self.line_numbers.push(number);
        }
        self.entries.push(Entry::Text {
            shape,
            text: text_start..self.text.len(),
            lines: lines_start..self.line_numbers.len(),
        });
    }

    pub(super) fn push_malformed(&mut self, shape: Shape, line: u64, cause: String) {
        self.entries.push(Entry::Malformed { shape, line, cause });
    }

    pub(super) fn push_bad_file(&mut self, cause: impl ToString) {
        self.entries.push(Entry::BadFile(cause.to_string()));
    }

    pub fn parse(&self, index: usize) -> Item<'_> {
        let file = &*self.file;
        match self.entries[index] {
            Entry::Text { shape, ref text, ref lines } => {
                let line_numbers = &self.line_numbers[lines.clone()];
                let place =
                    |line: usize| Place { file, line: line_numbers[line.min(lines.len() - 1)] };
                match parse_bytes(&self.text[text.clone()]) {
                    Ok(sudoku) => Item::Puzzle { place: place(0), shape, sudoku },
                    Err((line, cause)) => Item::Malformed { place: place(line), shape, cause },
                }
            }
            Entry::Malformed { shape, line, ref cause } => {
                Item::Malformed { place: Place { file, line }, shape, cause: cause.clone() }
            }
            Entry::BadFile(ref cause) => Item::BadFile { file, cause },
        }
    }
}

impl batch::Chunk for Chunk {
    fn items(&self) -> usize {
        self.entries.len()
    }

    fn input_bytes(&self) -> u64 {
        self.input_bytes
    }
}

/// Fails with the line, counted from 0, and the cause.
fn parse_bytes(bytes: &[u8]) -> Result<Sudoku, (usize, String)> {
    match str::from_utf8(bytes) {
        Ok(text) => text.parse::<Sudoku>().map_err(|error| (error.line() - 1, error.to_string())),
        Err(error) => {
            let (valid, rest) = bytes.split_at(error.valid_up_to());
            let line = memchr::memchr_iter(b'\n', valid).count();
            Err((line, format!("byte {:#04x} is not UTF-8 text", rest[0])))
        }
    }
}
