//! A whole f-puzzles object: its grid, its rules, and what must be said of the rest.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::grid::{self, GridCell};
use super::rules;
use super::written::unexplained;
use crate::sudoku::read::entry::Notes;
use crate::sudoku::{Board, Entry};

/// lz-string's output can grow as the square of its input.
const LONGEST_LINK: usize = 32 << 10;
/// Keys that change how the editor behaves, and not the puzzle.
const SETTINGS: [&str; 6] = [
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "successMessage",
    "fogofwar",
    "foglight",
];
const DRAWINGS: [&str; 5] = ["line", "text", "circle", "rectangle", "cage"];

#[derive(Deserialize)]
struct Puzzle {
    size: usize,
    grid: Vec<Vec<GridCell>>,
    title: Option<String>,
    author: Option<String>,
    ruleset: Option<String>,
    solution: Option<Vec<Value>>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

pub fn read_compressed(payload: &str) -> Result<Entry, String> {
    if payload.len() > LONGEST_LINK {
        return Err(format!("the link is longer than {LONGEST_LINK} characters"));
    }
    let text = lz_str::decompress_from_base64(payload).map(|text| String::from_utf16_lossy(&text));
    read(
        &text
            .filter(|text| text.trim_end().ends_with('}'))
            .ok_or("the link is damaged or cut short")?,
    )
}

pub fn read(text: &str) -> Result<Entry, String> {
    let puzzle: Puzzle =
        serde_json::from_str(text).map_err(|fault| format!("in the f-puzzles JSON: {fault}"))?;
    let (sudoku, mut variants) = (grid::read(puzzle.size, &puzzle.grid)?, Vec::new());
    let mut drawing = puzzle.grid.iter().flatten().any(GridCell::is_coloured).then_some("colour");
    for (key, value) in &puzzle.rest {
        let is_unset =
            value.is_null() || *value == false || value.as_array().is_some_and(Vec::is_empty);
        if DRAWINGS.contains(&&**key) {
            let is_of_rule = |item: &Value| {
                ["fromConstraint", "isNewConstraint"].iter().any(|key| item.get(key).is_some())
            };
            drawing = drawing
                .or((!value.as_array().into_iter().flatten().all(is_of_rule)).then_some(key));
        } else if !is_unset && !SETTINGS.contains(&&**key) {
            variants.extend(rules::read(key, value, puzzle.size)?);
        }
    }
    let sudoku = sudoku.with_variants(variants).map_err(|fault| fault.to_string())?;
    let rules = puzzle.ruleset.unwrap_or_default();
    let unread = match (drawing, unexplained(&rules, sudoku.variants())) {
        (_, Some(sentence)) => Some(format!("the written rule {sentence:?}")),
        (Some(key), None) => Some(format!("a cosmetic {key}")),
        (None, None) => None,
    };
    // Some setters leave blanks in the solution, which then checks nothing.
    let digit = |value: &Value| {
        rules::number(value).and_then(|digit| u8::try_from(digit).ok()).filter(|&digit| digit > 0)
    };
    let digits =
        puzzle.solution.and_then(|values| values.iter().map(digit).collect::<Option<Vec<u8>>>());
    let notes = Notes {
        title: puzzle.title.unwrap_or_default(),
        author: puzzle.author.unwrap_or_default(),
        solution: digits.and_then(|digits| Board::new(sudoku.shape(), &digits).ok()),
        warning: unread.map(|unread| {
            format!(
                "no rule that was read accounts for {unread}, so the puzzle may have more rules"
            )
        }),
        rules,
    };
    Entry::from(sudoku).with_notes(notes)
}
