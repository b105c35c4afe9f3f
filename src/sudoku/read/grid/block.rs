//! Decides which of a run of rows make one grid.

use std::ops::Range;

use super::super::cells::{Cells, is_map};
use super::super::entry::{Outcome, counted};
use super::super::{Layout, Options};
use super::table::Table;
use super::{Role, Row, View, boxes, misfit};

/// How many rows are held at most, in the hope of seeing where they end.
const MAX_ROWS: usize = 8192;
/// More lines than the largest grid takes, with its labels and a rule under each row.
const MAX_GRID_LINES: usize = 110;

pub enum Found {
    Grid(Grid),
    /// A puzzle on a line, or a refusal.
    Other(Outcome),
}

pub struct Grid {
    pub line: usize,
    pub outcome: Outcome,
    /// Its cells, if they look like a map of regions or cages.
    pub labels: Option<Vec<String>>,
    pub is_called_solution: bool,
    /// Whether its frame has stars for corners, as Simple Sudoku draws it.
    pub is_starred: bool,
}

/// Rows with nothing but gaps between them.
#[derive(Default)]
pub struct Block {
    pub rows: Vec<Row>,
    /// The numbers that stood above them, which may be the height and width of a box.
    pub header: Vec<usize>,
}

/// How many rows there are between each gap and the next.
fn bands(rows: &[Row]) -> Vec<usize> {
    let bands = rows.chunk_by(|_, next| next.gap == 0);
    bands.map(|band| band.iter().filter(|row| row.has_cells()).count()).collect()
}

fn widest_gap(rows: &[Row]) -> usize {
    rows.iter().skip(1).map(|row| row.gap).max().unwrap_or(0)
}

/// Consecutive rows, and their grids if they make such.
struct Stretch<'a> {
    rows: Range<usize>,
    table: Option<Table<'a>>,
}

impl Block {
    /// All that the rows hold.
    pub fn read(&self, options: &Options) -> Vec<Found> {
        self.stretches().iter().flat_map(|stretch| self.found(stretch, options)).collect()
    }

    /// The same, unless more rows may yet complete a grid.
    pub fn read_if_whole(&self, options: &Options) -> Option<Vec<Found>> {
        let mut stretches = self.stretches();
        stretches.retain(|stretch| self.rows[stretch.rows.clone()].iter().any(Row::has_cells));
        let last = stretches.last()?;
        let is_line = |found: &Found| matches!(found, Found::Other(Ok(entry)) if entry.sudoku().shape().size() < 9);
        (last.table.is_some() || self.found(last, options).iter().all(is_line))
            .then(|| self.read(options))
    }

    /// Lets go of the earlier rows if there are too many to hold.
    pub fn relieve(&mut self, options: &Options) -> Vec<Found> {
        if self.rows.len() < MAX_ROWS {
            return Vec::new();
        }
        let mut stretches = self.stretches();
        stretches.retain(|stretch| stretch.rows.end < MAX_ROWS - 2 * MAX_GRID_LINES);
        let (end, found) = match stretches.last() {
            Some(last) => {
                (last.rows.end, stretches.iter().flat_map(|s| self.found(s, options)).collect())
            }
            None => self.unparted_start(options),
        };
        self.rows.drain(..end);
        found
    }

    /// The first grids of a great many with nothing between. If a row were missing among them, most of
    /// those that follow would be shifted, and have clashes.
    fn unparted_start(&self, options: &Options) -> (usize, Vec<Found>) {
        let stretch =
            |rows: Range<usize>| Stretch { table: Table::find(&self.rows[rows.clone()]), rows };
        let period = (4..MAX_GRID_LINES).find(|&end| stretch(0..end).table.is_some()).unwrap_or(1);
        let end = MAX_ROWS / 2 / period * period;
        let ahead = self.found(&stretch(end..end + 32 * period), options);
        let is_sound = |found: &&Found| match found {
            Found::Grid(Grid { outcome, .. }) | Found::Other(outcome) => {
                outcome.as_ref().is_ok_and(|entry| entry.sudoku().clash().is_none())
            }
        };
        if 2 * ahead.iter().filter(is_sound).count() > ahead.len() {
            return (end, self.found(&stretch(0..end), options));
        }
        let cause = format!(
            "the grids from here to line {} may be out of step by a row; part them with empty lines",
            self.rows[end - 1].line
        );
        (end, vec![Found::Other(Err(Layout::Grid.error(self.rows[0].line, cause)))])
    }

