//! Finds the reading of some rows under which they are whole grids.

use super::split::{Reading, SPLITS, select};
use super::{Role, Row, boxes, labels};
use crate::sudoku::read::cells::{Cells, is_row};
use crate::sudoku::read::results::Found;
use crate::sudoku::read::token::{DELIMITERS, commonest, is_blank, is_size};
use crate::sudoku::read::{Layout, Options};

/// The grids that the rows make, a few rows of which may be damaged. `header` is the numbers above them.
pub fn grids(rows: &[Row], header: &[usize], options: &Options) -> Option<Vec<Found>> {
    let (unlabelled, mut tables) = (labels::without(rows), Vec::new());
    for rows in unlabelled.iter().rev().map(Vec::as_slice).chain([rows]) {
        for split in SPLITS {
            if rows.len() >= 4 && tables.iter().all(|table: &Table| table.faults.0 > 0) {
                tables.extend(split(rows).into_iter().filter_map(|cells| Table::new(rows, cells)));
            }
        }
    }
    let table = tables.into_iter().min_by_key(|table| table.faults)?;
    Some(table.kept.chunks(table.size).map(|kept| table.grid(kept, header, options)).collect())
}

struct Table<'a> {
    size: usize,
    rows: &'a [Row],
    cells: Reading<'a>,
    /// Which rows are those of the grids.
    kept: Vec<usize>,
    /// How many of those are damaged, and how many have the wrong number of cells.
    faults: (usize, usize),
}

impl<'a> Table<'a> {
    /// Leaves out the columns' labels, the margins and the frame, if whole grids remain.
    fn new(rows: &'a [Row], cells: Reading<'a>) -> Option<Self> {
        let filled = || (0..cells.len()).filter(|&row| rows[row].has_cells());
        let size = commonest(filled().map(|row| cells[row].len())).filter(|&size| is_size(size))?;
        let (top, bottom) = (filled().next()?, filled().next_back()?);
        // A line of dashes or delimiters is a row only if other rows write their blanks so.
        let is_written = |blank| filled().any(|row| cells[row].contains(blank));
        let kept = [true, false].into_iter().find_map(|has_labels| {
            let could_be_row = |&row: &usize| match rows[row].role {
                Role::Heading if cells[row] == cells[top] || row == bottom => !has_labels,
                Role::Cells | Role::Heading => true,
                Role::Rule => false,
                _ => cells[row].len() == size && is_written(&cells[row][0]),
            };
            let all: Vec<usize> = (0..cells.len()).filter(could_be_row).collect();
            let is_empty: Vec<bool> = all.iter().map(|&row| !rows[row].has_cells()).collect();
            let kept: Vec<usize> = select(&is_empty, size)?.into_iter().map(|at| all[at]).collect();
            // An empty line that is left out as a margin may be a row of a grid that has another twice.
            let has_givens = |row: usize| !cells[row].iter().all(|cell| is_blank(cell));
            let is_twice = |pair: &[usize]| cells[pair[0]] == cells[pair[1]] && has_givens(pair[0]);
            (kept.len() == all.len() || !kept.windows(2).any(is_twice)).then_some(kept)
        })?;
        let damaged = kept.iter().filter(|&&row| !is_row(&cells[row], size)).count();
        let faults = (damaged, kept.iter().filter(|&&row| cells[row].len() != size).count());
        (2 * damaged < kept.len()).then_some(Self { size, rows, cells, kept, faults })
    }

    fn grid(&self, kept: &[usize], header: &[usize], options: &Options) -> Found {
        let (size, first) = (self.size, &self.rows[kept[0]]);
        let lines: Vec<usize> = kept.iter().map(|&row| self.rows[row].line).collect();
        let refusal = |line, cause: String| Found::from(Err(Layout::Grid.error(line, cause)));
        if let Some(row) = kept.iter().position(|&row| self.cells[row].len() != size) {
            let has = format!("row {} has {} cells", row + 1, self.cells[kept[row]].len());
            return refusal(lines[row], format!("{has}, but a row has {size}"));
        }
        let box_height = match (boxes::height(self.rows, kept), header) {
            (Err(cause), _) if options.shape.is_none() => return refusal(first.line, cause),
            (Ok(None), &[height @ 2..25, width @ 2..25]) if height * width == size => Some(height),
            (drawn, _) => drawn.ok().flatten(),
        };
        let texts = kept.iter().flat_map(|&row| &self.cells[row]).map(|cell| &**cell).collect();
        let is_compact = size > 9 && !first.text.trim().contains([' ', '\t', ',', ';']);
        let cells = Cells { texts, layout: Layout::Grid, lines, is_compact, box_height };
        let (outcome, is_starred) = (cells.read(options), self.rows[0].text.contains("*--"));
        // Labels or a margin may pass for the first row of a grid that lacks one. Only a clash shows it.
        let is_margin = first.role == Role::Empty && first.text.contains(DELIMITERS);
        let doubtful = outcome.as_ref().ok().filter(|_| is_margin || first.role == Role::Heading);
        let Some(clash) = doubtful.and_then(|entry| entry.sudoku.clash()) else {
            return Found { map: cells.map(options), is_starred, ..outcome.into() };
        };
        let what = if is_margin { "a margin" } else { "the columns' labels" };
        refusal(first.line, format!("the grid lacks a row if this line is {what}; if not, {clash}"))
    }
}
