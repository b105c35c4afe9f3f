//! 9×9 grids: reading, shuffling and checking them without help from any solver under test.

use std::fmt::{self, Write};
use std::path::Path;
use std::str::FromStr;
use std::{array, fs};

use anyhow::{Context, Error, Result, ensure};
use fastrand::Rng;

/// The cells in reading order, 0 for a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid(pub [u8; 81]);

impl Grid {
    pub fn from_digits(digits: &[u8]) -> Result<Self> {
        let cells = digits.try_into().ok();
        cells.map(Self).with_context(|| format!("{} cells, not 81", digits.len()))
    }

    /// A grid with this many givens, none of which clash. It may have no solution.
    pub fn random(givens: usize, rng: &mut Rng) -> Self {
        let mut grid = Self([0; 81]);
        let mut placed = 0;
        while placed < givens {
            let (cell, digit) = (rng.usize(..81), rng.u8(1..=9));
            if grid.0[cell] == 0 && !grid.peer_holds(cell, digit) {
                grid.0[cell] = digit;
                placed += 1;
            }
        }
        grid
    }

    /// An equivalent puzzle: it has as many solutions, and takes the same logic.
    pub fn shuffled(&self, rng: &mut Rng) -> Self {
        let mut digits: [u8; 10] = array::from_fn(|digit| digit as u8);
        rng.shuffle(&mut digits[1..]);
        let (rows, columns) = (shuffled_lines(rng), shuffled_lines(rng));
        let (down, across) = if rng.bool() { (9, 1) } else { (1, 9) };
        Self(array::from_fn(|cell| {
            let source = rows[cell / 9] * down + columns[cell % 9] * across;
            digits[usize::from(self.0[source])]
        }))
    }

    /// Whether this grid is full, obeys the rules and keeps the givens of `puzzle`.
    pub fn solves(&self, puzzle: &Self) -> bool {
        let mut seen = [0u16; 27];
        for (cell, (&digit, &given)) in self.0.iter().zip(&puzzle.0).enumerate() {
            if digit > 9 || (given != 0 && given != digit) {
                return false;
            }
            for house in houses(cell) {
                seen[house] |= 1 << digit;
            }
        }
        seen == [0b11_1111_1110; 27]
    }

    fn peer_holds(&self, cell: usize, digit: u8) -> bool {
        let is_peer = |other| houses(other).iter().any(|house| houses(cell).contains(house));
        (0..81).any(|other| self.0[other] == digit && is_peer(other))
    }
}

/// A cell's row, column and box, numbered together from 0 to 26.
fn houses(cell: usize) -> [usize; 3] {
    let (row, column) = (cell / 9, cell % 9);
    [row, 9 + column, 18 + row / 3 * 3 + column / 3]
}

/// An order of nine rows or columns that keeps each band of three together.
fn shuffled_lines(rng: &mut Rng) -> [usize; 9] {
    let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    rng.shuffle(&mut bands);
    for band in &mut bands {
        rng.shuffle(band);
    }
    array::from_fn(|line| bands[line / 3][line % 3])
}

impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digit = |symbol: char| match symbol {
            '.' => Ok(0),
            _ => (symbol.to_digit(10).map(|digit| digit as u8))
                .with_context(|| format!("{symbol:?} is not a cell")),
        };
        Self::from_digits(&text.chars().map(digit).collect::<Result<Vec<_>>>()?)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&digit| match digit {
            0 => f.write_char('.'),
            _ => f.write_char(char::from(b'0' + digit)),
        })
    }
}

/// The puzzles of one file.
pub struct Set {
    pub name: String,
    pub puzzles: Vec<Grid>,
}

impl Set {
    /// Reads the first field of each line, skipping empty lines and `#` comments.
    pub fn read(path: &Path) -> Result<Self> {
        let file = path.display();
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {file}"))?;
        let mut puzzles = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let field = line.trim().split([' ', '\t', ':', ',']).next().unwrap_or("");
            if !field.is_empty() && !field.starts_with('#') {
                puzzles.push(field.parse().with_context(|| format!("{file}:{number}"))?);
            }
        }
        ensure!(!puzzles.is_empty(), "{file} has no puzzles");
        let name = path.file_stem().unwrap_or_default().display().to_string();
        Ok(Self { name, puzzles })
    }

    /// Puzzles in random order, each freshly shuffled, so that no branch predictor learns a small set.
    /// None is drawn again before all have been.
    pub fn sample(&self, count: usize, seed: u64) -> Vec<Grid> {
        let mut rng = Rng::with_seed(seed);
        let mut puzzles = self.puzzles.clone();
        rng.shuffle(&mut puzzles);
        let drawn = puzzles.iter().cycle().take(count);
        drawn.map(|puzzle| puzzle.shuffled(&mut rng)).collect()
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub const EMPTY: Grid = Grid([0; 81]);

    /// Each row is the one above, rotated.
    pub fn solved() -> Grid {
        Grid(array::from_fn(|cell| ((cell / 9 * 3 + cell / 27 + cell) % 9 + 1) as u8))
    }

    #[test]
    fn a_shuffled_solution_solves_the_puzzle_shuffled_alike() {
        let mut puzzle = solved();
        puzzle.0[20..70].fill(0);
        for seed in 0..100 {
            let shuffle = |grid: Grid| grid.shuffled(&mut Rng::with_seed(seed));
            assert_ne!(shuffle(puzzle), puzzle);
            assert!(shuffle(solved()).solves(&shuffle(puzzle)));
        }
    }

    #[test]
    fn blanks_clashes_and_changed_givens_are_refused() {
        let mut swapped = solved();
        swapped.0.swap(0, 1);
        let latin_square = Grid(array::from_fn(|cell| ((cell / 9 + cell) % 9 + 1) as u8));
        assert!(solved().solves(&EMPTY));
        assert!(!EMPTY.solves(&EMPTY));
        assert!(!swapped.solves(&EMPTY));
        assert!(!latin_square.solves(&EMPTY));
        assert!(!solved().solves(&swapped));
    }
}
