//! Decides which of a run of rows make one grid.

use std::ops::Range;

use super::super::token::{DELIMITERS, WALLS, characters, tokens};
use super::table::Table;
use super::{MAX_GRID_LINES, Row, misfit};

/// Consecutive rows, and their grids if they make such.
pub struct Stretch<'a> {
    pub rows: Range<usize>,
    pub table: Option<Table<'a>>,
}

/// Cuts the rows at gaps. A grid may have gaps inside, but none wider than the one after it.
pub fn stretches(rows: &[Row]) -> Vec<Stretch<'_>> {
    let gap = |row: usize| rows.get(row).map_or(usize::MAX, |row| row.gap);
    let (mut stretches, mut start) = (Vec::<Stretch>::new(), 0);
    while start < rows.len() {
        let mut ends = (start + 1..=rows.len()).filter(|&end| gap(end) > 0);
        let first_end = ends.next().unwrap_or(rows.len());
        let across_gaps = |end: usize| {
            let table =
                Table::find(&rows[start..end]).filter(|table| table.rows.len() == table.size);
            table.map(|table| (end, table))
        };
        let found =
            Table::find(&rows[start..first_end]).map(|table| (first_end, table)).or_else(|| {
                let widest =
                    rows[start..first_end].iter().map(|row| row.text.len()).max().unwrap_or(0);
                // A heading or a damaged row may differ from the rest, but no grid is all odd rows.
                let (mut odd_rows, mut checked) = (0, start + 1);
                let is_even = |&end: &usize| {
                    odd_rows +=
                        (checked..end).filter(|&row| differ(&rows[row - 1], &rows[row])).count();
                    checked = end;
                    odd_rows <= 3
                };
                ends.take_while(|end| end - start < MAX_GRID_LINES.min(2 * widest + 6))
                    .take_while(is_even)
                    .filter(|&end| {
                        end - start >= 4 && (start + 1..end).all(|inner| gap(inner) <= gap(end))
                    })
                    .find_map(across_gaps)
            });
        let (end, table) = found.map_or((first_end, None), |(end, table)| (end, Some(table)));
        let mut stretch = Stretch { rows: start..end, table };
        while let Some(earlier) = stretches.pop_if(|earlier| share_fault(rows, earlier, &stretch)) {
            stretch = Stretch { rows: earlier.rows.start..end, table: None };
        }
        stretches.push(stretch);
        start = end;
    }
    // Gaps that misled one by one may still lie within whole grids.
    for Stretch { rows: range, table } in &mut stretches {
        if table.is_none() && rows[range.clone()].iter().skip(1).any(|row| row.gap > 0) {
            *table = Table::find(&rows[range.clone()]);
        }
    }
    stretches
}

/// Whether two neighbours are one damaged grid, or one is a grid only thanks to the other's rows.
fn share_fault(rows: &[Row], earlier: &Stretch, later: &Stretch) -> bool {
    let before = &rows[earlier.rows.clone()];
    let before = &before[before.len().saturating_sub(MAX_GRID_LINES)..];
    let after = &rows[later.rows.clone()];
    let after = &after[..after.len().min(MAX_GRID_LINES)];
    let (grid, leftover) = match (&earlier.table, &later.table) {
        (Some(_), Some(_)) => return false,
        (Some(_), None) => (before, after),
        (None, Some(_)) => (after, before),
        (None, None) => {
            let ((width, count), (next, more)) = (misfit::extent(before), misfit::extent(after));
            let is_banded = bands(before).len() > 1 && after[0].gap <= widest_gap(before);
            return width == next && (count + more <= width || (is_banded && count > width));
        }
    };
    // The same gap within grids as between them does not show where one ends, unless the leftover
    // has the one band that is not like the rest.
    let (bands, other_bands) = (bands(grid), bands(leftover));
    let are_alike = |bands: &[usize], first: usize| bands.iter().all(|&band| band == first);
    after[0].gap <= widest_gap(grid)
        && misfit::extent(grid).0 == misfit::extent(leftover).0
        && (!are_alike(&bands, bands[0]) || are_alike(&other_bands, bands[0]))
}

/// How many rows there are between each gap and the next.
fn bands(rows: &[Row]) -> Vec<usize> {
    let bands = rows.chunk_by(|_, next| next.gap == 0);
    bands.map(|band| band.iter().filter(|row| row.has_cells()).count()).collect()
}

/// Whether no way to split two rows could give both as many cells.
fn differ(one: &Row, other: &Row) -> bool {
    let measures: [fn(&str) -> usize; 3] =
        [str::len, |text| tokens(text).count(), |text| characters(text).count()];
    let places = |row: &Row| row.text.matches(DELIMITERS).count() + row.text.matches(WALLS).count();
    one.has_cells()
        && other.has_cells()
        && (places(one) == 0 || places(one) != places(other))
        && measures.iter().all(|measure| measure(&one.text) != measure(&other.text))
}

fn widest_gap(rows: &[Row]) -> usize {
    rows.iter().skip(1).map(|row| row.gap).max().unwrap_or(0)
}
