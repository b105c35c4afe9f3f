//! Takes from a line what only dresses its cells: comments, quotes, markup, labels and remarks.

use std::borrow::Cow;

use crate::sudoku::read::token::{
    Mark, characters, false_blank, is_digit_or_blank, is_fragment, is_separator, is_word, offset,
    tokens,
};

/// What programs and spreadsheets write, and what it stands for.
const SPELLINGS: [(&str, &str); 6] =
    [("Just ", ""), ("; ...", ";"), ("&nbsp;", " "), ("#N/A", "NA"), ("N/A", "NA"), ("n/a", "NA")];

pub fn is_comment(line: &str) -> bool {
    let Some(rest) = ["#", "//", "%", "```", "<!--", "\\begin", "\\end"]
        .iter()
        .find_map(|start| line.strip_prefix(start))
    else {
        return false;
    };
    // `#12 53..7…` numbers a puzzle.
    let (number, numbered) =
        rest.split_once([' ', '\t']).or(rest.split_once([':', ','])).unwrap_or_default();
    let is_numbered =
        number.len() < 9 && number.contains(char::is_numeric) && is_fragment(numbered);
    // The marker stands in a first cell, or the comment has lost its line end.
    let cells = rest.bytes().rev().take_while(|&byte| is_digit_or_blank(byte.into())).count();
    let is_glued = rest[rest.len() - cells..].contains(|next| matches!(next, '1'..='9'))
        && match rest.len() - cells {
            0 => cells == 80,
            start => {
                cells >= 81 && (cells > 81 || rest.as_bytes()[start - 1].is_ascii_alphabetic())
            }
        };
    !is_numbered && !is_glued && !line.starts_with("#N/A") && false_blank(line).is_none()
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
    (line.match_indices("\\n").filter(ends_row).count() >= 3).then(|| {
        let text = line.replace("\\r", "").replace("\\t", "\t").replace("\\n", "\n");
        text.split(['\n', '"', '\'']).map(String::from).collect()
    })
}

/// The line without what a programming or markup language puts around cells.
pub fn without_syntax(line: &str) -> Cow<'_, str> {
    let starts = [" # ", "\t# ", " //", ",//", " % ", "\\\\", "\\hline"];
    let end = starts.iter().filter_map(|start| line.find(start)).min();
    let end = end.filter(|&end| has_puzzle(&line[..end]) || !has_puzzle(&line[end..]));
    let line = &line[..end.filter(|_| false_blank(line).is_none()).unwrap_or(line.len())];
    // A quoted message, or a prompt.
    let mut line = Cow::from(line.trim_start_matches("> ").trim_start_matches('>'));
    if let Some((before, rest)) = line.split_once("/* ")
        && let Some((_, after)) = rest.split_once(" */")
    {
        line = [before, after].concat().into();
    }
    if let Some((before, calls)) = line.split_once("Some(") {
        line = calls
            .split("Some(")
            .fold(before.to_owned(), |line, call| line + &call.replacen(')', "", 1))
            .into();
    }
    for (spelling, meaning) in SPELLINGS {
        if line.contains(spelling) {
            line = line.replace(spelling, meaning).into();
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
