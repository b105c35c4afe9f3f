//! A nonogram's `.non` file: `width N` and `height N`, then `rows` and `columns`, each followed by a line of runs for
//! every row or column. Other keys are passed over.

use std::collections::HashMap;

use super::{Checked, ensure, number};
use crate::Direction;
use crate::puzzle::{Clue, Kind, Puzzle, PuzzleError};

/// Published nonograms are larger than other puzzles, and their models are small.
pub(super) const LARGEST: usize = 200;

/// The runs of one line of `length` cells. There are none in an empty text or in `0`.
pub(super) fn runs(text: &str, separators: &[char], length: usize) -> Checked<Option<Clue>> {
    let runs = text.split(separators).filter(|run| !run.is_empty() && text != "0");
    let runs: Vec<i64> =
        runs.map(|run| number("a run", run, 1..=length as i64)).collect::<Checked<_>>()?;
    let needed = runs.iter().map(|run| run + 1).sum::<i64>() - 1;
    ensure(needed <= length as i64, || {
        format!("the runs need {needed} cells, but there are {length}")
    })?;
    Ok((!runs.is_empty())
        .then(|| Clue { numbers: runs.into_iter().map(Some).collect(), ..Clue::default() }))
}

pub(super) fn read(kind: &'static Kind, text: &str) -> Checked<Puzzle> {
    let (mut sizes, mut outside) = (HashMap::new(), Vec::new());
    let mut lines = (1..).zip(text.lines().map(str::trim));
    while let Some((at, line)) = lines.next() {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (key, fault) = (key.to_lowercase(), |cause: &str| PuzzleError::new(cause).at(at));
        let size = match &*key {
            "width" | "height" => {
                number(format!("the {key}"), value.trim(), 1..=9999).map_err(|own| own.at(at))?
            }
            "rows" | "columns" => {
                let size = sizes.get("height").copied().zip(sizes.get("width").copied());
                let (height, width) =
                    size.ok_or_else(|| fault("`width N` and `height N` must come first"))?;
                let (side, count, length) = if key == "rows" {
                    (Direction::Left, height, width)
                } else {
                    (Direction::Up, width, height)
                };
                for index in 0..count {
                    let ended =
                        || fault(&format!("the file ends after {index} of its {count} {key}"));
                    let (at, line) = lines.next().ok_or_else(ended)?;
                    let place = |error: PuzzleError| {
                        error.of(format!("number {} of the {count} {key}", index + 1)).at(at)
                    };
                    outside.extend(
                        runs(line, &[',', ' ', '\t'], length)
                            .map_err(place)?
                            .map(|clue| ((side, index), clue)),
                    );
                }
                count
            }
            _ if key.starts_with(|first: char| first.is_ascii_digit()) => {
                return Err(fault(
                    "no row or column is left for these runs (a blank line counts as one)",
                ));
            }
            _ => continue,
        };
        if sizes.insert(key.clone(), size).is_some() {
            return Err(fault(&format!("`{key}` comes a second time")));
        }
    }
    let count = |key: &str| {
        sizes.get(key).copied().ok_or_else(|| PuzzleError::new(format!("there is no `{key}` line")))
    };
    let mut puzzle = Puzzle::at_most(LARGEST, kind, (count("rows")?, count("columns")?))?;
    puzzle.outside.extend(outside);
    Ok(puzzle)
}
