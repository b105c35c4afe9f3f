//! Takes from a line what only surrounds its cells: comments, syntax, labels and remarks.

use crate::sudoku::read::token::{
    DELIMITERS, Mark, characters, false_blank, is_digit_or_blank, is_fragment, is_marked, is_word,
    offset, tokens,
};

/// What programs and spreadsheets write, and what it stands for.
#[rustfmt::skip]
const SPELLINGS: [(&str, &str); 12] = [
    ("Some(", ""), ("Just ", ""), ("; ...", ";"), ("#N/A", "NA"), ("N/A", "NA"), ("n/a", "NA"),
    ("\\hline", "="), ("[ ]", "[.]"), ("( )", "."), ("c(", " "), ("(", " "), (")", " "),
];

pub fn is_comment(line: &str) -> bool {
    let starts = ["#", "//", "%", "```", "\\begin", "\\end"];
    let Some(rest) = starts.iter().find_map(|start| line.trim().strip_prefix(start)) else {
        return false;
    };
    let (first, others) = rest.split_once([' ', '\t', ',', ';', ':']).unwrap_or((rest, ""));
    // `#12 53..7…` numbers a puzzle.
    let is_numbered = first.len() < 9 && first.contains(char::is_numeric) && is_fragment(others);
    // A spreadsheet writes `#DIV/0!` or `#N/A` in a cell, and `###` in one that is too narrow.
    let is_row = others.contains(DELIMITERS) && tokens(others).all(|each| Mark::of(each).is_some());
    let is_error = first.starts_with(|next: char| next.is_uppercase() || "#¡¿".contains(next))
        && (is_row || first == "N/A" || first.ends_with(['!', '?']));
    // The marker stands in a first cell, or the comment has lost its line end.
    let words = rest.trim_end_matches(is_digit_or_blank);
    let least = if words.ends_with(' ') { 82 } else { 80 + usize::from(!words.is_empty()) };
    let is_glued = is_marked(&rest[words.len()..]) && rest.len() - words.len() >= least;
    !is_numbered && !is_error && !is_glued && false_blank(line).is_none()
}

/// The line without what a programming or markup language puts around cells, brackets aside.
pub fn without_syntax(line: &str) -> String {
    if line.bytes().all(|byte| byte.is_ascii_digit() || b" .,|\t-_".contains(&byte)) {
        return line.into();
    }
    let has_puzzle = |text: &str| tokens(text).any(|token| token.len() >= 81);
    let ends = [" # ", "\t# ", " //", ",//", " % ", "\\\\"].map(|start| line.find(start));
    let end = ends.into_iter().flatten().min().filter(|_| false_blank(line).is_none());
    let end = end.filter(|&end| has_puzzle(&line[..end]) || !has_puzzle(&line[end..]));
    // A quoted message, or a prompt.
    let line = line[..end.unwrap_or(line.len())].trim_start_matches("> ").trim_start_matches('>');
    let used = SPELLINGS.iter().filter(|(from, _)| line.contains(from));
    let line = used.fold(line.to_owned(), |line, (from, to)| line.replace(from, to));
    let parts = line.split(['"', '\'']).enumerate().map(|(index, part)| match part.len() {
        9 | 81 if index % 2 == 1 && has_spaces_for_blanks(part) => part.replace(' ', "."),
        _ => part.into(),
    });
    parts.collect::<Vec<_>>().join("\"")
}

pub fn has_spaces_for_blanks(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
}

/// The cells of a line that also has words: `Row 1: …`, `grid = …`, `… <- the hard row`.
pub fn without_words(line: &str) -> &str {
    let end = |word: &str| offset(line, word) + word.len();
    let is_name = |word: &&str| is_word(word) || line[end(word)..].starts_with(" = ");
    let words = || tokens(line).filter(is_name);
    let Some(first) = words().next() else { return line };
    let before = line[..offset(line, first)].trim_end_matches([' ', '<', '>', '#']);
    let ends = words().skip(1).map(|word| offset(line, word)).chain([line.len()]);
    let stretches = words().zip(ends).map(|(word, next)| &line[end(word)..next]);
    let after = stretches.max_by_key(|stretch| stretch.len()).unwrap_or_default();
    let cells = |text| characters(text).take_while(|cell| cell.contains(is_digit_or_blank)).count();
    match first.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("row")) {
        true if cells(after) >= 4 => line[offset(line, first) + 3..].trim_start_matches([' ', '_']),
        _ if cells(before) >= 4 && tokens(before).count() >= 4 || cells(before) >= 9 => {
            before.strip_suffix("<-").unwrap_or(before)
        }
        _ if tokens(after).count() >= 9 || cells(after) >= 4 && after.contains('"') => after,
        _ => line,
    }
}
