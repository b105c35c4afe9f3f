//! A `<game>` of OpenSudoku's XML. Its `data` is 81 digits, or a version and then fields for each cell.

use super::Parsed;
use crate::sudoku::read::plain;

pub fn tags(line: &str) -> Vec<&str> {
    line.split('<').skip(1).collect()
}

pub fn is_game(tag: &str) -> bool {
    tag.starts_with("game ") && tag.contains(" data=")
}

pub fn parse(tag: &str) -> Parsed {
    let (_, value) = tag.split_once(" data=").unwrap_or_default();
    let quoted = |quote: char| value.strip_prefix(quote)?.split_once(quote);
    let (data, _) = quoted('"').or(quoted('\'')).ok_or("the game's data has no closing quote")?;
    let Some((_, cells)) = data.split_once("&#10;") else { return plain::classic(data) };
    let fields: Vec<&str> = cells.split_terminator('|').collect();
    if !matches!(fields.len(), 243 | 324) {
        return Err(format!(
            "the game has {} fields, not 3 or 4 for each of 81 cells",
            fields.len()
        ));
    }
    // A cell is its value, its notes, and whether the player may edit it.
    let givens = fields.chunks(fields.len() / 81).map(|cell| match *cell {
        [value, .., "0"] => Ok(value),
        [.., "1"] => Ok("0"),
        _ => Err(format!("the cell {:?} does not end in 0 or 1", cell.join("|"))),
    });
    plain::classic(&givens.collect::<Result<String, _>>()?)
}
