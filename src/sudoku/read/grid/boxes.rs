//! The shape of the boxes, as a grid's frame or spacing shows it.

use std::collections::BTreeSet;

use super::Row;
use crate::sudoku::read::token::WALLS;

/// How many rows a box has, if the grid of the `kept` rows shows that. Where every cell is framed,
/// the boxes' lines are those that differ from the rest.
pub fn height(rows: &[Row], kept: &[usize]) -> Result<Option<usize>, String> {
    let size = kept.len();
    let is_divisor = |&count: &usize| 1 < count && count < size && size.is_multiple_of(count);
    let above = |row: usize| {
        let between = rows[kept[row - 1] + 1..kept[row]].iter().map(|rule| rule.text.trim());
        // Rules of one kind may differ in length.
        (between.flat_map(str::chars).collect::<BTreeSet<_>>(), rows[kept[row]].gap)
    };
    let bands = (2..size).filter(is_divisor).find(|&height| {
        (1..size).all(|row| (above(row) == above(height)) == row.is_multiple_of(height))
    });
    // There are as many boxes side by side as a box has rows.
    let stacks = ["||", "!", "|", ":", "  ", " "].into_iter().find_map(|wall| {
        let is_box = |part: &&str| !part.trim_matches(WALLS).is_empty();
        let boxes = |row: usize| rows[row].text.trim().split(wall).filter(is_box);
        let first = Some(boxes(kept[0]).count()).filter(is_divisor)?;
        kept.iter().all(|&row| boxes(row).count() == first).then_some(first)
    });
    match (bands, stacks) {
        _ if size.isqrt().pow(2) == size && bands != stacks => Ok(None),
        (Some(a), Some(b)) if a != b => Err("the drawn boxes do not fit; give --box".into()),
        _ => Ok(bands.or(stacks)),
    }
}
