//! The forms in which an answer is printed.

use crate::sudoku::{Board, Layout, Symbols};
use clap::ValueEnum;
use serde::{Serialize, Serializer};

use super::input::Place;
use crate::cli::batch::write_json;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// One line a puzzle: its cells, or the status if there is no solution to show
    Line,
    /// One row per line, with spaces between the cells
    Grid,
    /// A grid with its boxes drawn
    Pretty,
    /// One object a line, with status, solution, nodes, and error if there is one
    Json,
}

impl From<Layout> for Format {
    fn from(layout: Layout) -> Self {
        if layout == Layout::Line { Self::Line } else { Self::Grid }
    }
}

/// One answer. The fields are those of the JSON object.
#[derive(Serialize)]
pub struct Record<'a> {
    pub status: &'static str,
    #[serde(serialize_with = "serialize_rows")]
    pub solution: Option<&'a Board>,
    pub nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<&'a str>,
    /// Which puzzle it answers, where a puzzle may have many records.
    #[serde(flatten)]
    pub puzzle: Option<Place<'a>>,
}

impl Format {
    /// Appends `record` as text. Grids open with an empty line, to part them from what came before.
    pub fn write(self, record: &Record, symbols: &Symbols, text: &mut Vec<u8>) {
        match (self, record.solution) {
            (_, Some(board)) => self.write_board(board, symbols, text),
            (Self::Line, None) => write_line(record.status.bytes(), text),
            (_, None) => write_line("\n".bytes().chain(record.status.bytes()), text),
        }
    }

    /// Appends a board, with a dot for each blank. In JSON it is a list of rows, with 0 for a blank.
    pub fn write_board(self, board: &Board, symbols: &Symbols, text: &mut Vec<u8>) {
        if self == Self::Line && board.size() <= 9 && *symbols == Symbols::default() {
            let symbol = |&digit: &u8| if digit == 0 { b'.' } else { b'0' + digit };
            return write_line(board.digits().iter().map(symbol), text);
        }
        let pen = Pen { symbols, width: symbols.name(board.size() as u8).len() };
        match self {
            Self::Json => write_json(&board.rows().collect::<Vec<_>>(), text),
            Self::Line => pen.write_line(board, text),
            Self::Grid => pen.write_grid(board, text),
            Self::Pretty => pen.write_pretty(board, text),
        }
    }
}

fn write_line(bytes: impl Iterator<Item = u8>, text: &mut Vec<u8>) {
    text.extend(bytes);
    text.push(b'\n');
}

struct Pen<'a> {
    symbols: &'a Symbols,
    /// Of the widest symbol.
    width: usize,
}

impl Pen<'_> {
    /// Each right-aligned, and followed by a space.
    fn write_cells(&self, digits: &[u8], text: &mut Vec<u8>) {
        for name in digits.iter().map(|&digit| self.symbols.name(digit)) {
            text.resize(text.len() + self.width.saturating_sub(name.len()), b' ');
            text.extend(name.bytes().chain([b' ']));
        }
    }

    fn write_line(&self, board: &Board, text: &mut Vec<u8>) {
        let names: Vec<&str> =
            board.digits().iter().map(|&digit| self.symbols.name(digit)).collect();
        write_line(names.join(if self.width > 1 { " " } else { "" }).bytes(), text);
    }

    fn write_grid(&self, board: &Board, text: &mut Vec<u8>) {
        text.push(b'\n');
        for row in board.rows() {
            self.write_cells(row, text);
            text.pop();
            text.push(b'\n');
        }
    }

    fn write_pretty(&self, board: &Board, text: &mut Vec<u8>) {
        let size = board.size();
        let (box_height, box_width) = board.shape().boxes().unwrap_or((size, size));
        let rule = |[left, joint, right]: [&str; 3], text: &mut Vec<u8>| {
            let over_box = "─".repeat((self.width + 1) * box_width + 1);
            let over_boxes = vec![over_box; size / box_width].join(joint);
            write_line([left, &over_boxes, right].into_iter().flat_map(str::bytes), text);
        };
        text.push(b'\n');
        for (index, row) in board.rows().enumerate() {
            if index == 0 {
                rule(["┌", "┬", "┐"], text);
            } else if index % box_height == 0 {
                rule(["├", "┼", "┤"], text);
            }
            for digits in row.chunks(box_width) {
                text.extend("│ ".bytes());
                self.write_cells(digits, text);
            }
            write_line("│".bytes(), text);
        }
        rule(["└", "┴", "┘"], text);
    }
}

fn serialize_rows<S: Serializer>(board: &Option<&Board>, serializer: S) -> Result<S::Ok, S::Error> {
    match board {
        Some(board) => serializer.collect_seq(board.rows()),
        None => serializer.serialize_none(),
    }
}
