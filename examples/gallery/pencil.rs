//! The files of pencil puzzles: a line with the height and the width, then a row on each line. Spaces part
//! the cells, and `-` is an empty one.

use std::collections::HashMap;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use backtrail::{Direction, Links, Solution};

use super::{Cell, draw, input};

pub const LARGEST_SIDE: usize = 100;

/// The letters of [`Direction::ALL`].
pub const COMPASS: [char; 4] = ['n', 's', 'w', 'e'];

pub type Size = (usize, usize);

#[derive(clap::Args)]
pub struct Pencil {
    /// A file with the height and the width on its first line, and then a row on each [default: a bundled puzzle]
    pub file: Option<PathBuf>,
    /// Print just the cells of the answer, parted by spaces
    #[arg(long)]
    line: bool,
}

impl Pencil {
    /// What `parse` makes of the file, all of which it must use.
    pub fn read<T>(
        &self,
        bundled: &str,
        parse: impl FnOnce(&mut Sheet<'_>) -> Result<T>,
    ) -> Result<(Size, T)> {
        input::load(self.file.as_deref(), bundled, |text| {
            let mut sheet = Sheet::new(text)?;
            let puzzle = parse(&mut sheet)?;
            if let Some(word) = sheet.header.first() {
                bail!(
                    "line {}: expected no more after the size, but found {word:?}",
                    sheet.first_line
                );
            } else if let Some((line, _)) = sheet.lines.next() {
                bail!("line {line}: the puzzle has all its rows before this");
            }
            Ok((sheet.size, puzzle))
        })
    }

    /// Prints the `answer`'s cells if that was asked for, or else the `picture`.
    pub fn show(
        &self,
        out: &mut dyn Write,
        size: Size,
        answer: impl Fn(Cell) -> String,
        picture: &str,
    ) -> Result<()> {
        let line = draw::tabulate(size, answer).concat().join(" ");
        Ok(writeln!(out, "{}", if self.line { &line } else { picture })?)
    }
}

/// A file that is being read.
pub struct Sheet<'a> {
    pub size: Size,
    first_line: usize,
    /// The line of each row that has been read.
    row_lines: Vec<usize>,
    /// What is left of the first line, and of the others.
    header: Vec<&'a str>,
    lines: std::vec::IntoIter<(usize, &'a str)>,
}

impl<'a> Sheet<'a> {
    fn new(text: &'a str) -> Result<Self> {
        let mut lines = input::lines(text).collect::<Vec<_>>().into_iter();
        let (first_line, header) = lines.next().context("it is empty")?;
        let mut sheet = Self {
            size: (0, 0),
            first_line,
            row_lines: Vec::new(),
            header: header.split_whitespace().collect(),
            lines,
        };
        sheet.size = (
            sheet.parameter("the height", 1..=LARGEST_SIDE)?,
            sheet.parameter("the width", 1..=LARGEST_SIDE)?,
        );
        Ok(sheet)
    }

    /// The next number of the first line.
    pub fn parameter(&mut self, what: &str, range: RangeInclusive<usize>) -> Result<usize> {
        let line = self.first_line;
        ensure!(!self.header.is_empty(), "line {line}: {what} is missing");
        input::number(what, self.header.remove(0), range).with_context(|| format!("line {line}"))
    }

    /// Where a cell of the first grid is in the file.
    pub fn place(&self, (row, col): Cell) -> String {
        format!("line {}, cell {}", self.row_lines[row], col + 1)
    }

    /// What `parse` makes of each cell of the next grid, in reading order.
    fn cells<T>(&mut self, mut parse: impl FnMut(&'a str) -> Result<T>) -> Result<Vec<(Cell, T)>> {
        let ((height, width), mut cells) = (self.size, Vec::new());
        for row in 0..height {
            let last_line = *self.row_lines.last().unwrap_or(&self.first_line);
            let (line, text) = self.lines.next().with_context(|| {
                format!(
                    "line {last_line}: the file ends here, with {row} of a grid's {height} rows"
                )
            })?;
            input::expect_count("cells", text.split_whitespace().count(), width)
                .with_context(|| format!("line {line}"))?;
            for (col, word) in text.split_whitespace().enumerate() {
                cells.push((
                    (row, col),
                    parse(word).with_context(|| format!("line {line}, cell {}", col + 1))?,
                ));
            }
            self.row_lines.push(line);
        }
        Ok(cells)
    }

    /// What `parse` makes of each cell of the next grid that is not empty.
    pub fn clues<T>(&mut self, mut parse: impl FnMut(&str) -> Result<T>) -> Result<Vec<(Cell, T)>> {
        let cells = self.cells(|word| (word != "-").then(|| parse(word)).transpose())?;
        Ok(cells.into_iter().filter_map(|(cell, clue)| Some((cell, clue?))).collect())
    }

    /// The numbers of the next grid, from `least` to as many as it has cells.
    pub fn numbers(&mut self, least: i64) -> Result<Vec<(Cell, i64)>> {
        let most = (self.size.0 * self.size.1) as i64;
        self.clues(|word| input::number("a clue", word, least..=most))
    }

    /// For each cell of the next grid, which names its region with a number, the region's place in reading order.
    pub fn regions(&mut self) -> Result<Vec<Vec<usize>>> {
        let mut places = HashMap::new();
        let cells = self.cells(|word| {
            let next = places.len();
            Ok(*places.entry(input::number("a region", word, 0..=u32::MAX)?).or_insert(next))
        })?;
        Ok(cells.chunks(self.size.1).map(|row| row.iter().map(|cell| cell.1).collect()).collect())
    }
}

/// The clue of `cell`, if it has one. The `clues` are in reading order.
pub fn clue_at<T: Copy>(clues: &[(Cell, T)], cell: Cell) -> Option<T> {
    clues.binary_search_by_key(&cell, |clue| clue.0).ok().map(|place| clues[place].1)
}

/// Whether the line of a `solution` leaves a cell in a direction.
pub fn leaves(line: &Links, solution: &Solution) -> impl Fn(Cell, Direction) -> bool + Copy {
    |cell, direction| solution.evaluate(line.runs(cell, direction, 1)) == Some(1)
}

/// The sides by which a line `leaves` `cell`, such as `ne`, or `-` if there are none.
pub fn sides(cell: Cell, leaves: impl Fn(Cell, Direction) -> bool) -> String {
    let used = [0, 1, 3, 2].into_iter().filter(|&side| leaves(cell, Direction::ALL[side]));
    Some(used.map(|side| COMPASS[side]).collect::<String>())
        .filter(|sides| !sides.is_empty())
        .unwrap_or("-".into())
}

/// `x` or `-`.
pub fn mark(is_marked: bool) -> String {
    if is_marked { "x" } else { "-" }.to_owned()
}

/// What `example` prints for a file with this `text`, with `--line`, less the file's name.
#[cfg(test)]
pub fn output<A: clap::Args>(example: super::Example<A>, text: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let path = file.path().to_str().unwrap();
    super::output(example, &["--line", path]).replace(&format!("{path:?}: "), "")
}

/// Checks that for each text, the [`output`] starts as it says.
#[cfg(test)]
pub fn assert_outputs<A: clap::Args>(example: super::Example<A>, cases: &[(&str, &str)]) {
    for (text, start) in cases {
        let output = output(example, text);
        assert!(output.starts_with(start), "{text}: {output}");
    }
}
