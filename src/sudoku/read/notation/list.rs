//! The arrays of any programming language. Each innermost one is a row, or all the cells.

use super::{Part, Parts};
use crate::sudoku::read::text::{line::has_remains, markup::without_syntax};
use crate::sudoku::read::token::{Mark, is_word, tokens};

const BRACKETS: [char; 4] = ['[', '{', ']', '}'];

fn is_cells(text: &str) -> bool {
    text.lines().flat_map(tokens).all(|token| Mark::of(token).is_some())
}

/// Whether it looks like a row, though a cell may be damaged. Brackets around less are decoration.
fn is_row(text: &str) -> bool {
    let words = text.lines().flat_map(tokens).filter(|token| is_word(token)).count();
    let cells = text.lines().flat_map(tokens).count().max(text.matches(',').count() + 1);
    cells >= 4 && 4 * words <= cells && !text.contains("/*")
}

/// Whether the line ends within a list that has only cells so far.
pub fn is_open(line: &str) -> bool {
    let line = if line.contains(['[', '{']) { without_syntax(line) } else { return false };
    line.rsplit_once(['[', '{']).is_some_and(|(_, rest)| is_cells(rest))
}

/// Whether the line carries on with an open list.
pub fn goes_on(line: &str) -> bool {
    let line = without_syntax(line);
    !line.trim().is_empty() && line.split([']', '}']).next().is_some_and(is_cells)
}

pub fn is_list(text: &str) -> bool {
    let has_row = |part: &str| part.split([']', '}']).take(1).any(is_row) || is_cells(part);
    text.contains(['[', '{']) && without_syntax(text).split(['[', '{']).skip(1).any(has_row)
}

pub fn read(text: &str) -> Parts {
    let text = text.lines().map(without_syntax).collect::<Vec<_>>().join("\n");
    let (mut parts, mut line) = (Vec::new(), 0);
    for (group, end) in text.split(BRACKETS).zip(text.matches(BRACKETS).chain([""])) {
        let rows = (line..).zip(group.lines()).filter(|(_, row)| !row.trim().is_empty());
        let (first, cells) = (rows.clone().next(), group.lines().flat_map(tokens).count());
        line += group.matches('\n').count();
        let Some((first, _)) = first else { continue };
        let is_row = is_row(group) && group.matches(": ").count() < 4;
        if is_row && is_cells(group) && cells != rows.clone().count().pow(2) {
            parts.push((first, Part::Text(group.replace('\n', " "))));
        } else if is_row || has_remains(group) || group.contains('"') && cells > 0 {
            parts.extend(rows.map(|(line, row)| (line, Part::Text(row.into()))));
        } else if end.is_empty() && cells > 0 && is_cells(group) && is_open(&text) {
            parts.push((first, Part::Puzzle(Err("the list breaks off before its end".into()))));
        } else if cells > 0 {
            parts.push((first, Part::Aside(group.into())));
        }
    }
    parts
}
