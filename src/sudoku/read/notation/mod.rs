//! Notations that have a signature. Once one matches, its parser gives a puzzle or an error.

mod hodoku;
pub mod killer;
mod opensudoku;
mod regions;
pub mod solo;

use crate::Sudoku;

type Parsed = Result<Sudoku, String>;

/// What a notation takes of a line, how its text is known, and its parser.
type Notation = (fn(&str) -> Vec<&str>, fn(&str) -> bool, fn(&str) -> Parsed);

const NOTATIONS: [Notation; 5] = [
    (opensudoku::tags, opensudoku::is_game, opensudoku::parse),
    (|line| vec![line], hodoku::is_position, hodoku::parse),
    (words, killer::is_numbers, killer::parse_numbers),
    (words, solo::is_id, solo::parse),
    (|line| line.split_whitespace().collect(), killer::is_pointers, killer::parse_pointers),
];

/// The puzzles of a line, if it is in any of these notations.
pub fn read(line: &str) -> Option<Vec<Parsed>> {
    let line = if line.contains("://") {
        &percent_decoded(&line.replace(['/', '?', '&', '=', '#'], " "))
    } else {
        line
    };
    NOTATIONS.iter().find_map(|(parts, is_match, parse)| {
        let found = parts(line).into_iter().filter(|part| is_match(part));
        Some(found.map(parse).collect::<Vec<_>>()).filter(|found| !found.is_empty())
    })
}

fn words(line: &str) -> Vec<&str> {
    line.split([' ', '\t', '"', '\'']).collect()
}

pub fn percent_decoded(text: &str) -> String {
    let mut parts = text.split('%');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |mut text, part| {
        let byte = part.get(..2).and_then(|code| u8::from_str_radix(code, 16).ok());
        text.push(byte.map_or('%', char::from));
        text + &part[byte.map_or(0, |_| 2)..]
    })
}
