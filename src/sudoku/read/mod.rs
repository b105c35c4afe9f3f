//! Reads puzzles as people save, type and paste them. A TOML puzzle file is read whole, by `file`.
//!
//! 1. `record` gathers the lines of an object, a tag or a list.
//! 2. `notation` has the tables of signatures. A match picks a parser, which gives puzzles or errors.
//! 3. `text` reads all else: puzzles on a line, rows for `grid`, and titles. Any other line is an error.
//! 4. `results` joins a puzzle to what follows it, and refuses it if it lacks a rule that it `names`.

mod cells;
mod entry;
mod file;
mod fpuzzles;
mod grid;
mod names;
mod notation;
mod plain;
mod record;
mod results;
mod symbols;
mod text;
mod token;
mod typography;

pub use entry::{Entry, Layout, ParseError};
pub use symbols::Symbols;

use std::str::FromStr;

use self::file::Draft;
use self::text::Text;
use super::{Shape, Sudoku};

/// What the user has settled.
#[derive(Clone, Default)]
struct Options {
    layout: Option<Layout>,
    shape: Option<Shape>,
    symbols: Option<Symbols>,
}

/// Finds the puzzles in a text of any of the usual forms, in bounded memory. What is damaged is refused
/// with its line and the cause, and reading goes on after it.
///
/// ```
/// use backtrail::sudoku::Reader;
///
/// let text = "Two small ones\n[[1,0,0,0], [0,0,2,0], [0,3,0,0], [0,0,0,4]]\n2x2:a2d3b1d4a\n";
/// let entries: Vec<_> = Reader::new().read(text).collect::<Result<_, _>>()?;
/// assert_eq!(entries.len(), 2);
/// assert_eq!((entries[1].line(), entries[1].sudoku().shape().size()), (3, 4));
/// # Ok::<(), backtrail::sudoku::ParseError>(())
/// ```
///
/// For a stream, [push](Self::push_line) each line, [`pop`](Self::pop) what is ready, and
/// [`finish`](Self::finish) at the end.
#[derive(Default)]
pub struct Reader {
    text: Text,
    /// The lines so far of what may be a puzzle file.
    draft: Option<Draft>,
    has_begun: bool,
    lines: usize,
}

impl Reader {
    /// A line of more bytes than this is refused.
    pub const MAX_LINE_BYTES: usize = 1 << 20;

    /// A reader that tells all from the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes only puzzles of this layout.
    pub fn layout(mut self, layout: impl Into<Option<Layout>>) -> Self {
        self.text.options.layout = layout.into();
        self
    }

    /// Takes only grids of this size, and gives them these boxes.
    pub fn shape(mut self, shape: impl Into<Option<Shape>>) -> Self {
        self.text.options.shape = shape.into();
        self
    }

    /// Takes these for the digits.
    pub fn symbols(mut self, symbols: impl Into<Option<Symbols>>) -> Self {
        self.text.options.symbols = symbols.into();
        self
    }

    /// All that a whole text holds.
    pub fn read(mut self, text: &str) -> impl Iterator<Item = Result<Entry, ParseError>> {
        let mut lines = text.lines().flat_map(|line| line.split('\r')).map(Some).chain([None]);
        std::iter::from_fn(move || {
            while self.text.results.ready.is_empty() {
                match lines.next()? {
                    Some(line) => self.push_line(line),
                    None => self.finish(),
                }
            }
            self.pop()
        })
    }

    /// Takes the next line, without its line end.
    #[inline]
    pub fn push_line(&mut self, line: &str) {
        self.lines += 1;
        if line.len() > Self::MAX_LINE_BYTES {
            self.give_up_draft();
            let cause = format!("the line is longer than {} bytes", Self::MAX_LINE_BYTES);
            return self.text.push_puzzles(vec![Err(Layout::Line.error(self.lines, cause))], "");
        }
        // The first line with any content tells whether the text may be a puzzle file.
        if !self.has_begun {
            let line = line.trim_start_matches('\u{feff}').trim();
            self.has_begun = !line.is_empty() && !line.starts_with('#') && !file::is_fence(line);
            let layout = self.text.options.layout;
            self.draft = Draft::begin(self.lines, line, layout).filter(|_| self.has_begun);
        }
        let Some(draft) = &mut self.draft else { return self.text.push_line(self.lines, line) };
        draft.push(line);
        if draft.is_too_long() && !draft.is_puzzle_file() {
            self.give_up_draft();
        }
    }

    /// The next puzzle or refusal that is ready.
    #[inline]
    pub fn pop(&mut self) -> Option<Result<Entry, ParseError>> {
        self.text.results.ready.pop_front()
    }

    /// Says that no more lines are coming for now, as when somebody types. A whole grid is then ready.
    #[doc(hidden)]
    pub fn pause(&mut self) {
        if self.draft.as_ref().is_some_and(|draft| !draft.may_become_puzzle_file()) {
            self.give_up_draft();
        }
        self.text.pause();
    }

    /// Says that the text has ended. Words without any puzzle are refused.
    pub fn finish(&mut self) {
        if let Some(draft) = self.draft.take_if(|draft| draft.is_puzzle_file()) {
            self.text.push_puzzles(vec![draft.read(&self.text.options)], "");
        }
        self.give_up_draft();
        self.text.finish();
    }

    fn give_up_draft(&mut self) {
        let Some(draft) = self.draft.take() else { return };
        draft.lines().for_each(|(number, line)| self.text.push_line(number, line));
    }
}

/// Reads the one puzzle of a text, in any form that a [`Reader`] takes. A link must pass
/// [`Entry::vouch`].
impl FromStr for Sudoku {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let plain = plain::plain(text.trim_ascii()).map(Entry::from);
        let entry = plain.map_or_else(|| only_puzzle(Reader::new(), text), Ok)?;
        if entry.unread().is_some_and(|parts| !parts.is_empty()) {
            let vouched = entry.vouch(&mut entry.sudoku.search());
            vouched.map_err(|doubt| entry.layout.error(entry.line, doubt))?;
        }
        Ok(entry.sudoku)
    }
}

fn only_puzzle(reader: Reader, text: &str) -> Result<Entry, ParseError> {
    let mut outcomes = reader.read(text);
    let first = outcomes.next().ok_or_else(|| Layout::Line.error(1, "there is no puzzle"))??;
    match outcomes.next().transpose()? {
        Some(second) => Err(second.layout.error(second.line, "a second puzzle follows the first")),
        None => Ok(first),
    }
}

/// Reads the height and the width of a box: `2x3`.
impl FromStr for Shape {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let side = |text: &str| text.trim().parse().ok();
        let sides = text.split_once(['x', 'X', '×']).and_then(|(a, b)| side(a).zip(side(b)));
        let error = Layout::Line.error(1, "expected a box's rows and columns, as in 2x3");
        let (height, width) = sides.ok_or(error)?;
        Self::with_boxes(height, width).map_err(|fault| Layout::Line.error(1, fault))
    }
}
