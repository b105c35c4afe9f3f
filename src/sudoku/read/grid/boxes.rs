//! The shape of the boxes, as a grid's frame or spacing shows it.

use super::super::token::{WALLS, tokens};
use super::View;

/// How many rows a box has, if the grid shows that.
pub fn height(rows: &[View]) -> Result<Option<usize>, String> {
    let size = rows.len();
    let is_divisor = |&count: &usize| 1 < count && count < size && size.is_multiple_of(count);
    let bands = (2..size)
        .filter(is_divisor)
        .find(|&height| (1..size).all(|row| rows[row].is_parted == row.is_multiple_of(height)));
    // There are as many boxes side by side as a box has rows.
    let walled = |text: &str| text.trim().split(WALLS).filter(|part| !part.is_empty()).count();
    let grouped = |text: &str| tokens(text).count();
    let spaced = |text: &str| text.split("  ").filter(|part| !part.trim().is_empty()).count();
    let counts: [&dyn Fn(&str) -> usize; 3] = [&walled, &grouped, &spaced];
    let stacks = counts.into_iter().find_map(|count| {
        Some(count(rows[0].text))
            .filter(|&first| is_divisor(&first) && rows.iter().all(|row| count(row.text) == first))
    });
    match (bands, stacks) {
        (Some(bands), Some(stacks)) if bands == stacks => Ok(Some(bands)),
        _ if size.isqrt().pow(2) == size => Ok(None),
        (Some(bands), Some(stacks)) => Err(format!(
            "the frame shows boxes of {bands}×{}, which do not hold {size} cells; give the right \
             ones with --box",
            size / stacks
        )),
        _ => Ok(bands.or(stacks)),
    }
}
