//! An answer on one line.

use super::grid::COMPASS;
use crate::puzzle::file::{Section, Values};
use crate::puzzle::{Cell, Puzzle};
use crate::{Direction, Filling};

/// The cells of an answer in reading order. For the kinds that have game IDs, each is one character, and 1 means
/// shaded or inside the loop. For others they are words: a number, `x` for shaded, the compass sides that a line
/// leaves by, a region's number, or `-`. Bridges are `1` and `2` across, and `a` and `b` down.
pub fn line(puzzle: &Puzzle, filling: &Filling) -> String {
    let value = |cell| filling.cells.get(&cell).copied();
    let count = |cell: Cell, way: Direction| {
        let next = way.ray(cell, puzzle.size()).next()?;
        filling.lines.get(&(cell.min(next), cell.max(next))).copied().filter(|&count| count > 0)
    };
    let is_side = |a: Cell, b: Cell| filling.sides.get(&(a, b)).is_some_and(|&count| count > 0);
    let digit = |value: i64| char::from_digit(value as u32, 36).unwrap_or('?');
    let is_inside = |(row, col): Cell| {
        (0..=col).filter(|&at| is_side((row, at), (row + 1, at))).count() as i64 % 2
    };
    let bridge = |cell| match (count(cell, Direction::Right), count(cell, Direction::Down)) {
        _ if puzzle.clues.contains_key(&cell) => "-".to_owned(),
        (Some(count), _) => count.to_string(),
        (_, count) => count.map_or('-', |count| digit(9 + count)).to_string(),
    };
    let plain = |cell| {
        let sides =
            [0, 1, 3, 2].into_iter().filter(|&side| count(cell, Direction::ALL[side]).is_some());
        match (value(cell), String::from_iter(sides.map(|side| COMPASS[side]))) {
            (Some(number), _) if !is_shading(puzzle) => number.to_string(),
            (Some(1), _) => "x".to_owned(),
            (_, sides) => {
                if sides.is_empty() {
                    "-".to_owned()
                } else {
                    sides
                }
            }
        }
    };
    let words: Vec<String> = match puzzle.kind.names[0] {
        "hitori" | "nonogram" | "skyscrapers" => {
            return puzzle.cells().map(|cell| digit(value(cell).unwrap_or(0))).collect();
        }
        "slither" => return puzzle.cells().map(is_inside).map(digit).collect(),
        "hashikake" => puzzle.cells().map(bridge).collect(),
        _ if filling.cells.is_empty() && !filling.sides.is_empty() => {
            let mut divided = puzzle.clone();
            let pairs = puzzle.neighbours().concat().into_iter();
            divided.borders = pairs.filter(|&(a, b)| is_side(b, (a.0 + 1, a.1 + 1))).collect();
            let rooms = (1..)
                .zip(divided.rooms())
                .flat_map(|(number, room)| room.into_iter().map(move |cell| (cell, number)));
            std::collections::BTreeMap::<_, usize>::from_iter(rooms)
                .values()
                .map(usize::to_string)
                .collect()
        }
        _ => puzzle.cells().map(plain).collect(),
    };
    words.join(" ")
}

fn is_shading(puzzle: &Puzzle) -> bool {
    puzzle.kind.file.iter().any(|section| {
        matches!(section, Section::Values(Values::Marks(marks)) | Section::Both(_, Values::Marks(marks))
            if marks.iter().map(|mark| mark.0).max() == Some(1))
    })
}
