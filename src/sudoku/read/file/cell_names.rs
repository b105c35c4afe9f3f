//! Cells as a puzzle file lists them: `r1c2`, and ranges such as `r1c1-4`.

use serde::Deserialize;

use crate::sudoku::{Cell, Shape};

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected cells, as in \"r1c1 r1c2\" or [\"r1c1\", \"r1c2\"]")]
pub enum CellNames {
    Text(String),
    List(Vec<String>),
}

impl CellNames {
    /// One cell or more.
    pub fn cells(&self) -> Result<Vec<Cell>, String> {
        let fault = |name: &str| {
            format!("{name:?} is not a cell such as \"r1c2\", or a range such as \"r1c1-4\"")
        };
        let text = match self {
            Self::Text(text) => text,
            Self::List(names) => &names.join(" "),
        };
        let mut cells = Vec::new();
        for name in text.split([' ', ',', '\t', '\n']).filter(|name| !name.is_empty()) {
            let lines = name.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
            let (rows, columns) = lines
                .and_then(|(rows, columns)| range(rows).zip(range(columns)))
                .ok_or_else(|| fault(name))?;
            cells.extend(rows.iter().flat_map(|&row| columns.iter().map(move |&col| (row, col))));
            if cells.len() > 2 * Shape::SIZES.end().pow(2) {
                return Err("the list has more cells than any grid".into());
            }
        }
        if cells.is_empty() { Err(fault("")) } else { Ok(cells) }
    }
}

/// The lines of `3`, `3-5` or `5-3`, in that order.
fn range(text: &str) -> Option<Vec<usize>> {
    let Some((first, last)) = text.split_once('-') else { return Some(vec![index(text)?]) };
    let (first, last) = (index(first)?, index(last)?);
    let lines = (first..=last).chain((last..=first).rev().filter(|_| last < first));
    (first.max(last) < *Shape::SIZES.end()).then(|| lines.collect())
}

/// From 0, of a number from 1.
pub fn index(number: &str) -> Option<usize> {
    usize::from(number.parse::<u16>().ok()?).checked_sub(1)
}
