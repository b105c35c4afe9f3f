//! Writes a puzzle file.

use std::collections::BTreeMap;

use super::{Lists, WriteError};
use crate::Sudoku;
use crate::sudoku::variants::Marking;
use crate::sudoku::variants::definition::Numbers;
use crate::sudoku::variants::form::Form;
use crate::sudoku::{Board, Cell, Digits, Entry, Kind, Shape, cell_name};

impl Entry {
    /// The text of a puzzle file with the same solutions, title, author and written rules.
    ///
    /// # Errors
    /// If its pencilmarks leave some cell no digit, or a row or column has two different sandwich sums.
    pub fn to_file(&self) -> Result<String, WriteError> {
        let (sudoku, notes) = (self.sudoku(), self.notes.clone().unwrap_or_default());
        let texts = [("title", notes.title), ("author", notes.author), ("rules", notes.rules)];
        let texts = texts.into_iter().filter(|(_, text)| !text.is_empty());
        let mut lines = vec!["version = 3".to_owned()];
        lines.extend(texts.map(|(key, text)| format!("{key} = {}", quoted(&text))));
        lines.push(format!("size = {}", sudoku.shape().size()));
        lines.extend(regions(sudoku));
        lines.extend(givens(sudoku)?.map(|rows| format!("givens = {rows}")));
        lines.extend(notes.solution.map(|board| format!("solution = {}", grid(&board))));
        lines.extend(variants(sudoku.markings())?);
        Ok(lines.join("\n") + "\n")
    }
}

/// TOML reads a JSON string, but for one character.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

fn block(size: usize, cells: impl Iterator<Item = String>) -> String {
    let cells: Vec<String> =
        cells.map(|cell| format!("{cell:>0$}", size.to_string().len())).collect();
    format!(
        "\"\"\"\n{}\"\"\"",
        cells.chunks(size).map(|row| row.join(" ") + "\n").collect::<String>()
    )
}

fn grid(board: &Board) -> String {
    let symbol = |&digit: &u8| if digit == 0 { ".".into() } else { digit.to_string() };
    block(board.size(), board.digits().iter().map(symbol))
}

fn givens(sudoku: &Sudoku) -> Result<Option<String>, WriteError> {
    let (board, size) = (sudoku.board(), sudoku.shape().size());
    let Some(marks) = sudoku.pencilmarks() else {
        return Ok(board.digits().iter().any(|&digit| digit > 0).then(|| grid(board)));
    };
    let mut rows = vec![Vec::new(); size];
    for (cell, marks) in sudoku.shape().cells().zip(marks) {
        let open: Digits =
            marks.iter().filter(|&digit| [0, digit].contains(&board[cell])).collect();
        if open.is_empty() {
            return Err(refusal(format!("that {} has no digit left", cell_name(cell))));
        } else if open.len() < size {
            let digits: Vec<String> = open.iter().map(|digit| digit.to_string()).collect();
            rows[cell.0].push(format!("{}={}", cell_name(cell), digits.join("/")));
        }
    }
    let rows = rows.iter().filter(|row| !row.is_empty()).map(|row| row.join(" ") + "\n");
    Ok(Some(format!("\"\"\"\n{}\"\"\"", rows.collect::<String>())))
}

fn refusal(what: String) -> WriteError {
    WriteError { form: "a puzzle file", what }
}

fn regions(sudoku: &Sudoku) -> Option<String> {
    let (shape, size) = (sudoku.shape(), sudoku.shape().size());
    match shape.boxes() {
        Some((height, width)) => (height != width).then(|| format!("box = \"{height}x{width}\"")),
        // Regions that are the rows say that there are no boxes.
        None if sudoku.markings().iter().any(|own| own.kind == Kind::Jigsaw)
            || Shape::of_size(size) != Ok(shape) =>
        {
            let labels = shape.cells().map(|cell| (super::region_of(sudoku, cell) + 1).to_string());
            Some(format!("regions = {}", block(size, labels)))
        }
        None => None,
    }
}

fn names(cells: &[Cell]) -> String {
    quoted(&cells.iter().map(|&cell| cell_name(cell)).collect::<Vec<_>>().join(" "))
}

fn variants(markings: &[Marking]) -> Result<Vec<String>, WriteError> {
    let has = |kind| markings.iter().any(|own| own.kind == kind);
    let (mut values, mut lists) = (BTreeMap::new(), Lists(Vec::new()));
    if has(Kind::WhiteDot) || has(Kind::BlackDot) {
        values.insert(Kind::AllDotsGiven.key().to_owned(), has(Kind::AllDotsGiven).to_string());
    }
    for marking @ Marking { kind, cells, numbers } in markings {
        let (key, value) = match (kind, kind.definition().form) {
            (Kind::FallingDiagonal, _) if !has(Kind::RisingDiagonal) => {
                (kind.key().into(), quoted("falling"))
            }
            (Kind::RisingDiagonal, _) if !has(Kind::FallingDiagonal) => {
                (kind.key().into(), quoted("rising"))
            }
            (_, Form::Switch) => (kind.key().into(), true.to_string()),
            (_, Form::Row | Form::Column) => {
                (format!("{}.{}", kind.key(), cells[0].0 + cells[0].1 + 1), numbers[0].to_string())
            }
            (_, Form::Regions) => continue,
            _ => {
                lists.add(kind.key(), item(marking));
                continue;
            }
        };
        // A link may give a sandwich from both sides.
        if values.insert(key, value.clone()).is_some_and(|earlier| earlier != value) {
            return Err(refusal(format!("{marking} beside another sum")));
        }
    }
    let lists = lists.0.iter().map(|(key, items)| match &items[..] {
        [item] => format!("{key} = [{item}]"),
        _ => format!("{key} = [\n    {},\n]", items.join(",\n    ")),
    });
    Ok(values.iter().map(|(key, value)| format!("{key} = {value}")).chain(lists).collect())
}

fn item(marking: &Marking) -> String {
    let (cells, numbers) = (names(&marking.cells), marking.kind.definition().numbers);
    match (numbers, numbers.key(), &marking.numbers[..]) {
        (Numbers::Lengths, ..) => {
            let groups: Vec<String> = marking.groups().iter().map(|group| names(group)).collect();
            format!("[{}]", groups.join(", "))
        }
        (Numbers::List(key), _, list) => format!("{{ cells = {cells}, {key} = {list:?} }}"),
        (_, Some(key), [number]) => format!("{{ cells = {cells}, {key} = {number} }}"),
        _ if marking.kind == Kind::Cage => format!("{{ cells = {cells} }}"),
        _ => cells,
    }
}
