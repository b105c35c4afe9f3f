//! A line of HoDoKu's library: `:technique:candidates:grid:deleted:…`.

use super::Parsed;
use crate::Sudoku;
use crate::sudoku::read::token::is_fragment;
use crate::sudoku::{Board, Digits, Shape};

pub fn is_position(line: &str) -> bool {
    line.starts_with(':') && line.get(1..5).is_some_and(|code| code.chars().all(char::is_numeric))
}

pub fn parse(line: &str) -> Parsed {
    let mut fields = line.split(':').skip(3);
    // A plus marks a digit that was placed rather than given.
    let sudoku = classic(&fields.next().unwrap_or_default().replace('+', ""))?;
    let mut marks = [Digits::up_to(9); 81];
    for word in fields.next().unwrap_or_default().split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', col @ b'1'..=b'9'] = word.as_bytes() else {
            return Err(format!("{word:?} is not a deleted digit with its row and column"));
        };
        let cell = &mut marks[usize::from(row - b'1') * 9 + usize::from(col - b'1')];
        *cell = *cell - Digits::from_iter([digit - b'0']);
    }
    match marks == [Digits::up_to(9); 81] {
        _ if fields.any(is_fragment) => Err("the line has a second grid".into()),
        true => Ok(sudoku),
        false => sudoku.with_pencilmarks(marks).map_err(|fault| fault.to_string()),
    }
}

/// 81 cells, with 0 or a dot for a blank.
pub fn classic(text: &str) -> Parsed {
    let digits = text.bytes().map(|cell| if cell == b'.' { 0 } else { cell.wrapping_sub(b'0') });
    let board = Board::new(Shape::CLASSIC, &Vec::from_iter(digits));
    board.map(Sudoku::new).or(Err("the puzzle is not 81 digits or dots".into()))
}
