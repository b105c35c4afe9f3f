//! Makes a puzzle of the texts of its cells, wherever they were found.

use super::entry::{Entry, Outcome};
use super::token::{Mark, pencilled, usual_digit};
use super::{Layout, Options, Symbols};
use crate::Sudoku;
use crate::sudoku::{Board, Digits, Shape, cell_name};

/// A square of cells as they are written.
pub struct Cells<'a> {
    /// In reading order.
    pub texts: Vec<&'a str>,
    pub layout: Layout,
    /// The line of each row, or one for all.
    pub lines: Vec<usize>,
    /// Whether nothing parts the cells, so that each symbol must be one character.
    pub is_compact: bool,
    /// The height of a box, if the text shows it.
    pub box_height: Option<usize>,
}

impl<'a> Cells<'a> {
    pub fn on_line(line: usize, texts: Vec<&'a str>, is_compact: bool) -> Self {
        Self { texts, layout: Layout::Line, lines: vec![line], is_compact, box_height: None }
    }

    fn size(&self) -> usize {
        self.texts.len().isqrt()
    }

    pub fn read(&self, options: &Options) -> Outcome {
        let error = |cause| self.layout.error(self.lines[0], cause);
        let shape = self.shape(options).map_err(error)?;
        let (symbols, sudoku) = match self.pencilmarks(options) {
            Some((symbols, marks)) => {
                let single = |marks: &Digits| marks.iter().next().filter(|_| marks.len() == 1);
                let givens: Vec<u8> =
                    marks.iter().map(|marks| single(marks).unwrap_or(0)).collect();
                let board = Board::new(shape, &givens);
                (symbols, board.and_then(|board| Sudoku::new(board).with_pencilmarks(marks)))
            }
            None => {
                let (symbols, digits) = self.digits(options)?;
                (symbols, Board::new(shape, &digits).map(Sudoku::new))
            }
        };
        Ok(Entry {
            sudoku: sudoku.map_err(|fault| error(fault.to_string()))?,
            line: self.lines[0],
            layout: self.layout,
            symbols,
            notes: None,
            has_assumed_boxes: options.shape.is_none()
                && self.box_height.is_none()
                && shape.boxes().is_some_and(|(height, width)| height != width),
        })
    }

    pub fn shape(&self, options: &Options) -> Result<Shape, String> {
        let size = self.size();
        if let Some(count) = options.symbols.as_ref().and_then(Symbols::count)
            && count != size
        {
            return Err(format!("the puzzle is {size}×{size}, but {count} symbols were named"));
        }
        match (options.shape, self.box_height) {
            (Some(shape), _) if shape.size() == size => Ok(shape),
            (Some(shape), _) => {
                return Err(format!("the puzzle is {size}×{size}, but {shape} was asked for"));
            }
            (None, Some(height)) => Shape::with_boxes(height, size / height),
            (None, None) => Shape::of_size(size),
        }
        .map_err(|fault| fault.to_string())
    }

    /// The candidates of each cell, if no cell is blank and some have several.
    fn pencilmarks(&self, options: &Options) -> Option<(Symbols, Vec<Digits>)> {
        let size = self.size();
        let is_number = |text: &&str| match Mark::of(text) {
            Some(Mark::Number(number)) => usize::from(number) <= size,
            mark => mark.is_some(),
        };
        if self.texts.iter().all(is_number) {
            return None;
        }
        let digit = |byte: u8| match &options.symbols {
            Some(symbols) => (1..=size as u8).find(|&d| symbols.name(d).as_bytes() == [byte]),
            None => usual_digit(byte, size),
        };
        let marks = self.texts.iter().map(|text| match Mark::of(text) {
            Some(Mark::Blank) => None,
            // Every candidate is struck out: the puzzle has no solution, but it is a puzzle.
            _ if text.len() == size && text.bytes().all(|byte| byte == b'.') => {
                Some(Digits::default())
            }
            _ if text.len() == size && digit(b'0').is_none() => {
                pencilled(&text.replace('0', "."), digit)
            }
            _ => pencilled(text, digit),
        });
        let marks = marks.collect::<Option<Vec<_>>>()?;
        let is_lettered = || self.texts.iter().any(|text| text.contains(char::is_uppercase));
        let symbols = match &options.symbols {
            Some(symbols) => symbols.clone(),
            None if size <= 9 => Symbols::default(),
            None if is_lettered() => Symbols::infer(&[], size, true).ok()?,
            None => return None,
        };
        Some((symbols, marks))
    }

    fn digits(&self, options: &Options) -> Result<(Symbols, Vec<u8>), super::ParseError> {
        let size = self.size();
        let error = |cause| self.layout.error(self.lines[0], cause);
        let marks: Vec<Mark> =
            self.texts.iter().map(|text| Mark::of(text).unwrap_or(Mark::Blank)).collect();
        let symbols = match &options.symbols {
            Some(symbols) => symbols.clone(),
            None => Symbols::infer(&marks, size, self.is_compact).map_err(error)?,
        };
        let digit = |(place, text): (usize, &&str)| {
            Mark::of(text).and_then(|mark| symbols.digit(mark, size)).ok_or_else(|| {
                let line = self.lines.get(place / size).unwrap_or(&self.lines[0]);
                let text: String = text.chars().take(20).collect();
                let (first, last) = (symbols.name(1), symbols.name(size as u8));
                let advice = match Mark::of(&text) {
                    Some(Mark::Letter(_)) if options.symbols.is_none() => {
                        "; --symbols names others"
                    }
                    _ => "",
                };
                let cause = format!(
                    "{} is {text:?}, but a cell of a {size}×{size} grid is {first} to {last}, or . \
                     for a blank{advice}",
                    cell_name((place / size, place % size))
                );
                self.layout.error(*line, cause)
            })
        };
        let digits: Vec<u8> = self.texts.iter().enumerate().map(digit).collect::<Result<_, _>>()?;
        // As when two 9×9 puzzles stand side by side, or one has unknown labels around it.
        let seems_smaller = size > 9
            && digits.iter().all(|&digit| digit <= 9)
            && digits.iter().filter(|&&digit| digit > 0).count() > size;
        if seems_smaller && options.shape.is_none() && options.symbols.is_none() {
            return Err(error(format!(
                "there are cells for a {size}×{size} grid, but no digit above 9; if that is right, \
                 give its boxes with --box"
            )));
        }
        Ok((symbols, digits))
    }
}

/// Whether equal labels lie side by side as on a map of regions, and never in a puzzle.
pub fn is_map(labels: &[&str]) -> bool {
    let size = labels.len().isqrt();
    let is_label = |place: usize| !Mark::of(labels[place]).is_some_and(Mark::is_blank);
    let joins = |place: usize, other: usize| labels.get(other) == Some(&labels[place]);
    let joined = (0..labels.len()).filter(|&place| {
        ((place % size + 1 < size && joins(place, place + 1)) || joins(place, place + size))
            && is_label(place)
    });
    // What fills far more than a region stands for a blank.
    let is_region =
        |label: &&str| labels.iter().filter(|&other| other == label).count() <= 2 * size;
    4 * joined.count() >= labels.len()
        && labels.iter().all(|label| label.len() <= 2 && Mark::of(label) != Some(Mark::Blank))
        && labels.iter().all(is_region)
}
