//! The commonest lines, read quickly. All that this leaves takes the general way.

use super::token::{is_fragment, offset};
use crate::Sudoku;
use crate::sudoku::Board;

/// 81 digits or dots and nothing else, in a form that compiles to vector code.
#[inline]
pub fn plain(text: &str) -> Option<Sudoku> {
    let mut digits = <[u8; 81]>::try_from(text.as_bytes()).ok()?;
    let (mut largest, mut is_positional) = (0, true);
    for (cell, &position) in digits.iter_mut().zip(&POSITIONS) {
        *cell = if *cell == b'.' { 0 } else { cell.wrapping_sub(b'0') };
        largest = largest.max(*cell);
        is_positional &= (*cell == 0) | (*cell == position);
    }
    // With no 9, and dots for blanks, 0 may be a digit.
    let is_sure = largest == 9 || (largest < 9 && !(text.contains('0') && text.contains('.')));
    // Each digit in the column of its own number is the mark of a row of candidates.
    (is_sure && !is_positional).then(|| Sudoku::new(Board::classic(digits)))
}

/// As [`plain`], where a notation leaves no doubt that it is 81 cells with 0 or a dot for a blank.
pub fn classic(text: &str) -> Result<Sudoku, String> {
    let digit = |cell: char| match cell {
        '.' => Ok(0),
        _ => cell
            .to_digit(10)
            .map(|digit| digit as u8)
            .ok_or_else(|| format!("{cell:?} is not a cell")),
    };
    let digits = <[u8; 81]>::try_from(text.chars().map(digit).collect::<Result<Vec<_>, _>>()?);
    let digits = digits.map_err(|cells| format!("the puzzle has {} cells, not 81", cells.len()))?;
    Ok(Sudoku::new(Board::classic(digits)))
}

/// A plain puzzle among remarks too short to be a piece of another, or before its solution. It comes with
/// the text before it.
#[inline]
pub fn among_remarks(text: &str) -> Option<(&str, Sudoku)> {
    if text.len() <= 81 {
        return Some(("", plain(text)?));
    }
    let is_remark = |field: &str| field.len() < 40 && field.is_ascii() && !is_fragment(field);
    if !text.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '.')
        || text.len() > 250
        || text.contains('"')
    {
        return None;
    }
    let mut found: Option<(&str, Sudoku)> = None;
    for field in text.split([' ', '\t', ',', ';', ':']) {
        match (&found, plain(field)) {
            (None, Some(first)) if first.board().digits().contains(&0) => {
                found = Some((&text[..offset(text, field)], first));
            }
            (Some((_, puzzle)), Some(second)) if is_solution(second.board(), puzzle.board()) => {}
            (_, None) if is_remark(field) => {}
            _ => return None,
        }
    }
    found
}

/// Whether it is nine digits or dots, side by side or a space apart, that cannot be columns' labels.
pub fn is_row(text: &str) -> bool {
    let is_cell = |byte: &u8| matches!(byte, b'0'..=b'9' | b'.');
    let bytes = text.as_bytes();
    match bytes.len() {
        9 => bytes.iter().all(is_cell) && !text.contains("123"),
        17 => {
            bytes.chunks(2).all(|pair| is_cell(&pair[0]) && matches!(pair, [_] | [_, b' ']))
                && !text.contains("1 2 3")
        }
        _ => false,
    }
}

fn is_solution(solution: &Board, puzzle: &Board) -> bool {
    let pairs = solution.digits().iter().zip(puzzle.digits());
    pairs.fold(true, |agrees, (&digit, &given)| {
        agrees & (digit != 0) & ((given == 0) | (given == digit))
    })
}

/// 1 to 9, nine times over.
const POSITIONS: [u8; 81] = {
    let (mut positions, mut place) = ([0; 81], 0);
    while place < 81 {
        positions[place] = place as u8 % 9 + 1;
        place += 1;
    }
    positions
};
