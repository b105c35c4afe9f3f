//! Notations that have a signature. Once one matches, its parser gives puzzles or errors.

#[cfg(feature = "formats")]
pub mod csv;
mod hodoku;
#[cfg(feature = "formats")]
mod json;
pub mod killer;
#[cfg(feature = "formats")]
pub mod link;
pub mod list;
mod solo;
#[cfg(not(feature = "formats"))]
pub mod unavailable;
#[cfg(feature = "formats")]
mod xml;

#[cfg(not(feature = "formats"))]
pub use self::{unavailable as csv, unavailable as json, unavailable as link, unavailable as xml};
use super::entry::{Entry, Layout, Outcome};
use super::fpuzzles;
use super::text::markup::is_comment;
use crate::Sudoku;

type Parsed = Result<Sudoku, String>;
type Notation<T> = (fn(&str) -> bool, fn(&str) -> T);
/// What a record holds, each part with how many lines of the record come before it.
pub type Parts = Vec<(usize, Part)>;

pub enum Part {
    Puzzle(Result<Entry, String>),
    /// A line for the reader of free text.
    Text(String),
    /// Words that may say what the cells are.
    Aside(String),
}

const RECORDS: [Notation<Parts>; 4] = [
    (fpuzzles::is_json, |text| vec![(0, Part::Puzzle(fpuzzles::read(text)))]),
    (is_json, json::read),
    (is_markup, xml::read),
    (list::is_list, list::read),
];

const WORDS: [Notation<Parsed>; 3] = [
    (killer::is_numbers, killer::parse_numbers),
    (solo::is_id, solo::parse),
    (killer::is_pointers, killer::parse_pointers),
];

fn read<T>(notations: &[Notation<T>], text: &str) -> Option<T> {
    notations.iter().find(|(is_match, _)| is_match(text)).map(|(_, parse)| parse(text))
}

/// What a record holds. Unless it is in one of these notations, that is its lines.
pub fn read_record(text: &str) -> Parts {
    let lines = || text.lines().map(|line| Part::Text(line.into())).enumerate().collect();
    (!is_comment(text)).then(|| read(&RECORDS, text)).flatten().unwrap_or_else(lines)
}

/// The puzzles of a line, if it has any in these notations. `payloads` come from its links.
pub fn read_line(text: &str, payloads: &[String]) -> Vec<Result<Entry, String>> {
    if !payloads.is_empty() {
        return payloads.iter().map(|payload| fpuzzles::read_compressed(payload)).collect();
    } else if hodoku::is_position(text.trim()) {
        return vec![hodoku::parse(text.trim()).map(Entry::from)];
    }
    let words = text.split([' ', '\t', '"']).map(|word| word.trim_start_matches('\''));
    words.filter_map(|word| Some(read(&WORDS, word)?.map(Entry::from))).collect()
}

pub fn at(line: usize, parsed: Result<Entry, String>) -> Outcome {
    parsed.map(|entry| Entry { line, ..entry }).map_err(|cause| Layout::Line.error(line, cause))
}

/// What follows the `{` of an object that starts the text, perhaps in a list or after `name =`.
pub fn object_body(text: &str) -> Option<&str> {
    let (before, body) = text.split_once('{')?;
    let before = before.trim_end_matches([' ', '\t', '[', ',']);
    (before.is_empty() || before.ends_with('=')).then(|| body.trim_start())
}

/// Whether it is an object that stands on its own, or whose first key is quoted.
fn is_json(text: &str) -> bool {
    let body = object_body(text).filter(|body| body.contains([':', '>']) || !body.contains('}'));
    let is_bare = text.trim_start().starts_with('{') && text.contains([':', '>']);
    body.is_some_and(|body| is_bare || body.starts_with(['"', '\'']))
}

pub fn is_markup(text: &str) -> bool {
    let tag = text.trim_start().strip_prefix('<').unwrap_or_default();
    tag.starts_with(|first: char| first.is_ascii_alphabetic() || "/?!".contains(first))
        && !(tag.starts_with("NA>") || tag.starts_with("http"))
}
