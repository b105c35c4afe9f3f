use crate::Direction::{self, Down, Left, Right, Up};
use crate::puzzle::file::{self, Rows, Section, Values};
use crate::puzzle::link::{self, Part};
use crate::puzzle::{Cell, Clue, Extra, Kind, Puzzle, PuzzleError, rules};
use crate::{Expr, Filling, Mark, Model, Var, all_different, max, sum};

pub const KIND: Kind = Kind {
    title: "Skyscrapers",
    names: &["skyscrapers", "skyscraper", "building", "towers"],
    rules: "Put a height from 1 to the size of the board in each cell, so that no row or column has one twice. A \
        number outside counts the buildings that are seen from there, where a taller one hides those behind it.",
    link: &[Part::Outside(link::NUMBER), Part::Optional(&Part::Cells(link::NUMBER))],
    file: &[Section::Own(read, write)],
    model,
    extras: &[Extra::Check(rules::no_zeros)],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let height =
        model.grid(puzzle.height, puzzle.width, 1..=puzzle.height.max(puzzle.width) as i64);
    model.show(&height);
    for line in height.lines() {
        model.rule(line.name(), all_different(&line));
    }
    for (&(side, at), clue) in &puzzle.outside {
        let line = if matches!(side, Up | Down) { height.col(at) } else { height.row(at) };
        let mut cells = line.positions().to_vec();
        if matches!(side, Down | Right) {
            cells.reverse();
        }
        let place = ["above", "below", "left of", "right of"][side as usize];
        let rule =
            clue.number().map_or(true.into(), |count| seen(&height.region(&cells)).eq(count));
        model.rule(format!("the {} {place} {}", clue.text(), line.name()), rule);
        model.mark(Mark::outside(cells, clue.text()));
    }
    for (&cell, clue) in &puzzle.clues {
        rules::given(model, cell, clue, height[cell]);
    }
}

/// How many are taller than all before them.
fn seen(line: &[Var]) -> Expr {
    let mut tallest = Expr::from(line[0]);
    let is_seen = |&height: &Var| {
        let is_taller = height.gt(&tallest);
        tallest = max([tallest.clone(), height.into()]);
        is_taller
    };
    sum(line[1..].iter().map(is_seen)) + 1
}

/// What is at a place of a file's grid, which has a margin all round: a cell, or else perhaps a side.
fn cell_at(puzzle: &Puzzle, (row, col): Cell) -> Result<Cell, Option<(Direction, usize)>> {
    let within = |at: usize, length| at.checked_sub(1).filter(|&at| at < length);
    match (within(row, puzzle.height), within(col, puzzle.width)) {
        (Some(row), Some(col)) => Ok((row, col)),
        (None, Some(at)) => Err(Some((if row == 0 { Up } else { Down }, at))),
        (Some(at), None) => Err(Some((if col == 0 { Left } else { Right }, at))),
        (None, None) => Err(None),
    }
}

/// A given has a `q` before it, and -2 is a question mark.
fn read(
    rows: &mut Rows<'_>,
    puzzle: &mut Puzzle,
    filling: &mut Filling,
) -> Result<(), PuzzleError> {
    let clue =
        |word| if word == "-2" { Some(Clue::of(None)) } else { file::number(word).map(Clue::of) };
    rows.grid((puzzle.height + 2, puzzle.width + 2), |place, word| {
        match (cell_at(puzzle, place), word.strip_prefix('q')) {
            _ if word == "." => true,
            (Ok(cell), Some(given)) => {
                clue(given).map(|clue| puzzle.clues.insert(cell, clue)).is_some()
            }
            (Ok(cell), None) => {
                filling.cells.extend(Values::Numbers.read(word).map(|height| (cell, height)));
                true
            }
            (Err(side), _) => {
                side.zip(clue(word)).map(|(side, clue)| puzzle.outside.insert(side, clue)).is_some()
            }
        }
    })
}

fn write(puzzle: &Puzzle, filling: &Filling) -> String {
    let word = |clue: &Clue| clue.number().unwrap_or(-2).to_string();
    file::grid((puzzle.height + 2, puzzle.width + 2), |place| match cell_at(puzzle, place) {
        Ok(cell) => match puzzle.clues.get(&cell) {
            Some(given) => format!("q{}", word(given)),
            None => Values::Numbers.write(filling.cells.get(&cell).copied()),
        },
        Err(side) => side.and_then(|side| puzzle.outside.get(&side)).map_or(".".to_owned(), word),
    })
}
