//! The puzzles found so far. What follows one may turn out to be a part of it: its regions, its sums,
//! its solution, or a later state of play.

use std::collections::{BTreeMap, VecDeque};

use super::entry::{Entry, Outcome};
use super::grid::Grid;
use super::killer::Map;
use super::{Layout, Options};
use crate::sudoku::{Board, Shape, Variant};

#[derive(Default)]
pub struct Results {
    ready: VecDeque<Outcome>,
    /// The last grid, which a map of regions may follow.
    held: Option<Entry>,
    /// A killer's cages, which wait for their sums.
    cages: Option<Map>,
    /// The givens of the last puzzle, unless it was a line of cells and nothing else.
    last: Option<Board>,
    last_is_starred: bool,
    pub has_found_any: bool,
}

impl Results {
    pub fn pop(&mut self) -> Option<Outcome> {
        self.ready.pop_front()
    }

    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    /// Adds a puzzle that nothing is waiting for.
    #[inline]
    pub fn push_plain(&mut self, entry: Entry) {
        (self.last, self.has_found_any) = (None, true);
        self.ready.push_back(Ok(entry));
    }

    pub fn push(&mut self, outcome: Outcome, is_called_solution: bool, options: &Options) {
        self.settle(options);
        if !(is_called_solution && outcome.as_ref().is_ok_and(|entry| self.is_solution(entry))) {
            self.remember(&outcome, false);
            self.release(outcome, options);
        }
    }

    pub fn push_grid(&mut self, grid: Grid, options: &Options) {
        if let Some(labels) = grid.labels {
            let size = labels.len().isqrt();
            let Variant::Jigsaw(regions) = Variant::jigsaw(&labels) else { return };
            let is_jigsaw = regions.len() <= size + 1;
            let fits = |entry: &mut Entry| is_jigsaw && entry.sudoku.shape().size() == size;
            if let Some(entry) = self.held.take_if(fits) {
                return self
                    .release(entry.with_variants([Variant::Jigsaw(regions)], grid.line), options);
            }
            let shape =
                options.shape.filter(|shape| shape.size() == size).or(Shape::of_size(size).ok());
            if let (false, Some(shape)) = (is_jigsaw, shape) {
                self.settle(options);
                self.has_found_any = true;
                self.cages = Some(Map { line: grid.line, labels, shape, sums: BTreeMap::new() });
                return;
            }
        }
        if let Ok(entry) = &grid.outcome {
            let is_later_state =
                (grid.is_starred && self.last_is_starred) || entry.sudoku.pencilmarks().is_some();
            if (grid.is_called_solution && self.is_solution(entry))
                || (is_later_state && self.goes_on_from_last(entry))
            {
                return;
            }
        }
        self.settle(options);
        self.remember(&grid.outcome, grid.is_starred);
        match grid.outcome {
            Ok(entry) => self.held = Some(entry),
            error => self.release(error, options),
        }
    }

    /// Takes the sums of cages, and says whether a map was waiting for them.
    pub fn push_sums(&mut self, line: usize, sums: Vec<(String, u32)>, options: &Options) -> bool {
        let Some(mut map) = self.cages.take() else { return false };
        match map.add_sums(line, sums) {
            Ok(()) => self.cages = Some(map),
            Err(error) => self.release(Err(error), options),
        }
        true
    }

    /// Gives out what is whole, and waits no longer for more of it.
    pub fn release_whole(&mut self, options: &Options) {
        if let Some(entry) = self.held.take() {
            self.release(Ok(entry), options);
        }
        if let Some(map) = self.cages.take_if(|map| map.without_sum().is_none()) {
            self.release(map.finish(), options);
        }
    }

    /// Gives out all.
    pub fn settle(&mut self, options: &Options) {
        self.release_whole(options);
        if let Some(map) = self.cages.take() {
            self.release(map.finish(), options);
        }
    }

    pub fn has_whole_cages(&self) -> bool {
        self.cages.as_ref().is_some_and(|map| map.without_sum().is_none())
    }

    fn release(&mut self, outcome: Outcome, options: &Options) {
        let checked = outcome.and_then(|entry| {
            let (shape, variants) = (entry.sudoku.shape(), entry.sudoku.variants());
            let has_regions = || variants.iter().any(|rule| matches!(rule, Variant::Jigsaw(_)));
            if shape.boxes().is_some() || options.allows_no_boxes || has_regions() {
                return Ok(entry);
            }
            let cause = format!("a {shape} grid has no boxes, so it needs a map of its regions");
            Err(Layout::error(entry.layout, entry.line, cause))
        });
        self.has_found_any = true;
        self.ready.push_back(checked);
    }

    fn remember(&mut self, outcome: &Outcome, is_starred: bool) {
        let unsolved = |entry: &&Entry| !entry.is_full() && entry.sudoku.pencilmarks().is_none();
        self.last =
            outcome.as_ref().ok().filter(unsolved).map(|entry| entry.sudoku.board().clone());
        (self.last_is_starred, self.has_found_any) = (is_starred, true);
    }

    fn is_solution(&self, entry: &Entry) -> bool {
        entry.is_full() && self.goes_on_from_last(entry)
    }

    /// Whether it has all the givens of the last puzzle, and something more.
    fn goes_on_from_last(&self, entry: &Entry) -> bool {
        let board = entry.sudoku.board();
        self.last.as_ref().is_some_and(|last| {
            let givens =
                || last.digits().iter().zip(board.digits()).filter(|(given, _)| **given != 0);
            last.size() == board.size()
                && (last != board || entry.sudoku.pencilmarks().is_some())
                && givens().next().is_some()
                && givens().all(|(given, digit)| given == digit)
        })
    }
}
