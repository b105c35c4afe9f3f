//! Undoes what a word processor, a terminal or another script does to digits, blanks and frames.

use super::token::{DELIMITERS, characters, is_marked};

/// What a byte becomes that is not UTF-8.
const UNKNOWN: &str = "\u{fffd}";

/// The line without a terminal's colour codes, a byte order mark or the end mark of DOS.
pub fn without_codes(line: &str) -> String {
    let mut parts = line.trim_matches(['\u{feff}', '\x1a']).split("\x1b[");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |line, part| line + part.split_once('m').map_or(part, |(_, text)| text))
}

/// The line with ASCII for each digit, blank, space and piece of frame. Heavy lines stay unlike light ones.
pub fn ascii(line: &str) -> String {
    // A word processor makes one character of three dots.
    let line: String = line.replace('…', "...").chars().filter_map(plain).collect();
    if line.contains(UNKNOWN) { without_unknowns(line) } else { line }
}

/// No Western code page has a digit where UTF-8 has nothing. So an unknown byte is a quote where it
/// encloses a field, and a blank where it alone stands among the digits.
fn without_unknowns(line: String) -> String {
    let is_enclosed = |field: &str| field.len() > 5 && field.trim().starts_with(UNKNOWN);
    let cells: Vec<&str> = characters(&line).collect();
    let is_sparse = cells.len() <= 9 || cells.windows(2).any(|pair| pair == [UNKNOWN; 2]);
    if line.contains(DELIMITERS) && line.split(DELIMITERS).any(is_enclosed) {
        line.replace(UNKNOWN, "\"")
    } else if is_sparse && cells.iter().all(|&cell| cell == UNKNOWN || is_marked(cell)) {
        line.replace(UNKNOWN, ".")
    } else {
        line
    }
}

fn plain(character: char) -> Option<char> {
    let shifted = |from: char, to: char| char::from_u32(character as u32 - from as u32 + to as u32);
    Some(match character {
        ' '..='~' | '\t' => character,
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{20e3}' => return None,
        '！'..='～' => return shifted('！', '!'),
        '٠'..='٩' => return shifted('٠', '0'),
        '۰'..='۹' => return shifted('۰', '0'),
        '०'..='९' => return shifted('०', '0'),
        '①'..='⑨' => return shifted('①', '1'),
        '│' => '|',
        '┃' | '║' | '‖' => '!',
        '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => ':',
        '━' | '═' => '=',
        '┄' | '┅' | '┈' | '┉' | '╌' | '╍' => '~',
        '─'..='╿' => '+',
        _ if "·•∙⋅・。□☐◻⬜○◯〇".contains(character) => '.',
        '‐'..='―' | '−' => '-',
        '×' => 'x',
        '、' => ',',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}
