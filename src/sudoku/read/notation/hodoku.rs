//! A line of HoDoKu's library: `:technique:candidates:grid:deleted:…`.

use super::Parsed;
use crate::sudoku::Digits;
use crate::sudoku::read::plain;
use crate::sudoku::read::token::is_fragment;

pub fn is_position(line: &str) -> bool {
    let technique = line.strip_prefix(':').and_then(|fields| fields.get(..4));
    technique.is_some_and(|code| code.bytes().all(|byte| byte.is_ascii_digit()))
}

pub fn parse(line: &str) -> Parsed {
    let mut fields = line.split(':').skip(3);
    // A plus marks a digit that was placed rather than given.
    let sudoku = plain::classic(&fields.next().unwrap_or_default().replace('+', ""))?;
    let mut marks = [Digits::up_to(9); 81];
    for word in fields.next().unwrap_or_default().split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', col @ b'1'..=b'9'] = word.as_bytes() else {
            return Err(format!(
                "{word:?} is not a deleted candidate: a digit, a row and a column"
            ));
        };
        let cell = &mut marks[usize::from(row - b'1') * 9 + usize::from(col - b'1')];
        *cell = *cell - Digits::from_iter([digit - b'0']);
    }
    if fields.any(is_fragment) {
        return Err("the line has a second grid".into());
    }
    match marks == [Digits::up_to(9); 81] {
        true => Ok(sudoku),
        false => sudoku.with_pencilmarks(marks).map_err(|fault| fault.to_string()),
    }
}
