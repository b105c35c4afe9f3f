//! Makes a puzzle of the texts of its cells, wherever they were found.

use super::entry::{Entry, Outcome};
use super::notation::killer::Map;
use super::token::{Mark, is_blank, pencilled};
use super::{Layout, Options, ParseError, Symbols};
use crate::Sudoku;
use crate::sudoku::{Board, Digits, Shape, cell_name};

type Checked<T> = Result<T, ParseError>;

/// A square of cells as they are written.
pub struct Cells<'a> {
    /// In reading order.
    pub texts: Vec<&'a str>,
    pub layout: Layout,
    /// The line of each row, or one for all.
    pub lines: Vec<usize>,
    /// Whether nothing separates the cells, so that each symbol must be one character.
    pub is_compact: bool,
    /// The height of a box, if the text shows it.
    pub box_height: Option<usize>,
}

impl Cells<'_> {
    fn size(&self) -> usize {
        self.texts.len().isqrt()
    }

    /// The map of regions or cages that the cells look like.
    pub fn map(&self, options: &Options) -> Option<Map> {
        let shape = self.shape(options).ok().filter(|_| is_map(&self.texts))?;
        let labels = self.texts.iter().map(|&label| label.into()).collect();
        Some(Map { line: self.lines[0], shape, labels, sums: Ok(Default::default()) })
    }

    pub fn read(&self, options: &Options) -> Outcome {
        let error = |cause| self.layout.error(self.lines[0], cause);
        let shape = self.shape(options).map_err(error)?;
        let (symbols, marks) = self.pencilmarks(options).transpose()?.unzip();
        let single = |marks: &Digits| marks.smallest().filter(|_| marks.len() == 1).unwrap_or(0);
        let (symbols, givens) = match symbols.zip(marks.as_ref()) {
            Some((symbols, marks)) => (symbols, marks.iter().map(single).collect()),
            None => self.digits(options)?,
        };
        let sudoku = Board::new(shape, &givens).map(Sudoku::new);
        let sudoku = marks.into_iter().fold(sudoku, |made, marks| made?.with_pencilmarks(marks));
        let is_oblong = shape.boxes().is_some_and(|(height, width)| height != width);
        Ok(Entry {
            layout: self.layout,
            symbols,
            has_assumed_boxes: is_oblong && options.shape.is_none() && self.box_height.is_none(),
            ..Entry::on_line(self.lines[0], sudoku.map_err(|fault| error(fault.to_string()))?)
        })
    }

    fn shape(&self, options: &Options) -> Result<Shape, String> {
        let (size, symbols) = (self.size(), options.symbols.as_ref().and_then(Symbols::count));
        let misfit = |other: String| Err(format!("the puzzle is {size}×{size}, but {other}"));
        let shape = match (symbols, options.shape, self.box_height) {
            (Some(n), ..) if n != size => return misfit(format!("{n} symbols were named")),
            (_, Some(shape), _) if shape.size() == size => Ok(shape),
            (_, Some(shape), _) => return misfit(format!("{shape} was asked for")),
            (_, None, Some(height)) => Shape::with_boxes(height, size / height),
            (_, None, None) => Shape::of_size(size),
        };
        shape.map_err(|fault| fault.to_string())
    }

    /// What `read` makes of each cell. If it fails on one, the error says what was `expected`.
    fn each<T>(&self, read: impl Fn(&str) -> Option<T>, expected: &str) -> Checked<Vec<T>> {
        let error = |place: usize| {
            let (cell, text) = ((place / self.size(), place % self.size()), self.texts[place]);
            let cause = format!("{} is \"{text:.20}\", but {expected}", cell_name(cell));
            self.layout.error(*self.lines.get(cell.0).unwrap_or(&self.lines[0]), cause)
        };
        (0..self.texts.len()).map(|at| read(self.texts[at]).ok_or_else(|| error(at))).collect()
    }

    /// The candidates of each cell, if more cells have several than are blank.
    fn pencilmarks(&self, options: &Options) -> Option<Checked<(Symbols, Vec<Digits>)>> {
        let size = self.size();
        let count = |is: &dyn Fn(&str) -> bool| self.texts.iter().filter(|text| is(text)).count();
        (count(&|text| !is_single(text, size)) > count(&is_blank)).then_some(())?;
        let is_lettered = count(&|text| text.contains(char::is_uppercase)) > 0;
        let symbols = match &options.symbols {
            Some(symbols) => symbols.clone(),
            None if size <= 9 => Symbols::default(),
            None => Symbols::infer(&[], size, true).ok().filter(|_| is_lettered)?,
        };
        let names = Vec::from_iter((1..=size as u8).map(|digit| symbols.name(digit).as_bytes()));
        let digit = |byte| Some(names.iter().position(|name| *name == [byte])? as u8 + 1);
        let expected = "a cell of a pencilmark grid lists each of its candidates once";
        let marks = self.each(|text| pencilled(text, size, digit), expected);
        Some(marks.map(|marks| (symbols, marks)))
    }

    fn digits(&self, options: &Options) -> Checked<(Symbols, Vec<u8>)> {
        let size = self.size();
        let error = |cause| self.layout.error(self.lines[0], cause);
        let marks = self.texts.iter().map(|text| Mark::of(text).unwrap_or(Mark::Blank));
        let symbols = match &options.symbols {
            Some(symbols) => symbols.clone(),
            None => Symbols::infer(&Vec::from_iter(marks), size, self.is_compact).map_err(error)?,
        };
        let (first, last) = (symbols.name(1), symbols.name(size as u8));
        let expected = format!("a cell is {first} to {last}, or . for a blank (see --symbols)");
        let digits = self.each(|text| symbols.digit(Mark::of(text)?, size), &expected)?;
        // As when two 9×9 puzzles stand side by side, or one has unknown labels around it.
        let above = |least: u8| digits.iter().filter(|&&digit| digit > least).count();
        let seems_smaller = size > 9 && above(0) > size && above(9) <= above(0) / 100;
        if seems_smaller && options.shape.is_none() && options.symbols.is_none() {
            let cause = format!("there are cells for a {size}×{size} grid, but no digit above 9");
            return Err(error(cause + "; if that is right, give its boxes with --box"));
        }
        Ok((symbols, digits))
    }
}

