//! Undoes what a word processor, a terminal or another script does to digits, blanks and frames.

use std::borrow::Cow;

/// The line with ASCII for each digit, blank, space and piece of frame.
pub fn ascii(line: &str) -> Cow<'_, str> {
    if line.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t')) {
        return line.into();
    }
    let mut parts = line.split("\x1b[");
    let mut line = parts.next().unwrap_or_default().to_owned();
    // The rest of each colour code.
    line.extend(parts.map(|part| part.split_once('m').map_or(part, |(_, text)| text)));
    // A word processor makes one character of three dots.
    line.replace('…', "...").chars().filter_map(plain).collect()
}

fn plain(character: char) -> Option<char> {
    let shifted = |from: char, to: char| char::from_u32(character as u32 - from as u32 + to as u32);
    Some(match character {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{20e3}' | '\x1a' => {
            return None;
        }
        '！'..='～' => return shifted('！', '!'),
        '٠'..='٩' => return shifted('٠', '0'),
        '۰'..='۹' => return shifted('۰', '0'),
        '०'..='९' => return shifted('०', '0'),
        '①'..='⑨' => return shifted('①', '1'),
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '‖' => '|',
        '─'..='╿' => '+',
        '·' | '•' | '∙' | '⋅' | '・' | '。' | '□' | '☐' | '◻' | '⬜' | '○' | '◯' | '〇' => {
            '.'
        }
        '‐'..='―' | '−' => '-',
        '×' => 'x',
        '、' => ',',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '\t' => '\t',
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}
