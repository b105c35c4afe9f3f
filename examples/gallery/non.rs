//! The clues of a nonogram, and the `.non` files that hold them.

use anyhow::{Context, Result, bail, ensure};

use super::input::number;

pub const MOST_CELLS_IN_A_LINE: usize = 200;

/// The lengths of the shaded runs in each row and in each column.
#[derive(Debug, PartialEq)]
pub struct Clues {
    pub rows: Vec<Vec<usize>>,
    pub columns: Vec<Vec<usize>>,
}

/// The runs of one line of `length` cells. There are none in an empty text or in `0`.
pub fn runs(text: &str, separators: &[char], length: usize) -> Result<Vec<usize>> {
    let runs = text.split(separators).filter(|run| !run.is_empty() && text != "0");
    let runs: Vec<_> = runs.map(|run| number("a run", run, 1..=length)).collect::<Result<_>>()?;
    let needed = runs.iter().map(|run| run + 1).sum::<usize>().saturating_sub(1);
    ensure!(needed <= length, "the runs need {needed} cells, but there are {length}");
    Ok(runs)
}

/// Reads `width N` and `height N`, then `rows` and `columns`, each followed by a line of runs for
/// every row or column. Other keys are ignored.
pub fn parse(text: &str) -> Result<Clues> {
    let (mut width, mut height, mut rows, mut columns) = (None, None, None, None);
    let mut lines = (1..).zip(text.lines().map(str::trim));
    while let Some((at, line)) = lines.next() {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let key = key.to_lowercase();
        let size =
            || number(format!("line {at}: the {key}"), value.trim(), 1..=MOST_CELLS_IN_A_LINE);
        let mut section = |count: Option<usize>, length: Option<usize>| {
            let (count, length) = (count.zip(length))
                .with_context(|| format!("line {at}: `width N` and `height N` must come first"))?;
            let clues = (1..=count).map(|index| {
                let (at, line) = lines.next().with_context(|| {
                    format!("the file ends after {} of its {count} {key}", index - 1)
                })?;
                runs(line, &[',', ' ', '\t'], length)
                    .with_context(|| format!("line {at}, number {index} of the {count} {key}"))
            });
            clues.collect::<Result<Vec<_>>>()
        };
        let is_repeated = match key.as_str() {
            "width" => width.replace(size()?).is_some(),
            "height" => height.replace(size()?).is_some(),
            "rows" => rows.replace(section(height, width)?).is_some(),
            "columns" => columns.replace(section(width, height)?).is_some(),
            _ if key.starts_with(|c: char| c.is_ascii_digit()) => {
                bail!(
                    "line {at}: no row or column is left for these runs (a blank line counts as one)"
                )
            }
            _ => false,
        };
        ensure!(!is_repeated, "line {at}: `{key}` comes a second time");
    }
    Ok(Clues {
        rows: rows.context("there is no `rows` line")?,
        columns: columns.context("there is no `columns` line")?,
    })
}
