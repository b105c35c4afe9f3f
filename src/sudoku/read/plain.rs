//! The commonest lines, read quickly. All that this leaves takes the general way.

use super::names;
use super::token::{is_fragment, offset};
use crate::Sudoku;
use crate::sudoku::Board;

const BETWEEN: [char; 5] = [' ', '\t', ',', ';', ':'];
const POSITIONS: &[u8; 81] =
    b"123456789123456789123456789123456789123456789123456789123456789123456789123456789";

/// 81 digits or dots and nothing else, in a form that compiles to vector code.
#[inline]
pub fn plain(text: &str) -> Option<Sudoku> {
    let mut digits = <[u8; 81]>::try_from(text.as_bytes()).ok()?;
    let (mut largest, mut misplaced) = (0, 0_u8);
    for (cell, &position) in digits.iter_mut().zip(POSITIONS) {
        *cell = if *cell == b'.' { 0 } else { cell.wrapping_sub(b'0') };
        largest = largest.max(*cell);
        misplaced += u8::from((*cell != 0) & (*cell != position - b'0'));
    }
    // With no 9, and dots for blanks, 0 may be a digit.
    let is_sure = largest == 9 || (largest < 9 && !(text.contains('0') && text.contains('.')));
    // Each digit in the column of its own number is the mark of a row of candidates, typos aside.
    (is_sure && misplaced > 2).then(|| Sudoku::new(Board::classic(digits)))
}

/// A plain puzzle among remarks too short to be a piece of another, or before its solution. It comes with
/// the text before it.
#[inline]
pub fn among_remarks(text: &str) -> Option<(&str, Sudoku)> {
    if text.len() <= 81 {
        return Some(("", plain(text)?));
    }
    let is_simple = text.starts_with(|first: char| first.is_alphanumeric() || first == '.');
    let (mut found, mut words) = (None::<(&str, Sudoku)>, String::new());
    let mut rest = Some(text).filter(|_| is_simple && text.len() < 250 && !text.contains('"'))?;
    while !rest.is_empty() {
        let has_room = rest.get(81..).is_some_and(|end| end.is_empty() || end.starts_with(BETWEEN));
        let sudoku = has_room.then(|| plain(&rest[..81])).flatten();
        let end = sudoku.as_ref().map(|_| 81).or_else(|| rest.find(BETWEEN)).unwrap_or(rest.len());
        match (&found, sudoku, &rest[..end]) {
            (None, Some(first), _) if first.board().digits().contains(&0) => {
                found = Some((&text[..offset(text, rest)], first));
            }
            (Some((_, puzzle)), Some(full), _) if is_solution(full.board(), puzzle.board()) => {}
            (.., field) if end >= 40 || !field.is_ascii() || is_fragment(field) => return None,
            // IDs in hexadecimal, ratings and dates have no such letter.
            (.., field) if field.bytes().any(|byte| byte | 32 > b'f') => words.extend([field, ":"]),
            _ => {}
        }
        rest = rest.get(end + 1..).unwrap_or_default();
    }
    found.filter(|_| names::find(&words).is_empty())
}

/// Whether it is nine digits or dots, perhaps spaced, that cannot be the columns' labels.
pub fn is_row(text: &str) -> bool {
    let cells = || text.bytes().filter(|&byte| byte != b' ');
    let are_plain = text.len() < 19 && cells().all(|cell| cell == b'.' || cell.is_ascii_digit());
    are_plain && cells().count() == 9 && !cells().is_sorted_by(|a, b| a < b)
}

fn is_solution(solution: &Board, puzzle: &Board) -> bool {
    let agrees = |(&digit, &given): (&u8, &u8)| (digit != 0) & ((given == 0) | (given == digit));
    solution.digits().iter().zip(puzzle.digits()).fold(true, |all, pair| all & agrees(pair))
}
