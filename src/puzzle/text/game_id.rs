//! The game IDs of Simon Tatham's Portable Puzzle Collection, `PARAMS:DESCRIPTION`.

use std::ops::RangeInclusive;

use super::non::{self, runs};
use super::{Checked, ensure, expect_count, number};
use crate::Direction;
use crate::puzzle::{Clue, Kind, LARGEST_SIDE, Puzzle, PuzzleError, name};

/// The parameters of a game ID, less any difficulty, and its description.
///
/// # Errors
/// If it is no game ID.
pub fn game_id(id: &str) -> Checked<(&str, &str)> {
    let refusal = || PuzzleError::new("expected a game ID (not a random seed), such as 2x1:12");
    let (params, description) = id.trim().split_once(':').ok_or_else(refusal)?;
    let is_level = |(_, level): &(&str, &str)| level.chars().all(|own| own.is_ascii_lowercase());
    Ok((params.split_once('d').filter(is_level).map_or(params, |(rest, _)| rest), description))
}

/// The digits at the start of `text`, and the rest.
pub fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.find(|own: char| !own.is_ascii_digit()).unwrap_or(text.len()))
}

/// An empty board of the size `WxH`, or `N` for a square.
fn board(kind: &'static Kind, size: &str) -> Checked<Puzzle> {
    let (width, height) = size.split_once('x').unwrap_or((size, size));
    let largest = if kind.names[0] == "nonogram" { non::LARGEST } else { LARGEST_SIDE };
    let size =
        (number("the height", height, 1..=largest)?, number("the width", width, 1..=largest)?);
    Puzzle::at_most(largest, kind, size)
}

/// A digit is a clue, `a` to `z` skip 1 to 26 cells, and `_` is nothing.
fn add_sparse(puzzle: &mut Puzzle, text: &str, range: RangeInclusive<i64>) -> Checked {
    let mut cells = 0;
    for mark in text.chars().filter(|&mark| mark != '_') {
        if mark.is_ascii_lowercase() {
            cells += mark as usize - 'a' as usize;
        } else {
            let cell = (cells / puzzle.width, cells % puzzle.width);
            let clue =
                number(format!("the clue at {}", name(cell)), &mark.to_string(), range.clone())?;
            puzzle.clues.insert(cell, Clue::of(clue));
        }
        cells += 1;
    }
    expect_count("cells", cells, puzzle.height * puzzle.width)
}

pub(super) fn loopy(kind: &'static Kind, id: &str) -> Checked<Puzzle> {
    let (params, description) = game_id(id)?;
    let (size, tiling) = params.split_once('t').unwrap_or((params, "0"));
    ensure(tiling == "0", || "only the tiling of squares, t0, is supported".to_owned())?;
    let mut puzzle = board(kind, size)?;
    add_sparse(&mut puzzle, description, 0..=4).map(|()| puzzle)
}

pub(super) fn singles(kind: &'static Kind, id: &str) -> Checked<Puzzle> {
    let (size, description) = game_id(id)?;
    let mut puzzle = board(kind, size)?;
    expect_count("cells", description.chars().count(), puzzle.height * puzzle.width)?;
    for (cell, mark) in puzzle.cells().zip(description.chars()) {
        let refusal = || {
            PuzzleError::new(format!(
                "{} must be a digit or a small letter, not {mark:?}",
                name(cell)
            ))
        };
        let number =
            mark.to_digit(36).filter(|_| !mark.is_ascii_uppercase()).ok_or_else(refusal)?;
        puzzle.clues.insert(cell, Clue::of(i64::from(number)));
    }
    Ok(puzzle)
}

pub(super) fn towers(kind: &'static Kind, id: &str) -> Checked<Puzzle> {
    let (size, description) = game_id(id)?;
    let size = number("the size", size, 1..=9)?;
    let (mut puzzle, heights) = (Puzzle::new(kind, size, size)?, 1..=size as i64);
    let (clues, givens) = description.split_once(',').unzip();
    givens.into_iter().try_for_each(|givens| add_sparse(&mut puzzle, givens, heights.clone()))?;
    let clues = clues.unwrap_or(description).split('/');
    expect_count("clues", clues.clone().count(), 4 * size)?;
    for (at, clue) in clues.enumerate().filter(|(_, clue)| !clue.is_empty()) {
        let seen = number(format!("clue {}", at + 1), clue, heights.clone())?;
        puzzle.outside.insert((Direction::ALL[at / size], at % size), Clue::of(seen));
    }
    Ok(puzzle)
}

pub(super) fn pattern(kind: &'static Kind, id: &str) -> Checked<Puzzle> {
    let (size, description) = game_id(id)?;
    let mut puzzle = board(kind, size)?;
    let (height, width) = puzzle.size();
    ensure(!description.contains(','), || {
        "cells given after a comma are not supported".to_owned()
    })?;
    expect_count("clues", description.split('/').count(), width + height)?;
    for (at, field) in description.split('/').enumerate() {
        let (side, what, index, length) = match at.checked_sub(width) {
            None => (Direction::Up, "column", at, height),
            Some(row) => (Direction::Left, "row", row, width),
        };
        let clue = runs(field, &['.'], length)
            .map_err(|error| error.of(format!("{what} {}", index + 1)))?;
        puzzle.outside.extend(clue.map(|clue| ((side, index), clue)));
    }
    Ok(puzzle)
}
