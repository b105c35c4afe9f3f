use crate::puzzle::file::{self, Rows, Section};
use crate::puzzle::link::{self, Part};
use crate::puzzle::{Cell, Clue, Extra, Kind, Puzzle, PuzzleError, rules};
use crate::{Direction, Filling, Mark, Model, Rule, Var, automaton};

pub const KIND: Kind = Kind {
    title: "Nonogram",
    names: &["nonogram", "pattern"],
    rules: "Shade cells so that each row and column has the shaded runs that its numbers give, in that order.",
    link: &[Part::Own(read_link, write_link)],
    file: &[Section::Own(read_file, write_file)],
    model,
    extras: &[Extra::Check(check)],
};

/// A side of the board, and a row or a column.
type Line = (Direction, usize);

fn model(puzzle: &Puzzle, model: &mut Model) {
    let shaded = rules::shading(puzzle, model);
    for (line, cells) in lines(puzzle).zip(shaded.cols().chain(shaded.rows())) {
        model.rule(format!("the runs of {}", cells.name()), has_runs(&cells, runs(puzzle, line)));
        let text = puzzle.outside.get(&line).map_or(String::new(), Clue::text);
        model.mark(Mark::outside(cells.positions(), text).facing(line.0.opposite()));
    }
    // This is what a mistyped clue looks like, and a search can take very long to see it.
    let total = |side| {
        lines(puzzle).filter(|line| line.0 == side).flat_map(|line| runs(puzzle, line)).sum::<i64>()
    };
    model.rule(
        "the rows shade as many cells as the columns",
        total(Direction::Left) == total(Direction::Up),
    );
}

/// The state is the number of runs finished, and of cells shaded since.
fn has_runs(cells: &[Var<bool>], runs: Vec<i64>) -> Rule {
    let (count, last) = (runs.len(), runs.last().copied());
    let step = move |(done, length): (usize, i64), shaded| match (shaded, length) {
        (0, 0) => Some((done, 0)),
        (0, _) => (length == runs[done]).then_some((done + 1, 0)),
        _ => (length < *runs.get(done)?).then_some((done, length + 1)),
    };
    automaton(cells, (0, 0), step, move |(done, length)| {
        done == count || (done + 1 == count && Some(length) == last)
    })
}

/// The columns, and then the rows.
fn lines(puzzle: &Puzzle) -> impl Iterator<Item = Line> + use<> {
    let columns = (0..puzzle.width).map(|col| (Direction::Up, col));
    columns.chain((0..puzzle.height).map(|row| (Direction::Left, row)))
}

/// A 0 is no run.
fn runs(puzzle: &Puzzle, line: Line) -> Vec<i64> {
    let numbers = puzzle.outside.get(&line).into_iter().flat_map(|clue| &clue.numbers);
    numbers.flatten().copied().filter(|&run| run > 0).collect()
}

/// Links and files have room for as many runs as fit in a column, and in a row.
fn margins(puzzle: &Puzzle) -> Cell {
    (puzzle.height.div_ceil(2), puzzle.width.div_ceil(2))
}

/// Each place in the margins, as a line and how many of its runs come later.
fn places(puzzle: &Puzzle) -> Vec<(Line, usize)> {
    let (top, left) = margins(puzzle);
    let of_line = |line: Line| {
        (0..if line.0 == Direction::Up { top } else { left }).map(move |later| (line, later))
    };
    lines(puzzle).flat_map(of_line).collect()
}

fn run_at(puzzle: &Puzzle, (line, later): (Line, usize)) -> Option<i64> {
    runs(puzzle, line).into_iter().nth_back(later)
}

fn check(puzzle: &Puzzle) -> Result<(), PuzzleError> {
    let (top, left) = margins(puzzle);
    for (&(side, at), clue) in &puzzle.outside {
        let (line, most) = if side == Direction::Up { ("column", top) } else { ("row", left) };
        if clue.numbers.contains(&None) || clue.numbers.len() > most {
            return Err(PuzzleError::new(format!(
                "{line} {} cannot have the runs {}",
                at + 1,
                clue.text()
            )));
        }
    }
    Ok(())
}

fn read_link(text: &mut &str, puzzle: &mut Puzzle) -> Result<(), PuzzleError> {
    let places = places(puzzle);
    for (place, run) in link::NUMBER.read_list(text, places.len())?.into_iter().rev() {
        puzzle.outside.entry(places[place].0).or_default().numbers.extend(run.numbers);
    }
    Ok(())
}

fn write_link(puzzle: &Puzzle) -> Result<String, PuzzleError> {
    let runs =
        Vec::from_iter(places(puzzle).into_iter().map(|place| run_at(puzzle, place).map(Clue::of)));
    link::NUMBER.write_list(runs.iter().map(Option::as_ref))
}

/// A file has one grid for the margins and the board. A `c` before a run is a player's tick.
fn read_file(
    rows: &mut Rows<'_>,
    puzzle: &mut Puzzle,
    filling: &mut Filling,
) -> Result<(), PuzzleError> {
    let (top, left) = margins(puzzle);
    rows.grid((top + puzzle.height, left + puzzle.width), |(row, col), word| {
        let line = match (row.checked_sub(top), col.checked_sub(left)) {
            (Some(row), Some(col)) => {
                filling.cells.extend(file::SHADING.read(word).map(|value| ((row, col), value)));
                return true;
            }
            (None, Some(col)) if word != "." => (Direction::Up, col),
            (Some(row), None) if word != "." => (Direction::Left, row),
            _ => return word == ".",
        };
        let run = file::number(word.trim_start_matches('c'));
        puzzle.outside.entry(line).or_default().numbers.push(run);
        run.is_some()
    })
}

fn write_file(puzzle: &Puzzle, filling: &Filling) -> String {
    let (top, left) = margins(puzzle);
    file::grid((top + puzzle.height, left + puzzle.width), |(row, col)| {
        let run = match (row.checked_sub(top), col.checked_sub(left)) {
            (Some(row), Some(col)) => {
                return file::SHADING.write(filling.cells.get(&(row, col)).copied());
            }
            (None, Some(column)) => run_at(puzzle, ((Direction::Up, column), top - 1 - row)),
            (Some(row), None) => run_at(puzzle, ((Direction::Left, row), left - 1 - col)),
            (None, None) => None,
        };
        run.map_or(".".to_owned(), |run| run.to_string())
    })
}
