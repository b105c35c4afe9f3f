//! Writes a puzzle file.

use super::{Lists, WriteError};
use crate::Sudoku;
use crate::sudoku::markings::definition::{Form, Numbers};
use crate::sudoku::{Board, Cell, Digits, Entry, Marking, Shape, Variant, cell_name};

impl Entry {
    /// The text of a puzzle file with the same solutions, title, author and written rules.
    ///
    /// # Errors
    /// If it has pencilmarks and is larger than 9×9.
    pub fn to_file(&self) -> Result<String, WriteError> {
        let (sudoku, notes) = (self.sudoku(), self.notes.clone().unwrap_or_default());
        let texts = [("title", notes.title), ("author", notes.author), ("rules", notes.rules)];
        let texts = texts.into_iter().filter(|(_, text)| !text.is_empty());
        let mut lines = vec!["version = 2".to_owned()];
        lines.extend(texts.map(|(key, text)| format!("{key} = {}", quoted(&text))));
        lines.push(format!("size = {}", sudoku.shape().size()));
        lines.extend(regions(sudoku));
        lines.extend(givens(sudoku)?.map(|rows| format!("givens = {rows}")));
        lines.extend(notes.solution.map(|board| format!("solution = {}", grid(&board))));
        lines.extend(variants(sudoku.variants()));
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
    if size > 9 {
        return Err(WriteError { form: "a puzzle file", what: "pencilmarks above 9×9".into() });
    }
    let cell = |(marks, &given): (&Digits, &u8)| {
        let is_open = |digit| marks.contains(digit) && [0, digit].contains(&given);
        (1..=size as u8)
            .map(|digit| if is_open(digit) { char::from(b'0' + digit) } else { '.' })
            .collect()
    };
    Ok(Some(block(size, marks.iter().zip(board.digits()).map(cell))))
}

fn regions(sudoku: &Sudoku) -> Option<String> {
    let (shape, size) = (sudoku.shape(), sudoku.shape().size());
    match shape.boxes() {
        Some((height, width)) => (height != width).then(|| format!("box = \"{height}x{width}\"")),
        // Regions that are the rows say that there are no boxes.
        None if sudoku.variants().iter().any(|own| matches!(own, Variant::Jigsaw(_)))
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

fn variants(variants: &[Variant]) -> Vec<String> {
    let has = |variant| variants.contains(&variant);
    let mut lines = Vec::new();
    lines.extend(match (has(Variant::FallingDiagonal), has(Variant::RisingDiagonal)) {
        (true, true) => Some("diagonals = true".into()),
        (true, false) => Some("diagonals = \"falling\"".into()),
        (false, true) => Some("diagonals = \"rising\"".into()),
        (false, false) => None,
    });
    if has(Variant::AllDotsGiven)
        || variants.iter().any(|own| matches!(own, Variant::WhiteDot(..) | Variant::BlackDot(..)))
    {
        lines.push(format!("kropki.all-given = {}", has(Variant::AllDotsGiven)));
    }
    let (mut lists, mut switches) = (Lists(Vec::new()), Lists(Vec::new()));
    for variant in variants {
        match variant {
            Variant::FallingDiagonal
            | Variant::RisingDiagonal
            | Variant::Jigsaw(_)
            | Variant::AllDotsGiven => {}
            Variant::Windoku => switches.add("windoku", ()),
            Variant::AntiKnight => switches.add("anti-knight", ()),
            Variant::AntiKing => switches.add("anti-king", ()),
            Variant::Cage { cells, sum } => {
                let sum = sum.map_or_else(String::new, |sum| format!(", sum = {sum}"));
                lists.add("cages", format!("{{ cells = {}{sum} }}", names(cells)));
            }
            Variant::Thermometer(cells) => lists.add("thermometers", names(cells)),
            Variant::Arrow { circle, shaft } => {
                lists.add("arrows", names(&[&[*circle], &shaft[..]].concat()))
            }
            &Variant::WhiteDot(a, b) => lists.add("kropki.white", names(&[a, b])),
            &Variant::BlackDot(a, b) => lists.add("kropki.black", names(&[a, b])),
            Variant::RowSandwich { row, sum } => {
                lines.push(format!("sandwich.rows.{} = {sum}", row + 1))
            }
            Variant::ColumnSandwich { column, sum } => {
                lines.push(format!("sandwich.columns.{} = {sum}", column + 1))
            }
            Variant::Marking(own) if own.kind.definition().form == Form::Switch => {
                switches.add(own.kind.key(), ())
            }
            Variant::Marking(own) => lists.add(own.kind.key(), item(own)),
        }
    }
    // A sandwich may be given from both sides.
    lines.sort();
    lines.dedup();
    lines.extend(switches.0.iter().map(|(key, _)| format!("{key} = true")));
    lines.extend(lists.0.iter().map(|(key, items)| match &items[..] {
        [item] => format!("{key} = [{item}]"),
        _ => format!("{key} = [\n    {},\n]", items.join(",\n    ")),
    }));
    lines
}

fn item(marking: &Marking) -> String {
    let cells = names(&marking.cells);
    match (marking.kind.definition().numbers, &marking.numbers[..]) {
        (Numbers::Digits(key), digits) => format!("{{ cells = {cells}, {key} = {digits:?} }}"),
        (Numbers::Optional(key) | Numbers::Required(key), [number]) => {
            format!("{{ cells = {cells}, {key} = {number} }}")
        }
        _ => cells,
    }
}
