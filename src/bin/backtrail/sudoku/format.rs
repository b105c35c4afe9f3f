//! The forms in which an answer is printed.

use backtrail::sudoku::Board;
use clap::ValueEnum;
use serde::{Serialize, Serializer};

use super::input::{Place, Shape};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// One line a puzzle: 81 digits, or the status if there is no solution to show
    Line,
    /// Nine rows of nine digits parted by spaces
    Grid,
    /// A grid with its boxes drawn
    Pretty,
    /// One object a line, with status, solution, nodes, and error if there is one
    Json,
}

impl From<Shape> for Format {
    fn from(shape: Shape) -> Self {
        match shape {
            Shape::Line => Self::Line,
            Shape::Grid => Self::Grid,
        }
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
    /// Appends `record`. Grids open with an empty line, to part them from what came before.
    pub fn write(self, record: &Record, text: &mut Vec<u8>) {
        if matches!(self, Self::Grid | Self::Pretty) {
            text.push(b'\n');
        }
        match (self, record.solution) {
            (Self::Json, _) => {
                serde_json::to_writer(&mut *text, record).expect("a record is valid JSON");
                text.push(b'\n');
            }
            (_, None) => write_line(record.status.bytes(), text),
            (Self::Line, Some(board)) => write_line(board.digits().iter().map(symbol), text),
            (Self::Grid, Some(board)) => write_grid(board, text),
            (Self::Pretty, Some(board)) => write_pretty(board, text),
        }
    }
}

fn symbol(digit: &u8) -> u8 {
    b'0' + digit
}

fn write_line(bytes: impl Iterator<Item = u8>, text: &mut Vec<u8>) {
    text.extend(bytes);
    text.push(b'\n');
}

fn write_grid(board: &Board, text: &mut Vec<u8>) {
    for row in board.rows() {
        text.extend(row.iter().flat_map(|digit| [symbol(digit), b' ']));
        text.pop();
        text.push(b'\n');
    }
}

fn write_pretty(board: &Board, text: &mut Vec<u8>) {
    let (box_height, box_width) = board.shape().boxes().unwrap_or((board.size(), board.size()));
    let rule = |[left, joint, right]: [&str; 3], text: &mut Vec<u8>| {
        let over_box = "─".repeat(2 * box_width + 1);
        let over_boxes = vec![over_box; board.size() / box_width].join(joint);
        write_line([left, &over_boxes, right].into_iter().flat_map(str::bytes), text);
    };
    for (index, row) in board.rows().enumerate() {
        if index == 0 {
            rule(["┌", "┬", "┐"], text);
        } else if index % box_height == 0 {
            rule(["├", "┼", "┤"], text);
        }
        for digits in row.chunks(box_width) {
            text.extend("│ ".bytes());
            text.extend(digits.iter().flat_map(|digit| [symbol(digit), b' ']));
        }
        write_line("│".bytes(), text);
    }
    rule(["└", "┴", "┘"], text);
}

fn serialize_rows<S: Serializer>(board: &Option<&Board>, serializer: S) -> Result<S::Ok, S::Error> {
    match board {
        Some(board) => serializer.collect_seq(board.rows()),
        None => serializer.serialize_none(),
    }
}
