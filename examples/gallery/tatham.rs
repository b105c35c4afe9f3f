//! The game IDs of Simon Tatham's Portable Puzzle Collection, `PARAMS:DESCRIPTION`.

use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use backtrail::Value;

use super::Cell;
use super::input::{expect_count, number};

#[derive(clap::Args)]
pub struct Game {
    /// A game ID of Simon Tatham's collection [default: a bundled puzzle]
    pub puzzle: Option<String>,
    /// Print just the answer, a character for each cell in reading order
    #[arg(long)]
    line: bool,
}

impl Game {
    /// The parameters, less any difficulty, and the description.
    pub fn id<'a>(&'a self, bundled: &'a str) -> Result<(&'a str, &'a str)> {
        let id = self.puzzle.as_deref().unwrap_or(bundled).trim();
        let (params, description) = id.split_once(':').with_context(|| {
            format!("expected a game ID (not a random seed), such as {}", bundled.trim())
        })?;
        let level = |(_, level): &(&str, &str)| level.chars().all(|c| c.is_ascii_lowercase());
        Ok((params.split_once('d').filter(level).map_or(params, |(rest, _)| rest), description))
    }

    /// Prints the `answer` on one line if that was asked for, or else the `picture`.
    pub fn show(
        &self,
        out: &mut dyn Write,
        answer: &[Vec<impl Value>],
        picture: &str,
    ) -> Result<()> {
        let digit = |value: i64| char::from_digit(value as u32, 36).expect("sizes are below 36");
        let line: String = answer.iter().flatten().map(|value| digit(value.to_int())).collect();
        Ok(writeln!(out, "{}", if self.line { &line } else { picture })?)
    }
}

/// The height and the width in `WxH`, or in `N` for a square.
pub fn dimensions(params: &str, most: usize) -> Result<(usize, usize)> {
    let (width, height) = params.split_once('x').unwrap_or((params, params));
    Ok((number("the height", height, 1..=most)?, number("the width", width, 1..=most)?))
}

/// Each character that is not a digit, with the digits after it.
pub fn tokens(mut text: &str) -> impl Iterator<Item = (char, &str)> {
    std::iter::from_fn(move || {
        let mut chars = text.chars();
        let (first, digits);
        (first, text) = (chars.next()?, chars.as_str());
        (digits, text) = split_number(text);
        Some((first, digits))
    })
}

/// The digits at the start of `text`, and the rest.
pub fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

/// The clues of a sparse grid. A digit is a clue, `a` to `z` skip 1 to 26 cells, and `_` is nothing.
pub fn sparse_grid(
    text: &str,
    (height, width): (usize, usize),
    range: RangeInclusive<i64>,
) -> Result<Vec<(Cell, i64)>> {
    let (mut clues, mut cells) = (Vec::new(), 0);
    for c in text.chars() {
        match c {
            '_' => {}
            'a'..='z' => cells += place_in_alphabet(c),
            _ => {
                let cell = (cells / width, cells % width);
                let what = format!("the clue at r{}c{}", cell.0 + 1, cell.1 + 1);
                clues.push((cell, number(what, &c.to_string(), range.clone())?));
                cells += 1;
            }
        }
    }
    expect_count("cells", cells, height * width)?;
    Ok(clues)
}

/// The regions that walls cut a square into, in the order of their first cells.
pub fn regions(text: &str, size: usize) -> Result<Vec<Vec<Cell>>> {
    let steps = || (0..size).flat_map(|line| (1..size).map(move |at| (line, at)));
    let across = steps().map(|(row, col)| (row * size + col - 1, row * size + col));
    let down = steps().map(|(col, row)| ((row - 1) * size + col, row * size + col));

    let mut first_cell: Vec<usize> = (0..size * size).collect();
    for ((a, b), is_wall) in across.chain(down).zip(walls(text, 2 * size * (size - 1))?) {
        if !is_wall {
            let (a, b) = (first_cell[a], first_cell[b]);
            let later = first_cell.iter_mut().filter(|first| **first == a.max(b));
            later.for_each(|first| *first = a.min(b));
        }
    }
    let mut regions = vec![Vec::new(); size * size];
    for (cell, first) in first_cell.into_iter().enumerate() {
        regions[first].push((cell / size, cell % size));
    }
    regions.retain(|region| !region.is_empty());
    Ok(regions)
}

/// Which of the `edges` are walls. `_` is a wall, a letter is so many open edges and then a wall, a
/// number repeats either, and one more wall ends the list.
fn walls(text: &str, edges: usize) -> Result<Vec<bool>> {
    let mut walls = Vec::new();
    for (c, repeats) in tokens(text) {
        let open = match c {
            '_' => 0,
            'a'..='x' => place_in_alphabet(c),
            'y' | 'z' => bail!("a run of over 24 open edges ({c:?}) is not supported"),
            _ => bail!("{c:?} cannot stand among the walls"),
        };
        let repeats = if repeats.is_empty() { "1" } else { repeats };
        for _ in 0..number("a wall's repeat count", repeats, 1..=edges + 1)? {
            walls.extend((0..=open).map(|edge| edge == open));
            ensure!(walls.len() <= edges + 1, "the walls run past the end of the grid");
        }
    }
    ensure!(walls.len() == edges + 1, "the walls stop before the end of the grid");
    Ok(walls)
}

fn place_in_alphabet(letter: char) -> usize {
    letter as usize - 'a' as usize + 1
}
