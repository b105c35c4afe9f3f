//! What a page draws: the model's own picture, completed from the layout of its first grid.

use std::collections::HashSet;

use crate::model::{Figure, Mark, MarkKind, Picture};
use crate::trace::{Cage, Header, Layout};

pub(super) fn of(header: &Header) -> Picture {
    let mut picture = header.picture.clone();
    let Some(layout @ &Layout { height, width, .. }) = header.layout.as_ref() else {
        return picture;
    };
    let drawn: HashSet<usize> = picture.figures.iter().flat_map(Figure::vars).collect();
    if picture.figures.iter().any(Figure::is_on_the_board)
        || layout.cells.iter().any(|var| drawn.contains(var))
    {
        return picture;
    }
    let position = |&cell: &usize| (cell / width, cell % width);
    let cells = (0..).zip(&layout.cells).map(|(cell, &var)| (var, position(&cell))).collect();
    picture.figures.insert(0, Figure::Cells { cells, symbols: Vec::new() });

    let has = |kind| header.picture.marks.iter().any(|mark| mark.kind == kind);
    if !has(MarkKind::Region) {
        let boxes = layout.boxes.into_iter().flat_map(|(high, wide)| {
            let tops = (0..height).step_by(high);
            let corners =
                tops.flat_map(move |top| (0..width).step_by(wide).map(move |left| (top, left)));
            corners.map(move |(top, left)| {
                Mark::region((0..high * wide).map(|cell| (top + cell / wide, left + cell % wide)))
            })
        });
        picture.marks.extend(boxes);
        picture
            .marks
            .extend(layout.regions.iter().map(|cells| Mark::region(cells.iter().map(position))));
    }
    if !has(MarkKind::Cage) {
        let cages = layout.cages.iter().zip(clues(header, layout));
        picture.marks.extend(cages.map(|(Cage { rule, cells }, clue)| {
            Mark::cage(cells.iter().map(position)).text(clue).of_rule(Some(*rule))
        }));
    }
    picture
}

/// A trace of version 1 has no marks, so a cage's clue is what tells its rule's name from the others': `4−` of
/// `the cage 4− at r2c1`.
fn clues(header: &Header, layout: &Layout) -> Vec<String> {
    let words = |cage: &Cage| header.rules[cage.rule].name.split(' ').collect();
    let names: Vec<Vec<&str>> = layout.cages.iter().map(words).collect();
    let is_shared = |word: &&str| names.len() > 1 && names.iter().all(|name| name.contains(word));
    let shared = names.first().into_iter().flatten().copied().filter(is_shared);
    let cells = layout.cells.iter().map(|&var| &*header.variables[var].name);
    let idle: HashSet<&str> = shared.chain(cells).chain(["the", "cage", "at"]).collect();
    let clue = |name: &Vec<&str>| {
        name.iter().copied().filter(|word| !idle.contains(word)).collect::<Vec<_>>().join(" ")
    };
    names.iter().map(clue).collect()
}
