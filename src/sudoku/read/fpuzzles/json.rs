//! A whole f-puzzles object: its grid, its rules, and what must be said of the rest.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{grid, rules, written};
use crate::sudoku::read::entry::Notes;
use crate::sudoku::variants::definition::Link;
use crate::sudoku::{Board, Entry, Shape, Sudoku};

/// lz-string's output can grow as the square of its input.
const LONGEST_LINK: usize = 32 << 10;
/// Keys that change how the sites behave or what they hide, and no solution.
const SETTINGS: &str = "highlightConflicts disabledlogic truecandidatesoptions successMessage \
    fogofwar foglight triggereffect";
const DRAWINGS: [&str; 5] = ["line", "text", "circle", "rectangle", "cage"];

#[derive(Deserialize)]
struct Puzzle {
    size: usize,
    grid: Vec<Vec<Map<String, Value>>>,
    title: Option<String>,
    author: Option<String>,
    ruleset: Option<String>,
    #[serde(default)]
    solution: Value,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

pub fn read_compressed(payload: &str) -> Result<Entry, String> {
    if payload.len() > LONGEST_LINK {
        return Err(format!("the link is longer than {LONGEST_LINK} characters"));
    }
    let text = lz_str::decompress_from_base64(payload).map(|text| String::from_utf16_lossy(&text));
    let whole = text.filter(|text| text.trim_end().ends_with('}'));
    read(&whole.ok_or("the link is damaged or cut short")?)
}

pub fn read(text: &str) -> Result<Entry, String> {
    let Puzzle { size, grid, title, author, ruleset, mut solution, rest } =
        serde_json::from_str(text).map_err(|fault| format!("in the f-puzzles JSON: {fault}"))?;
    let usual = Shape::of_size(size).map_err(|fault| fault.to_string())?;
    if grid.len() != size || grid.iter().any(|row| row.len() != size) {
        return Err(format!("the size is {size}, but the grid is not {usual}"));
    }
    let cells: Vec<Value> = grid.into_iter().flatten().map(Value::from).collect();
    let mut variants = Vec::new();
    for (key, value) in &rest {
        let is_unset =
            value.is_null() || *value == false || value.as_array().is_some_and(Vec::is_empty);
        if !is_unset && !SETTINGS.split(' ').chain(DRAWINGS).any(|other| other == key) {
            variants.extend(rules::read(key, value, size)?);
        }
    }
    let sudoku = grid::puzzle(usual, &cells).and_then(|sudoku| sudoku.with_variants(variants));
    let sudoku = sudoku.map_err(|fault| fault.to_string())?;
    let attempt = Some(grid::filled(usual, &cells, true).map_err(|fault| fault.to_string())?);
    let [title, author, mut rules] = [title, author, ruleset].map(Option::unwrap_or_default);
    let mut marks =
        Vec::from_iter(cells.iter().any(grid::is_coloured).then(|| "a coloured cell".into()));
    for key in DRAWINGS {
        for drawing in rest.get(key).and_then(Value::as_array).into_iter().flatten() {
            // SudokuPad takes its fog and its notes from the text of cages.
            let text = drawing["value"].as_str().unwrap_or_default();
            match (key, text.split_once(": ").unwrap_or((text, ""))) {
                ("cage", ("rules", more)) => rules.extend(["\n", more]),
                ("cage", ("solution", digits)) => solution = digits.into(),
                ("cage", ("FOW" | "FOGLIGHT" | "title" | "author" | "msgcorrect", _)) => {}
                _ if shows_variant(drawing, &sudoku) => {}
                _ => marks.push(format!("a cosmetic {key} {text}").trim().to_owned()),
            }
        }
    }
    marks.dedup();
    let mut unread = written::unread(&rules, &title, &sudoku);
    unread.parts.extend(marks);
    let (solution, unread) = (stated(&solution, &sudoku)?, Some(unread));
    let notes = Notes { title, author, rules, solution, unread, attempt };
    Ok(Entry { notes: Some(Box::new(notes)), ..Entry::from(sudoku) })
}

/// Whether a plug-in drew it for a variant that is encoded too. Early plug-ins did not say for which.
fn shows_variant(drawing: &Value, sudoku: &Sudoku) -> bool {
    let squashed = |name: &str| name.to_lowercase().replace(' ', "");
    let source = drawing["fromConstraint"].as_str().map(squashed);
    sudoku.markings().iter().map(|own| own.kind.definition()).any(|own| {
        let Link::Plugin(name) = own.link else { return false };
        let is_its =
            |source: &String| [name, own.noun].iter().any(|own| source.contains(&squashed(own)));
        source.as_ref().map_or(drawing["isNewConstraint"] == true, is_its)
    })
}

/// The solution, from a list or a text. One with blanks is checked too, but then vouches for nothing.
fn stated(solution: &Value, sudoku: &Sudoku) -> Result<Option<Board>, String> {
    let values: Value = match solution.as_str() {
        Some(text) if text.contains(',') => text.split(',').collect(),
        Some(text) => text.split_whitespace().flat_map(str::chars).map(String::from).collect(),
        None => solution.clone(),
    };
    let digit = |value| rules::number(value).map_or(0, |digit| digit.min(255) as u8);
    let digits: Vec<u8> = values.as_array().into_iter().flatten().map(digit).collect();
    if digits.iter().all(|&digit| digit == 0) {
        return Ok(None);
    }
    let board =
        Board::new(sudoku.shape(), &digits).map_err(|fault| format!("in `solution`: {fault}"))?;
    sudoku.check_solution(&board).map_err(|fault| fault.to_string())?;
    Ok((!digits.contains(&0)).then_some(board))
}
