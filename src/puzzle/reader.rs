//! Finds the puzzles in a text, a line at a time.

use std::collections::VecDeque;

use super::{Kind, Puzzle, PuzzleError, text};
use crate::Filling;

/// A `pzprv3` file or a text form may have this many bytes, not counting what an editor keeps after the board.
const LONGEST_BLOCK: usize = 1 << 20;

/// A puzzle that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its clues.
    pub puzzle: Puzzle,
    /// What a `pzprv3` file had filled in.
    pub filling: Filling,
    /// The line that it begins on, from 1.
    pub line: usize,
}

/// Reads links, `pzprv3` files and, if it is given a kind, that kind's [text form](super::text). Other words among
/// links, such as titles, are passed over.
#[derive(Debug)]
pub struct Reader {
    kinds: &'static [&'static Kind],
    kind: Option<&'static Kind>,
    line: usize,
    block: Option<Block>,
    ready: VecDeque<Result<Entry, PuzzleError>>,
    /// The first line that it has passed over, until it finds a puzzle.
    stray: Option<usize>,
    has_found: bool,
}

/// The lines of a puzzle that has several.
#[derive(Debug)]
struct Block {
    first_line: usize,
    text: String,
    is_file: bool,
}

impl Reader {
    /// A reader for puzzles of `kinds`. With a `kind`, it refuses any other.
    pub fn new(kinds: &'static [&'static Kind], kind: Option<&'static Kind>) -> Self {
        Self {
            kinds,
            kind,
            line: 0,
            block: None,
            ready: VecDeque::new(),
            stray: None,
            has_found: false,
        }
    }

    /// All the puzzles of a whole text.
    pub fn read(mut self, text: &str) -> impl Iterator<Item = Result<Entry, PuzzleError>> + use<> {
        text.trim_start_matches('\u{feff}').lines().for_each(|line| self.push_line(line));
        self.finish();
        self.ready.into_iter()
    }

    /// Takes the next line.
    pub fn push_line(&mut self, line: &str) {
        self.line += 1;
        let line = line.trim();
        let begins_file = line.starts_with("pzprv3") && !line.contains('/');
        let is_a_variant = self
            .block
            .as_ref()
            .is_some_and(|own| own.text.lines().count() == 1 && own.text.starts_with("v:"));
        if begins_file && !is_a_variant || line.starts_with("v:") {
            self.end_block();
            self.block = Some(Block { first_line: self.line, text: String::new(), is_file: true });
        } else if self
            .block
            .as_ref()
            .is_some_and(|own| own.is_file && is_a_link(line) && line.contains("://"))
        {
            self.end_block();
        }
        if self.block.is_none() && !self.take_one_liners(line) {
            self.block = Some(Block { first_line: self.line, text: String::new(), is_file: false });
        }
        if let Some(Block { text, .. }) =
            self.block.as_mut().filter(|own| own.text.len() <= LONGEST_BLOCK)
        {
            text.extend([line, "\n"]);
        }
    }

    /// Tells whether `line` needs no others.
    fn take_one_liners(&mut self, line: &str) -> bool {
        let words = line.split(|own: char| own.is_whitespace() || "\"'<>()[],;|".contains(own));
        let links = Vec::from_iter(words.filter(|word| is_a_link(word)));
        match self.kind {
            _ if line.is_empty() || line.starts_with("# ") && self.kind.is_none() => {}
            Some(kind) if text::is_game_id(line) => {
                self.add(self.line, text::read(kind, self.kinds, line).map(blank))
            }
            _ if !links.is_empty() => {
                for link in links {
                    self.add(self.line, Puzzle::from_link(link, self.kinds).map(blank));
                }
            }
            Some(_) if !self.has_found => return false,
            _ => _ = self.stray.get_or_insert(self.line),
        }
        true
    }

    fn end_block(&mut self) {
        let Some(Block { first_line, text, is_file }) = self.block.take() else { return };
        let read = match self.kind.filter(|_| !is_file) {
            None => Puzzle::from_file(&text, self.kinds),
            Some(_) if text.len() > LONGEST_BLOCK => {
                Err(PuzzleError::new("it is over 1 MiB, which is too long for a puzzle"))
            }
            Some(kind) => text::read(kind, self.kinds, &text).map(blank),
        };
        self.add(first_line, read.map_err(|error| error.after(first_line - 1)));
    }

    fn add(&mut self, line: usize, read: Result<(Puzzle, Filling), PuzzleError>) {
        let entry = read.and_then(|(puzzle, filling)| match self.kind {
            Some(kind) if !puzzle.kind.title.starts_with(kind.title) => Err(PuzzleError::new(
                format!("it is a puzzle of {}, and not of {}", puzzle.kind.title, kind.title),
            )),
            _ => Ok(Entry { puzzle, filling, line }),
        });
        self.has_found = true;
        self.ready.push_back(entry.map_err(|error| error.at(line)));
    }

    /// Says that the text has ended.
    pub fn finish(&mut self) {
        self.end_block();
        if let Some(line) = self.stray.filter(|_| !self.has_found) {
            let cause =
                "this is neither a link nor a pzprv3 file; for any other form, name its kind";
            self.add(line, Err(PuzzleError::new(cause)));
        }
    }

    /// The next puzzle that is complete. An error has its [line](PuzzleError::line).
    pub fn pop(&mut self) -> Option<Result<Entry, PuzzleError>> {
        self.ready.pop_front()
    }
}

fn blank(puzzle: Puzzle) -> (Puzzle, Filling) {
    (puzzle, Filling::default())
}

/// Whether `word` is meant as a puzzle's link, or as the part of one after its `?`.
fn is_a_link(word: &str) -> bool {
    let is_number = |field: &&str| field.parse::<u64>().is_ok();
    let is_bare = word.starts_with(char::is_alphabetic)
        && !word.contains(':')
        && word.split('/').take(4).filter(is_number).count() >= 2;
    is_bare || ["/p?", "/p.html?"].iter().any(|start| word.contains(start))
}
