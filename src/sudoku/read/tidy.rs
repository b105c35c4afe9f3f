//! Takes from a line what only dresses it: typography, quotes, markup and remarks.

use std::borrow::Cow;

use super::token::{
    Mark, characters, false_blank, is_digit_or_blank, is_separator, is_word, tokens,
};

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

pub fn is_comment(line: &str) -> bool {
    // `#12 53..7…` numbers a puzzle.
    let numbered = line.strip_prefix('#').and_then(|rest| rest.split_once([' ', '\t', ':', ',']));
    let is_numbered =
        numbered.is_some_and(|(number, rest)| number.parse::<u32>().is_ok() && has_puzzle(rest));
    !is_numbered
        && ["#", "//", "%", "```", "<!--", "\\begin", "\\end"]
            .iter()
            .any(|start| line.starts_with(start))
        && false_blank(line).is_none()
}

/// Whether it starts or ends a block of code in Markdown.
pub fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

fn has_puzzle(text: &str) -> bool {
    tokens(text).any(|token| token.len() >= 81)
}

/// The lines of a string that has `\n` after each row or puzzle, and what stands around it.
pub fn escaped_lines(line: &str) -> Option<Vec<String>> {
    let ends_row = |&(end, _): &(usize, &str)| {
        line[..end]
            .trim_end_matches("\\r")
            .ends_with(|last| is_digit_or_blank(last) || is_separator(last))
    };
    if line.match_indices("\\n").filter(ends_row).count() < 3 {
        return None;
    }
    let text = line.replace("\\r", "").replace("\\t", "\t").replace("\\n", "\n");
    Some(text.split(['\n', '"', '\'']).map(String::from).collect())
}

/// The line without what a programming or markup language puts around cells.
pub fn without_syntax(line: &str) -> Cow<'_, str> {
    let starts = [" # ", "\t# ", " //", ",//", " % ", "\\\\", "\\hline"];
    let end = starts.iter().filter_map(|start| line.find(start)).min();
    let end = end.filter(|&end| has_puzzle(&line[..end]) || !has_puzzle(&line[end..]));
    let end = end.filter(|_| false_blank(line).is_none());
    let line = &line[..end.unwrap_or(line.len())];
    // A quoted message, or a prompt.
    let mut line = Cow::from(line.trim_start_matches("> ").trim_start_matches('>'));
    if let Some((before, rest)) = line.split_once("/* ")
        && let Some((_, after)) = rest.split_once(" */")
    {
        line = [before, after].concat().into();
    }
    if line.contains("Some(") {
        line = unwrapped(&line, "Some(").into();
    }
    for (dress, bare) in [("Just ", ""), ("; ...", ";"), ("&nbsp;", " ")] {
        if line.contains(dress) {
            line = line.replace(dress, bare).into();
        }
    }
    if line.contains("<t") || line.contains("</t") {
        line = table_as_lists(&line).into();
    }
    for quote in ['"', '\''] {
        if line.contains(quote) && line.matches(quote).count().is_multiple_of(2) {
            line = unquoted(&line, quote).into();
        }
    }
    line
}

/// The line with only the argument of each `call`.
fn unwrapped(line: &str, call: &str) -> String {
    let mut parts = line.split(call);
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |line, part| line + &part.replacen(')', "", 1))
}

/// An HTML table's rows as lists of quoted cells.
fn table_as_lists(line: &str) -> String {
    let mut parts = line.split('<');
    let mut lists = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (tag, text) = part.split_once('>').unwrap_or((part, ""));
        match tag.split(' ').next().unwrap_or_default() {
            "tr" => lists.push('['),
            "/tr" | "/table" => lists.push(']'),
            "td" | "th" => lists.push('"'),
            "/td" | "/th" => lists.push_str("\","),
            "b" | "/b" | "table" | "tbody" | "/tbody" | "thead" | "/thead" => {}
            _ => lists.extend(["<", tag, ">"]),
        }
        lists.push_str(text);
    }
    lists
}

/// Quotes keep empty cells from vanishing, so those become dots.
fn unquoted(line: &str, quote: char) -> String {
    let parts = line.split(quote).enumerate().map(|(index, part)| match part {
        _ if index % 2 == 0 => Cow::from(part),
        "" | " " => ".".into(),
        _ if matches!(part.len(), 9 | 81) && has_spaces_for_blanks(part) => {
            part.replace(' ', ".").into()
        }
        _ => part.into(),
    });
    parts.collect::<Vec<_>>().join(" ")
}

pub fn has_spaces_for_blanks(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
}

/// The cells of a line that also has words: `Row 1: …`, `grid = …`, `… <- the hard row`.
pub fn without_words(line: &str) -> &str {
    let trimmed = line.trim_start_matches([' ', '|']);
    for name in ["row", "line"] {
        if let Some((start, rest)) = trimmed.split_at_checked(name.len())
            && start.eq_ignore_ascii_case(name)
            && rest.trim_start_matches([' ', '_']).starts_with(|next: char| next.is_ascii_digit())
        {
            return rest.trim_start_matches([' ', '_']);
        }
    }
    if let Some((name, value)) = line.split_once('=')
        && name.trim_start().starts_with(char::is_alphabetic)
        && tokens(name).count() <= 3
        && characters(value).count() == 9
        && is_cells(value)
    {
        return value;
    }
    let mut words = tokens(line).filter(|token| is_word(token));
    let Some(first) = words.next() else { return line };
    let last = words.next_back().unwrap_or(first);
    let before = line[..offset(line, first)].trim_end_matches([' ', '<', '>', '#']);
    let before = before.strip_suffix("<-").unwrap_or(before);
    let after = line[offset(line, last) + last.len()..].trim_start_matches(is_separator);
    let marks = |text| tokens(text).take_while(|token| Mark::of(token).is_some()).count();
    let has_cells = |text, least| characters(text).count() >= least && is_cells(text);
    if marks(before) >= 4 || (has_cells(before, 9) && first.contains(char::is_lowercase)) {
        before
    } else if marks(after) >= 9 || has_cells(after, 64) {
        after
    } else {
        line
    }
}

fn is_cells(text: &str) -> bool {
    characters(text).all(|cell| cell.starts_with(is_digit_or_blank))
}

/// Where in `text` its slice `part` starts.
pub fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
