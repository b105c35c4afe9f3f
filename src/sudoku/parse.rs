//! Reads one puzzle: a line of 81 cells, or nine rows of nine.

use std::str::FromStr;

use super::{Board, Sudoku};

/// Why a text is not a puzzle. It displays as the cause, without the [line](Self::line).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct ParseError {
    line: usize,
    cause: Cause,
}

impl ParseError {
    /// The line of the text at fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("there is no puzzle")]
    Empty,
    #[error("column {0} has {1:?}, but a cell is a digit, or 0 or . for a blank")]
    Character(usize, char),
    #[error("the line has {}, but a puzzle has 81 and a row has 9", cells(*.0))]
    LineLength(usize),
    #[error("row {} has {}, but a row has 9", .0, cells(*.1))]
    RowLength(usize, usize),
    #[error("the grid ends after {0} of its 9 rows")]
    MissingRows(usize),
    #[error("the puzzle is complete, but the text goes on")]
    Surplus,
}

fn cells(count: usize) -> String {
    format!("{count} {}", if count == 1 { "cell" } else { "cells" })
}

/// The digit of a cell, 0 for a blank, and above 9 for anything else.
#[inline]
fn digit(byte: u8) -> u8 {
    if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') }
}

impl FromStr for Sudoku {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let digits = plain_line(text).map_or_else(|| any_layout(text), Ok)?;
        Ok(Self::new(Board::classic(digits)))
    }
}

/// The commonest layout, 81 cells and nothing between, in a form that compiles to vector code.
fn plain_line(text: &str) -> Option<[u8; 81]> {
    let mut digits = <[u8; 81]>::try_from(text.trim_ascii().as_bytes()).ok()?;
    let mut largest = 0;
    for cell in &mut digits {
        *cell = digit(*cell);
        largest = largest.max(*cell);
    }
    (largest <= 9).then_some(digits)
}

fn any_layout(text: &str) -> Result<[u8; 81], ParseError> {
    let (mut digits, mut last_line) = (Vec::with_capacity(81), 1);
    for (line, content) in (1..).zip(text.lines()).filter(|(_, content)| !content.trim().is_empty())
    {
        let at_fault = |cause| ParseError { line, cause };
        let before = digits.len();
        if before == 81 {
            return Err(at_fault(Cause::Surplus));
        }
        for (column, character) in (1..).zip(content.chars()).filter(|(_, c)| !c.is_whitespace()) {
            let cell = u8::try_from(character).map(digit).ok().filter(|&digit| digit <= 9);
            digits.push(cell.ok_or_else(|| at_fault(Cause::Character(column, character)))?);
        }
        match (before, digits.len() - before) {
            (0, 81) | (_, 9) => last_line = line,
            (0, cells) => return Err(at_fault(Cause::LineLength(cells))),
            (_, cells) => return Err(at_fault(Cause::RowLength(before / 9 + 1, cells))),
        }
    }
    digits.try_into().map_err(|digits: Vec<u8>| {
        let cause =
            if digits.is_empty() { Cause::Empty } else { Cause::MissingRows(digits.len() / 9) };
        ParseError { line: last_line, cause }
    })
}
