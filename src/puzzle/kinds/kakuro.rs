use std::collections::BTreeMap;

use crate::Direction::{self, Down, Left, Right, Up};
use crate::puzzle::file::{self, Rows, Section, Values};
use crate::puzzle::link::{self, Part, Token};
use crate::puzzle::{Cell, Clue, Kind, Puzzle, PuzzleError, name, rules};
use crate::{Filling, Mark, Model, View, all_different, distinct_sum};

/// A block's clue has its sum across and its sum down. The sums along the top and the left are outside the board.
pub const KIND: Kind = Kind {
    title: "Kakuro",
    names: &["kakuro"],
    rules: "Put a digit from 1 to 9 in each white cell. No run of white cells, across or down, has a digit twice. \
        The number before a run is its sum.",
    link: &[Part::Cells(BLOCK), Part::Own(read_margin, write_margin)],
    file: &[Section::Own(read_blocks, write_blocks), Section::Values(Values::Numbers)],
    model,
    extras: &[],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let white = puzzle.cells().filter(|cell| !puzzle.clues.contains_key(cell));
    let digit = BTreeMap::from_iter(white.map(|cell| (cell, model.int(name(cell), 1..=9))));
    model.show(View::cells(digit.clone()));
    model.show(Mark::block(puzzle.clues.keys()));
    for (place, (way, word)) in [(Right, "across"), (Down, "down")].into_iter().enumerate() {
        for cells in rules::runs(puzzle, way, |cell| puzzle.clues.contains_key(&cell)) {
            let first = cells[0];
            let total = match way.opposite().ray(first, puzzle.size()).next() {
                Some(block) => sum_of(&puzzle.clues[&block], place),
                None => margin_sum(puzzle, (way.opposite(), [first.0, first.1][place])),
            };
            let (run, start) = (cells.iter().map(|cell| digit[cell]), name(first));
            let Some(total) = total else {
                model.rule(format!("the run {word} from {start}"), all_different(run));
                continue;
            };
            model.rule(format!("the {total} {word} from {start}"), distinct_sum(run, total));
            model.mark(Mark::outside(&cells, total).facing(way));
        }
    }
}

fn sum_of(block: &Clue, place: usize) -> Option<i64> {
    *block.numbers.get(place)?
}

fn margin_sum(puzzle: &Puzzle, side: (Direction, usize)) -> Option<i64> {
    puzzle.outside.get(&side)?.number()
}

/// The places outside the board that have a white cell next to them.
fn margin(puzzle: &Puzzle) -> Vec<(Direction, usize)> {
    let top = (0..puzzle.width).map(|col| ((Up, col), (0, col)));
    let left = (0..puzzle.height).map(|row| ((Left, row), (row, 0)));
    top.chain(left).filter(|own| !puzzle.clues.contains_key(&own.1)).map(|own| own.0).collect()
}

/// A link's letter for each sum. Both 0 and a dash mean that there is none.
const SUMS: &str = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ";

fn read_sum(text: &mut &str) -> Option<Option<i64>> {
    match link::take(text, 1)? {
        "-" | "0" => Some(None),
        letter => Some(Some(SUMS.find(letter)? as i64)),
    }
}

fn write_sum(total: Option<i64>) -> Option<&'static str> {
    total.map_or(Some("-"), |total| SUMS.get(usize::try_from(total).ok()?..)?.get(..1))
}

fn block(across: Option<i64>, down: Option<i64>) -> Clue {
    Clue { numbers: vec![across, down], ..Clue::default() }
}

const BLOCK: Token = Token {
    skip: 'k',
    read: |text| {
        if text.starts_with('.') {
            return link::take(text, 1).map(|_| (block(None, None), 0));
        }
        let down = read_sum(text)?;
        Some((block(read_sum(text)?, down), 0))
    },
    write: |clue| match (sum_of(clue, 0), sum_of(clue, 1)) {
        (None, None) => Some(".".to_owned()),
        (across, down) => Some([write_sum(down)?, write_sum(across)?].concat()),
    },
};

fn read_margin(text: &mut &str, puzzle: &mut Puzzle) -> Result<(), PuzzleError> {
    for side in margin(puzzle) {
        let start = *text;
        let total = read_sum(text).ok_or_else(|| link::damaged(start))?;
        puzzle.outside.extend(total.map(|total| (side, Clue::of(total))));
    }
    Ok(())
}

fn write_margin(puzzle: &Puzzle) -> Result<String, PuzzleError> {
    let letters = margin(puzzle).into_iter().map(|side| write_sum(margin_sum(puzzle, side)));
    letters.collect::<Option<_>>().ok_or_else(|| PuzzleError::new("a sum is over 45"))
}

/// What is at a place of a file's grid, which has the margin too.
fn side_at(place: Cell) -> Result<(Direction, usize), Option<Cell>> {
    match (place.0.checked_sub(1), place.1.checked_sub(1)) {
        (None, Some(col)) => Ok((Up, col)),
        (Some(row), None) => Ok((Left, row)),
        (row, col) => Err(row.zip(col)),
    }
}

fn read_blocks(
    rows: &mut Rows<'_>,
    puzzle: &mut Puzzle,
    _: &mut Filling,
) -> Result<(), PuzzleError> {
    let total =
        |word: &str| word.parse::<i16>().ok().map(|own| (own > 0).then_some(i64::from(own)));
    let size = (puzzle.height + 1, puzzle.width + 1);
    let mut read = |place, word: &str| {
        match side_at(place) {
            _ if word == "." => {}
            Ok(side) => puzzle.outside.extend(total(word)?.map(|total| (side, Clue::of(total)))),
            Err(None) => {}
            Err(Some(cell)) => {
                let (across, down) = word.split_once(',')?;
                puzzle.clues.insert(cell, block(total(across)?, total(down)?));
            }
        }
        Some(())
    };
    rows.grid(size, |place, word| read(place, word).is_some())
}

fn write_blocks(puzzle: &Puzzle, _: &Filling) -> String {
    let word = |total: Option<i64>| total.unwrap_or(-1).to_string();
    file::grid((puzzle.height + 1, puzzle.width + 1), |place| match side_at(place) {
        Ok(side) => word(margin_sum(puzzle, side)),
        Err(None) => "0".to_owned(),
        Err(Some(cell)) => puzzle.clues.get(&cell).map_or(".".to_owned(), |own| {
            format!("{},{}", word(sum_of(own, 0)), word(sum_of(own, 1)))
        }),
    })
}
