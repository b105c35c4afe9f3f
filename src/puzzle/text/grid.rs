//! Grids of words: a line with the height and the width, and then a row on each line, with `-` for an empty cell.

use std::collections::BTreeMap;

use super::{Checked, ensure, number};
use crate::Direction;
use crate::puzzle::file::Rows;
use crate::puzzle::{Cell, Clue, Kind, LARGEST_SIDE, Puzzle, PuzzleError, Symbol, name};

/// The letters of [`Direction::ALL`].
pub(super) const COMPASS: [char; 4] = ['n', 's', 'w', 'e'];

pub(super) fn read(kind: &'static Kind, kinds: &[&'static Kind], text: &str) -> Checked<Puzzle> {
    let (id, mut rows) = (kind.names[0], Rows::new(text));
    let read_clue: fn(&str) -> Checked<Clue> = match id {
        "mashu" => pearl,
        "yajilin" => arrow,
        "hashikake" => |word| number("an island", word, 1..=8).map(Clue::of),
        "nurikabe" | "fillomino" => |word| number("a clue", word, 1..=8191).map(Clue::of),
        "heyawake" | "starbattle" | "numlin" => {
            |word| number("a clue", word, 0..=8191).map(Clue::of)
        }
        _ => {
            return Err(PuzzleError::new(format!(
                "{} is read only from links and pzprv3 files",
                kind.title
            )));
        }
    };
    let mut header = rows.line()?.split_whitespace();
    let mut parameter = |what| {
        let word = header.next().ok_or_else(|| rows.error(format!("{what} is missing")))?;
        number(what, word, 1..=LARGEST_SIDE).map_err(|error| rows.error(error.to_string()))
    };
    // In this form, a Numberlink's lines use every cell.
    let kind = if id == "numlin" { Kind::find("numlin-filled", kinds)? } else { kind };
    let mut puzzle = Puzzle::new(kind, parameter("the height")?, parameter("the width")?)?;
    puzzle.count = (id == "starbattle")
        .then(|| parameter("the number of stars"))
        .transpose()?
        .map(|own| own as i64);
    if let Some(word) = header.next() {
        return Err(rows.error(format!("expected no more after the size, but found {word:?}")));
    }
    if id != "starbattle" {
        let clues = words(&mut rows, puzzle.size(), |word| {
            (word != "-").then(|| read_clue(word)).transpose()
        })?;
        puzzle.clues = clues.into_iter().filter_map(|(cell, clue)| Some((cell, clue?))).collect();
    }
    if let "heyawake" | "starbattle" = id {
        let rooms = words(&mut rows, puzzle.size(), |word| number("a region", word, 0..=u32::MAX))?;
        divide(&mut puzzle, &rooms)?;
    }
    match rows.line() {
        Ok(_) => Err(rows.error("the puzzle has all its rows before this")),
        Err(_) => Ok(puzzle),
    }
}

/// What `read` makes of each cell of the next grid.
fn words<T>(
    rows: &mut Rows<'_>,
    size: Cell,
    read: impl Fn(&str) -> Checked<T>,
) -> Checked<BTreeMap<Cell, T>> {
    let (mut cells, mut fault) = (BTreeMap::new(), None);
    let outcome = rows.grid(size, |cell, word| {
        fault = read(word)
            .map(|own| cells.insert(cell, own))
            .err()
            .map(|error| error.of(format!("cell {}", cell.1 + 1)));
        fault.is_none()
    });
    fault.map_or(outcome, |fault| Err(rows.error(fault.to_string()))).map(|()| cells)
}

