//! The puzzles found so far. What follows one may turn out to be a part of it: its regions, its sums,
//! its solution, or a later state of play.

use std::collections::{BTreeMap, VecDeque};

use super::entry::{Entry, Outcome};
use super::grid::Grid;
use super::killer::Map;
use crate::sudoku::{Board, Variant};

#[derive(Default)]
pub struct Results {
    ready: VecDeque<Outcome>,
    /// The last grid, which a map of regions may follow.
    held: Option<Entry>,
    /// A killer's cages, which wait for their sums.
    cages: Option<Map>,
    /// The givens of the last puzzle, which a solution or a later state would keep.
    last: Option<Board>,
    last_is_starred: bool,
    pub has_found_any: bool,
    /// Whether the regions come from elsewhere.
    pub allows_no_boxes: bool,
}

impl Results {
    pub fn pop(&mut self) -> Option<Outcome> {
        self.ready.pop_front()
    }

    pub fn is_holding(&self) -> bool {
        self.held.is_some() || self.cages.as_ref().is_some_and(|map| map.without_sum().is_none())
    }

    /// Adds one more of a list of lines, before which nothing is held.
    #[inline]
    pub fn push_plain(&mut self, entry: Entry) {
        self.last = Some(entry.sudoku.board().clone());
        self.ready.push_back(Ok(entry));
    }

    pub fn push(&mut self, outcome: Outcome, is_called_solution: bool) {
        self.settle();
        if !(is_called_solution && outcome.as_ref().is_ok_and(|entry| self.is_solution(entry))) {
            self.remember(&outcome, false);
            self.release(outcome);
        }
    }

    pub fn push_grid(&mut self, grid: Grid) {
        if let Some(labels) = grid.labels {
            let size = labels.len().isqrt();
            let Variant::Jigsaw(regions) = Variant::jigsaw(&labels) else { return };
            let is_jigsaw = regions.len() <= size + 1;
            let fits = |entry: &mut Entry| is_jigsaw && entry.sudoku.shape().size() == size;
            if let Some(entry) = self.held.take_if(fits) {
                return self.release(entry.with_variants([Variant::Jigsaw(regions)], grid.line));
            }
            if let Some(shape) = grid.shape.filter(|_| !is_jigsaw) {
                self.settle();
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
        self.settle();
        self.remember(&grid.outcome, grid.is_starred);
        match grid.outcome {
            Ok(entry) => self.held = Some(entry),
            error => self.release(error),
        }
    }

    /// Takes the sums of cages, and says whether a map was waiting for them.
    pub fn push_sums(&mut self, line: usize, sums: Vec<(String, u32)>) -> bool {
        let Some(mut map) = self.cages.take() else { return false };
        match map.add_sums(line, sums) {
            Ok(()) => self.cages = Some(map),
            Err(error) => self.release(Err(error)),
        }
        true
    }

    /// Gives out what is whole, and waits no longer for more of it.
    pub fn release_whole(&mut self) {
        if let Some(entry) = self.held.take() {
            self.release(Ok(entry));
        }
        if let Some(map) = self.cages.take_if(|map| map.without_sum().is_none()) {
            self.release(map.finish());
        }
    }

    /// Gives out all.
    pub fn settle(&mut self) {
        self.release_whole();
        if let Some(map) = self.cages.take() {
            self.release(map.finish());
        }
    }

    fn release(&mut self, outcome: Outcome) {
        let checked = outcome.and_then(|entry| {
            let (shape, variants) = (entry.sudoku.shape(), entry.sudoku.variants());
            let has_regions = || variants.iter().any(|rule| matches!(rule, Variant::Jigsaw(_)));
            if shape.boxes().is_some() || self.allows_no_boxes || has_regions() {
                return Ok(entry);
            }
            let cause = format!("a {shape} grid has no boxes, so it needs a map of its regions");
            Err(entry.layout.error(entry.line, cause))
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
