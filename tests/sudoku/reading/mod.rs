//! Each form is read rightly, and each fault is refused with its line.

mod damage;
mod forms;
mod links;
mod notations;
mod properties;
mod puzzle_files;
mod refusals;
mod titles;
mod written;

use backtrail::Sudoku;
use backtrail::sudoku::{Board, Reader, Shape};
use fastrand::Rng;

const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const EASY_SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// The puzzle of a line of digits and dots, made without the reader.
fn sudoku(line: &str) -> Sudoku {
    let digits: Vec<u8> = line.bytes().map(|cell| cell.saturating_sub(b'0')).collect();
    Sudoku::new(Board::new(Shape::of_size(digits.len().isqrt()).unwrap(), &digits).unwrap())
}

/// A random solution with a third of it blank, but never its first row.
fn random_puzzle(shape: Shape, random: &mut Rng) -> Sudoku {
    let (size, (height, width)) = (shape.size(), shape.boxes().unwrap());
    let mut names: Vec<u8> = (1..=size as u8).collect();
    random.shuffle(&mut names);
    let digit = |(row, col): (usize, usize)| {
        let is_blank = row > 0 && random.u8(..3) == 0;
        if is_blank { 0 } else { names[(row % height * width + row / height + col) % size] }
    };
    Sudoku::new(Board::new(shape, &shape.cells().map(digit).collect::<Vec<_>>()).unwrap())
}

/// Each puzzle of the text, or `line: cause`.
fn read_with(reader: Reader, text: &str) -> Vec<Result<Sudoku, String>> {
    let outcomes = reader.read(text).map(|outcome| match outcome {
        Ok(entry) => Ok(entry.sudoku().clone()),
        Err(error) => Err(format!("{}: {error}", error.line())),
    });
    outcomes.collect()
}

fn read(text: &str) -> Vec<Result<Sudoku, String>> {
    read_with(Reader::new(), text)
}

#[track_caller]
fn assert_reads(text: &str, puzzles: &[&Sudoku]) {
    let expected: Vec<_> = puzzles.iter().map(|&puzzle| Ok(puzzle.clone())).collect();
    let found = read(text);
    let errors: Vec<_> = found.iter().filter_map(|outcome| outcome.as_ref().err()).collect();
    assert!(found == expected, "{} found, with {errors:?}, in {text:?}", found.len());
}

/// That all the text gives is one refusal, which starts so.
#[track_caller]
fn assert_refused(text: &str, start: &str) {
    match &read(text)[..] {
        [Err(error)] => assert!(error.starts_with(start), "{error}, for:\n{text}"),
        found => panic!("{found:?}, for:\n{text}"),
    }
}

/// A way to write a grid. In `row`, `@` stands for the cells and `№` for the row's number.
#[derive(Clone, Copy)]
struct Style {
    top: &'static str,
    row: &'static str,
    /// With `@` for the digit.
    given: &'static str,
    blank: &'static str,
    between_cells: &'static str,
    /// It takes the place of `between_cells`, unless it is empty.
    between_boxes: &'static str,
    between_bands: &'static str,
    bottom: &'static str,
}

/// Rows of this pattern, with cells parted so, and this for a blank.
const fn style(row: &'static str, between_cells: &'static str, blank: &'static str) -> Style {
    Style {
        top: "",
        row,
        given: "@",
        blank,
        between_cells,
        between_boxes: "",
        between_bands: "",
        bottom: "",
    }
}

impl Style {
    const fn within(self, top: &'static str, bottom: &'static str) -> Self {
        Self { top, bottom, ..self }
    }

    const fn given(self, given: &'static str) -> Self {
        Self { given, ..self }
    }

    const fn boxed(self, between_boxes: &'static str, between_bands: &'static str) -> Self {
        Self { between_boxes, between_bands, ..self }
    }

    fn write(&self, puzzle: &Sudoku) -> String {
        self.write_in(puzzle, |digit| digit.to_string())
    }

    fn write_in(&self, puzzle: &Sudoku, name: impl Fn(u8) -> String) -> String {
        let (height, width) = puzzle.shape().boxes().unwrap();
        let cell = |&digit: &u8| {
            if digit == 0 { self.blank.into() } else { self.given.replace('@', &name(digit)) }
        };
        let wall =
            if self.between_boxes.is_empty() { self.between_cells } else { self.between_boxes };
        let mut text = self.top.to_owned();
        for (index, row) in puzzle.board().rows().enumerate() {
            if index > 0 && index % height == 0 {
                text += self.between_bands;
            }
            let boxes = row.chunks(width).map(|digits| {
                digits.iter().map(cell).collect::<Vec<String>>().join(self.between_cells)
            });
            let cells = boxes.collect::<Vec<_>>().join(wall);
            text += &self.row.replace('@', &cells).replace('№', &(index + 1).to_string());
        }
        text + self.bottom
    }
}

const SPACED: Style = style("@\n", " ", "0");
const COMPACT: Style = style("@\n", "", ".");
