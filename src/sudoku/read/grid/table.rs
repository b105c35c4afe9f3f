//! Finds the reading of some rows under which they are whole grids.

use super::super::token::{Mark, commonest, fits, is_size, tokens};
use super::select::select;
use super::split::{Reading, SPLITS};
use super::{Role, Row, View, labels};

/// The rows of one or more grids. A few of them may be damaged.
pub struct Table<'a> {
    pub size: usize,
    pub rows: Vec<(View<'a>, Vec<&'a str>)>,
    damaged: usize,
}

impl<'a> Table<'a> {
    pub fn find(rows: &'a [Row]) -> Option<Self> {
        let plain = views(rows);
        let led = labels::without_leading(&plain);
        let trailed = labels::without_trailing(led.as_ref().unwrap_or(&plain));
        let mut best: Option<Self> = None;
        for rows in [trailed, led, Some(plain)].into_iter().flatten() {
            let readings = SPLITS.iter().flat_map(|split| split(&rows));
            for table in readings.filter_map(|reading| Self::arrange(&rows, reading)) {
                if table.damaged == 0 {
                    return Some(table);
                } else if best.as_ref().is_none_or(|best| table.faults() < best.faults()) {
                    best = Some(table);
                }
            }
        }
        best
    }

    /// Of two readings with as many damaged rows, the better has the right number of cells in them.
    fn faults(&self) -> (usize, usize) {
        (self.damaged, self.rows.iter().filter(|(_, cells)| cells.len() != self.size).count())
    }

    /// Leaves out the rows that are not the grids'.
    fn arrange(rows: &[View<'a>], reading: Reading<'a>) -> Option<Self> {
        let widths = rows.iter().zip(&reading).filter(|(row, _)| row.has_cells());
        let size = commonest(widths.map(|(_, cells)| cells.len())).filter(|&size| is_size(size))?;
        let has_empty_cells =
            rows.iter().zip(&reading).any(|(row, cells)| row.has_cells() && cells.contains(&""));
        let could_be_row = |(row, cells): &(View, Vec<&str>)| {
            row.has_cells() || (fits(cells, size) && (row.role == Role::Dashes || has_empty_cells))
        };
        let mut rows: Vec<_> = rows.iter().copied().zip(reading).filter(could_be_row).collect();

        let mut since_heading = 0;
        let first_filled = rows.iter().position(|(row, _)| row.has_cells())?;
        let is_kept = |&index: &usize| {
            let is_between =
                index == first_filled || index + 1 == rows.len() || since_heading % size == 0;
            let is_label = rows[index].0.role == Role::Heading(size) && is_between;
            since_heading = if is_label { 0 } else { since_heading + 1 };
            !is_label
        };
        let unlabelled: Vec<usize> = (0..rows.len()).filter(is_kept).collect();
        let kept = [unlabelled, (0..rows.len()).collect()].into_iter().find_map(|candidates| {
            let is_empty: Vec<bool> =
                candidates.iter().map(|&row| !rows[row].0.has_cells()).collect();
            Some(
                select(&is_empty, size)?
                    .into_iter()
                    .map(|line| candidates[line])
                    .collect::<Vec<_>>(),
            )
        })?;
        // An empty line that is left out as a margin may be a row of a grid that has another twice.
        let has_a_row_twice = kept.windows(2).any(|pair| {
            rows[pair[0]].0.has_cells()
                && rows[pair[0]].1 == rows[pair[1]].1
                && rows[pair[0]]
                    .1
                    .iter()
                    .any(|cell| Mark::of(cell).is_none_or(|mark| !mark.is_blank()))
        });
        if has_a_row_twice && kept.len() < rows.len() {
            return None;
        }
        for pair in kept.windows(2).filter(|pair| pair[1] > pair[0] + 1) {
            rows[pair[1]].0.is_parted = true;
        }
        let rows: Vec<_> =
            kept.into_iter().map(|row| (rows[row].0, std::mem::take(&mut rows[row].1))).collect();
        let damaged = rows.iter().filter(|(_, cells)| !fits(cells, size)).count();
        // Empty margins do not make a 9×9 grid a larger one.
        let is_large =
            |cell: &&str| matches!(Mark::of(cell), Some(Mark::Number(10..) | Mark::Letter(_)));
        let is_padded = size > 9
            && has_empty_cells
            && !rows.iter().any(|(_, cells)| cells.iter().any(is_large));
        (2 * damaged < rows.len() && !is_padded).then_some(Self { size, rows, damaged })
    }
}

/// The rows without the frame.
pub fn views(rows: &[Row]) -> Vec<View<'_>> {
    let is_blank_here = |stroke: char| {
        let is_blank = |token: &str| {
            token.contains(stroke)
                && (token.len() == 1 || Mark::of(token).is_none() || !token.contains('1'))
        };
        rows.iter().any(|row| row.has_cells() && tokens(&row.text).any(is_blank))
    };
    let strokes: Vec<char> = match rows.iter().any(|row| row.role == Role::Dashes) {
        true => ['-', '*', '_'].into_iter().filter(|&stroke| is_blank_here(stroke)).collect(),
        false => Vec::new(),
    };
    let (mut views, mut is_parted) = (Vec::<View>::new(), false);
    for row in rows {
        is_parted |= row.gap > 0;
        if row.role == Role::Rule || (row.role == Role::Dashes && !row.text.contains(&strokes[..]))
        {
            is_parted = true;
        } else {
            let is_parted = std::mem::take(&mut is_parted);
            views.push(View { row, text: &row.text, role: row.role, is_parted });
        }
    }
    // A rule under the first row alone makes it a table's header.
    if let [first, second, third, ..] = views[..]
        && second.is_parted
        && second.row.gap == 0
        && !third.is_parted
        && matches!(first.role, Role::Heading(_) | Role::Empty)
    {
        views.remove(0);
    }
    views
}
