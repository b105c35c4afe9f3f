//! Decides which lines make one puzzle.
//!
//! A long line is a puzzle, and nine short ones are a grid. The rest is about damaged input: a
//! grid that lacks a row must not borrow one from the next. Gaps (empty lines and comments) tell
//! the two apart: a grid may have gaps inside, but one that has them in odd places must also end
//! at one.

use std::ops::Range;

use super::chunk::{Chunk, Shape};
use super::lines::{Line, MAX_LINE_BYTES};

const SIZE: usize = 9;
/// A line with more characters than this, not counting spaces, is not even a damaged row.
const MAX_ROW_WIDTH: usize = 20;

#[derive(Default)]
pub struct Cutter {
    /// The rows of the grid that is being collected.
    rows: Vec<Row>,
    text: Vec<u8>,
    /// How many lines of gap have come since the last row.
    gap: u64,
    /// The first line of the grids that lead up to here with no gap between them.
    unparted_since: Option<u64>,
}

struct Row {
    number: u64,
    text: Range<usize>,
    width: usize,
    gap_before: u64,
}

impl Cutter {
    /// Takes the next line, and adds to `chunk` the puzzles that it completes.
    pub fn feed(&mut self, line: Line, chunk: &mut Chunk) {
        let text = line.text.trim_ascii_start();
        if text.starts_with(b"#") || (text.is_empty() && !line.is_cut) {
            self.gap += 1;
            if self.rows.is_empty() || self.rows.len() == SIZE || self.is_wider_than_inner_gaps() {
                self.finish(chunk);
            }
            return;
        }
        let width = width(text);
        let follows_row = !self.rows.is_empty() && self.gap == 0;
        if line.is_cut {
            self.finish(chunk);
            let cause = format!("the line is longer than {MAX_LINE_BYTES} bytes");
            chunk.push_malformed(Shape::Line, line.number, cause);
        } else if width <= MAX_ROW_WIDTH && (follows_row || looks_like_row(text, width)) {
            self.push_row(line, width, chunk);
        } else {
            self.finish(chunk);
            chunk.push_text(Shape::Line, [(line.number, line.text)]);
        }
    }

    /// Ends the grid that is being collected, whole or not.
    pub fn finish(&mut self, chunk: &mut Chunk) {
        if !self.rows.is_empty() {
            self.cut(self.rows.len(), chunk);
        }
        self.unparted_since = None;
    }

    fn push_row(&mut self, line: Line, width: usize, chunk: &mut Chunk) {
        if self.rows.len() == SIZE {
            // A tenth row: the last gap was not inside a grid, but after one that lacks rows.
            let last_gap = self.rows.iter().rposition(|row| row.gap_before > 0);
            self.cut(last_gap.unwrap_or(SIZE), chunk);
            self.unparted_since = None;
        }
        let start = self.text.len();
        self.text.extend_from_slice(line.text);
        self.rows.push(Row {
            number: line.number,
            text: start..self.text.len(),
            width,
            gap_before: std::mem::take(&mut self.gap),
        });
        if self.rows.len() == SIZE && self.has_regular_gaps() {
            self.unparted_since.get_or_insert(self.rows[0].number);
            self.cut(SIZE, chunk);
        }
    }

    /// Whether the grid has no gaps, or one between all bands, or one between all rows.
    fn has_regular_gaps(&self) -> bool {
        [SIZE, 3, 1].into_iter().any(|period| {
            (1..SIZE).all(|index| (self.rows[index].gap_before > 0) == (index % period == 0))
        })
    }

    fn is_wider_than_inner_gaps(&self) -> bool {
        let inner_gaps = self.rows[1..].iter().map(|row| row.gap_before);
        inner_gaps.max().is_some_and(|widest| widest > 0 && self.gap > widest)
    }

    /// Moves the first `count` rows to `chunk`.
    fn cut(&mut self, count: usize, chunk: &mut Chunk) {
        let rows = &self.rows[..count];
        let numbered = |row: &Row| (row.number, &self.text[row.text.clone()]);
        if count < SIZE && rows.iter().all(|row| row.width != SIZE) {
            // Nothing here is a row, so these are damaged puzzles of a line each.
            for row in rows {
                chunk.push_text(Shape::Line, [numbered(row)]);
            }
        } else if count < SIZE
            && let Some(since) = self.unparted_since
        {
            let cause = format!(
                "only {count} of {SIZE} rows are left; no empty line parts the grids since line \
                 {since}, so if one of them has a row too few or too many, the answers from there \
                 on are not to be trusted"
            );
            chunk.push_malformed(Shape::Grid, rows[0].number, cause);
        } else {
            chunk.push_text(Shape::Grid, rows.iter().map(numbered));
        }
        let cut_bytes = rows[count - 1].text.end;
        self.text.drain(..cut_bytes);
        self.rows.drain(..count);
        for row in &mut self.rows {
            row.text = row.text.start - cut_bytes..row.text.end - cut_bytes;
        }
    }
}

/// The number of characters other than white space, counted no further than rules out a row.
fn width(text: &[u8]) -> usize {
    let starts_character = |byte: u8| byte & 0xc0 != 0x80;
    let visible =
        text.iter().filter(|&&byte| !byte.is_ascii_whitespace() && starts_character(byte));
    visible.take(MAX_ROW_WIDTH + 1).count()
}

/// Tells a row, even a damaged one, from a title.
fn looks_like_row(text: &[u8], width: usize) -> bool {
    let cells = text.iter().filter(|&&byte| byte.is_ascii_digit() || byte == b'.').count();
    let words = || text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count();
    2 * cells >= width || (width == SIZE && matches!(words(), 1 | SIZE))
}