/// Also moves each room's clue to its first cell.
fn divide(puzzle: &mut Puzzle, numbers: &BTreeMap<Cell, u32>) -> Checked {
    puzzle.divide(|cell| numbers[&cell]);
    let mut firsts = BTreeMap::new();
    for room in puzzle.rooms() {
        let (first, number) = (room[0], numbers[&room[0]]);
        let other = *firsts.entry(number).or_insert(first);
        ensure(other == first, || {
            format!("region {number} is in two pieces, at {} and {}", name(other), name(first))
        })?;
        let mut clues = Vec::from_iter(room.iter().filter_map(|cell| puzzle.clues.remove(cell)));
        clues.dedup();
        ensure(clues.len() < 2, || format!("the room at {} has two clues", name(first)))?;
        puzzle.clues.extend(clues.pop().map(|clue| (first, clue)));
    }
    Ok(())
}

fn pearl(word: &str) -> Checked<Clue> {
    match word {
        "w" | "W" => Ok(Symbol::White.into()),
        "b" | "B" => Ok(Symbol::Black.into()),
        _ => Err(PuzzleError::new(format!("expected w, b or -, not {word:?}"))),
    }
}

fn arrow(word: &str) -> Checked<Clue> {
    let (lower, mut arrows) = (word.to_ascii_lowercase(), COMPASS.into_iter().zip(Direction::ALL));
    let refusal = || {
        PuzzleError::new(format!("expected - or a number and one of n, s, e and w, not {word:?}"))
    };
    let (count, way) = arrows
        .find_map(|(letter, way)| Some((lower.strip_suffix(letter)?, way)))
        .ok_or_else(refusal)?;
    Ok(Clue { arrow: Some(way), ..Clue::of(number("a clue", count, 0..=LARGEST_SIDE as i64)?) })
}

/// With no size: `.` is white, `#` is black, and `DOWN\ACROSS` holds one or both sums.
pub(super) fn kakuro(kind: &'static Kind, text: &str) -> Checked<Puzzle> {
    let mut rows = Rows::new(text);
    let width = rows.peek().map_or(0, |line| line.split_whitespace().count());
    let height = text.lines().filter(|line| !line.trim().is_empty()).count();
    let mut puzzle = Puzzle::new(kind, height.saturating_sub(1), width.saturating_sub(1))?;
    let sum = |what, text: &str| (!text.is_empty()).then(|| number(what, text, 1..=45)).transpose();
    let blocks = words(&mut rows, (height, width), |word| match (word, word.split_once('\\')) {
        (".", _) => Ok(None),
        ("#", _) => Ok(Some([None, None])),
        (_, Some((down, across))) => {
            Ok(Some([sum("the clue across", across)?, sum("the clue down", down)?]))
        }
        _ => Err(PuzzleError::new(format!("{word:?} is not `.`, `#` or a clue"))),
    })?;
    for (&cell, &block) in &blocks {
        let (row, col) = cell;
        let fault = |cause: &str| PuzzleError::new(cause).of(name(cell));
        let Some([across, down]) = block else {
            ensure(row > 0 && col > 0, || "a white cell on this edge can have no clue".into())
                .map_err(|own| own.of(name(cell)))?;
            continue;
        };
        for (sum, way, what) in
            [(across, Direction::Right, "across"), (down, Direction::Down, "down")]
        {
            match (
                sum,
                way.ray(cell, (height, width)).take_while(|own| blocks[own].is_none()).count(),
            ) {
                (Some(_), 0) => return Err(fault(&format!("the clue {what} has no white cell"))),
                (None, 2..) => return Err(fault(&format!("the run {what} has no clue"))),
                _ => {}
            }
        }
        match (row.checked_sub(1), col.checked_sub(1)) {
            (Some(row), Some(col)) => {
                _ = puzzle
                    .clues
                    .insert((row, col), Clue { numbers: vec![across, down], ..Clue::default() })
            }
            (None, Some(col)) => {
                puzzle.outside.extend(down.map(|sum| ((Direction::Up, col), Clue::of(sum))))
            }
            (Some(row), None) => {
                puzzle.outside.extend(across.map(|sum| ((Direction::Left, row), Clue::of(sum))))
            }
            (None, None) => {}
        }
    }
    Ok(puzzle)
}