/// Whether it is a blank or one symbol, in a grid of this size.
fn is_single(text: &str, size: usize) -> bool {
    Mark::of(text).is_some_and(|mark| !matches!(mark, Mark::Number(digit) if digit > size as u8))
}

/// Whether the row could be one of a grid of this size: all symbols, or all pencilmarks.
pub fn is_row(row: &[impl AsRef<str>], size: usize) -> bool {
    let digit = |byte: u8| char::from(byte).to_digit(size.min(35) as u32 + 1).filter(|&n| n > 0);
    let is_pencilled = |cell| pencilled(cell, size, |b| Some(digit(b)? as u8)).is_some();
    let cells = || row.iter().map(AsRef::as_ref);
    row.len() == size && (cells().all(|cell| is_single(cell, size)) || cells().all(is_pencilled))
}

/// Whether equal labels lie side by side as on a map of regions, and never in a puzzle.
pub fn is_map(labels: &[&str]) -> bool {
    let size = labels.len().isqrt();
    let joins = |place: usize, step: usize| labels.get(place + step) == Some(&labels[place]);
    let is_joined = |&at: &usize| at % size + 1 < size && joins(at, 1) || joins(at, size);
    let filled = (0..labels.len()).filter(|&at| !is_blank(labels[at]));
    // What fills far more than a region stands for a blank.
    let is_region = |label| labels.iter().filter(|&other| other == label).count() <= 2 * size;
    labels.iter().all(|label| label.len() <= 2 && Mark::of(label) != Some(Mark::Blank))
        && 4 * filled.filter(is_joined).count() >= labels.len()
        && labels.iter().all(is_region)
}
