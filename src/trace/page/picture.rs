//! What a page draws: the model's own picture, completed with its first grid.

use std::collections::HashSet;

use crate::model::{Figure, Mark, MarkKind, Picture};
use crate::trace::Header;
use crate::trace::board::Board;

pub(super) fn of(header: &Header) -> Picture {
    let mut picture = header.picture.clone();
    picture.title = picture.title.and_then(puzzle_name);
    let Some(Board { height, width, ref cells, boxes }) = header.board else { return picture };
    let drawn: HashSet<usize> = picture.figures.iter().flat_map(Figure::vars).collect();
    if picture.figures.iter().any(Figure::is_on_the_board)
        || cells.iter().any(|var| drawn.contains(var))
    {
        return picture;
    }
    let cells = (0..).zip(cells).map(|(cell, &var)| (var, (cell / width, cell % width))).collect();
    picture.figures.insert(0, Figure::Cells { cells, symbols: Vec::new() });

    let has_regions = picture.marks.iter().any(|mark| mark.kind == MarkKind::Region);
    if let Some((high, wide)) = boxes.filter(|_| !has_regions) {
        let tops = (0..height).step_by(high);
        let corners = tops.flat_map(|top| (0..width).step_by(wide).map(move |left| (top, left)));
        picture.marks.extend(corners.map(|(top, left)| {
            Mark::region((0..high * wide).map(|cell| (top + cell / wide, left + cell % wide)))
        }));
    }
    picture
}

/// A model without a title goes by its source file, and `star_battle.rs` is about "Star battle".
fn puzzle_name(title: String) -> Option<String> {
    let Some(stem) = title.strip_suffix(".rs") else { return Some(title) };
    let mut letters = stem.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    let name = letters.next()?.to_uppercase().chain(letters).collect();
    (!matches!(stem, "main" | "lib" | "mod")).then_some(name)
}