    /// Cuts the rows at gaps. A grid may have gaps inside, but none wider than the one after it.
    fn stretches(&self) -> Vec<Stretch<'_>> {
        let rows = &self.rows;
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
            let found = Table::find(&rows[start..first_end])
                .map(|table| (first_end, table))
                .or_else(|| {
                    let widest =
                        rows[start..first_end].iter().map(|row| row.text.len()).max().unwrap_or(0);
                    ends.take_while(|end| end - start < MAX_GRID_LINES.min(2 * widest + 6))
                        .filter(|&end| {
                            end - start >= 4 && (start + 1..end).all(|inner| gap(inner) <= gap(end))
                        })
                        .find_map(across_gaps)
                });
            let (end, table) = found.map_or((first_end, None), |(end, table)| (end, Some(table)));
            let mut stretch = Stretch { rows: start..end, table };
            while let Some(earlier) =
                stretches.pop_if(|earlier| self.share_fault(earlier, &stretch))
            {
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
    fn share_fault(&self, earlier: &Stretch, later: &Stretch) -> bool {
        let before = &self.rows[earlier.rows.clone()];
        let before = &before[before.len().saturating_sub(MAX_GRID_LINES)..];
        let after = &self.rows[later.rows.clone()];
        let after = &after[..after.len().min(MAX_GRID_LINES)];
        let (grid, leftover) = match (&earlier.table, &later.table) {
            (Some(_), Some(_)) => return false,
            (Some(_), None) => (before, after),
            (None, Some(_)) => (after, before),
            (None, None) => {
                let ((width, count), (next, more)) =
                    (misfit::extent(before), misfit::extent(after));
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

    fn found(&self, stretch: &Stretch, options: &Options) -> Vec<Found> {
        let rows = &self.rows[stretch.rows.clone()];
        let is_starred = rows[0].role == Role::Rule && rows[0].text.trim_start().starts_with("*-");
        match &stretch.table {
            Some(table) => (table.rows.chunks(table.size))
                .map(|rows| Found::Grid(Grid { is_starred, ..self.grid(rows, options) }))
                .collect(),
            None => misfit::explain(rows, options).into_iter().map(Found::Other).collect(),
        }
    }

    fn grid(&self, rows: &[(View, Vec<&str>)], options: &Options) -> Grid {
        let size = rows.len();
        let views: Vec<View> = rows.iter().map(|&(view, _)| view).collect();
        let first = views[0].row;
        let mut cells = Cells {
            texts: rows.iter().flat_map(|(_, cells)| cells).copied().collect(),
            layout: Layout::Grid,
            lines: views.iter().map(|view| view.row.line).collect(),
            is_compact: size > 9 && !first.text.trim().contains([' ', '\t', ',', ';']),
            box_height: None,
        };
        let odd_row = rows.iter().position(|(_, cells)| cells.len() != size);
        let outcome = match (odd_row, boxes::height(&views)) {
            (Some(row), _) => {
                let found = counted(rows[row].1.len(), "cell");
                let cause = format!("row {} has {found}, but a row has {size}", row + 1);
                Err(Layout::Grid.error(cells.lines[row], cause))
            }
            (_, Err(cause)) if options.shape.is_none() => {
                Err(Layout::Grid.error(first.line, cause))
            }
            (_, drawn) => {
                let stated = match self.header[..] {
                    [height @ 2..25, width @ 2..25] if height * width == size => Some(height),
                    _ => None,
                };
                cells.box_height = drawn.ok().flatten().or(stated);
                cells.read(options)
            }
        };
        let labels = (odd_row.is_none() && is_map(&cells.texts))
            .then(|| cells.texts.iter().map(|&label| label.into()).collect());
        let is_called_solution = first.is_called_solution;
        Grid { line: first.line, outcome, labels, is_called_solution, is_starred: false }
    }
}
