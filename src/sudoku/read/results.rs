//! The puzzles found so far. What follows one may turn out to be a part of it: its regions, its sums,
//! its solution, or a later state of play.

use std::collections::{BTreeMap, VecDeque};

use super::entry::{Entry, Outcome};
use super::grid::Grid;
use super::notation::killer::Map;
use crate::sudoku::{Board, Variant};

#[derive(Default)]
pub struct Results {
    ready: VecDeque<Outcome>,
    /// The last grid, which a map of regions may follow.
    held: Option<Entry>,
    /// A full grid that is called a solution, whose puzzle may follow.
    early_solution: Option<Entry>,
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
        self.held.is_some()
            || self.awaits_puzzle()
            || self.cages.as_ref().is_some_and(|map| map.without_sum().is_none())
    }

    /// Whether a solution has come that the next puzzle may claim.
    #[inline]
    pub fn awaits_puzzle(&self) -> bool {
        self.early_solution.is_some()
    }

    /// Adds one more of a list of lines, before which nothing is held.
    #[inline]
    pub fn push_plain(&mut self, entry: Entry) {
        self.last = Some(entry.sudoku.board().clone());
        self.ready.push_back(Ok(entry));
    }

    pub fn push(&mut self, outcome: Outcome, is_called_solution: bool) {
        self.drop_solution_of(&outcome);
        self.settle();
        if !(is_called_solution && outcome.as_ref().is_ok_and(|entry| self.is_solution(entry))) {
            self.remember(&outcome, false);
            match outcome {
                Ok(entry) if is_called_solution && entry.is_full() => {
                    self.early_solution = Some(entry)
                }
                outcome => self.release(outcome),
            }
        }
    }

    /// Refuses a line whose cells make a smaller grid only by chance, as a clash among them shows.
    pub fn unless_cut_short(&self, outcome: Outcome) -> Outcome {
        let entry = outcome?;
        let (size, usual) =
            (entry.sudoku.shape().size(), self.last.as_ref().map_or(0, Board::size));
        if size >= usual || entry.sudoku.clash().is_none() {
            return Ok(entry);
        }
        let cause = format!(
            "the line has {} cells, but the puzzle before it has {}; read as {size}×{size}, its \
             givens clash",
            size * size,
            usual * usual
        );
        Err(entry.layout.error(entry.line, cause))
    }

    pub fn push_grid(&mut self, grid: Grid) {
        if let Some(labels) = grid.labels {
            let size = labels.len().isqrt();
            let Variant::Jigsaw(regions) = Variant::jigsaw(&labels) else { return };
            let is_jigsaw = regions.len() <= size + 1;
            let fits = |entry: &mut Entry| is_jigsaw && entry.sudoku.shape().size() == size;
            if let Some(entry) =
                self.held.take_if(fits).or_else(|| self.early_solution.take_if(fits))
            {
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
        self.drop_solution_of(&grid.outcome);
        self.settle();
        self.remember(&grid.outcome, grid.is_starred);
        match grid.outcome {
            Ok(entry) if grid.is_called_solution && entry.is_full() => {
                self.early_solution = Some(entry)
            }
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
        if let Some(entry) = self.held.take().or_else(|| self.early_solution.take()) {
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

    fn drop_solution_of(&mut self, outcome: &Outcome) {
        if let Ok(puzzle) = outcome {
            self.early_solution.take_if(|solution| solution.goes_on_from(puzzle.sudoku.board()));
        }
    }

    fn is_solution(&self, entry: &Entry) -> bool {
        entry.is_full() && self.goes_on_from_last(entry)
    }

    fn goes_on_from_last(&self, entry: &Entry) -> bool {
        self.last.as_ref().is_some_and(|last| entry.goes_on_from(last))
    }
}
