//! The puzzles found so far. What follows one may turn out to be a part of it: its regions, its sums,
//! its solution, or a later state of play.

use std::collections::VecDeque;

use super::entry::{Entry, Layout, Outcome};
use super::names::{self, Name};
use super::notation::killer::Map;
use crate::sudoku::{Board, Variant};

/// A puzzle or a refusal, and what tells whether it belongs to its neighbour.
pub struct Found {
    pub outcome: Outcome,
    /// The cells of a grid, if they look like a map of regions or cages.
    pub map: Option<Map>,
    /// Whether its frame has stars for corners, as Simple Sudoku draws each state of a game.
    pub is_starred: bool,
    /// Whether it is full, and called a solution.
    pub is_solution: bool,
    pub names: Vec<Name>,
}

impl From<Outcome> for Found {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, map: None, is_starred: false, is_solution: false, names: Vec::new() }
    }
}

#[derive(Default)]
pub struct Results {
    pub ready: VecDeque<Outcome>,
    /// The latest, while more of it may follow. Its map, if any, is a killer's.
    pub held: Option<Found>,
    /// The givens of the last puzzle, which a solution or a later state would keep.
    pub last: Option<Board>,
    /// How many have been taken, plain lines aside.
    pub count: usize,
    /// Whether the regions come from elsewhere.
    pub allows_no_boxes: bool,
}

impl Results {
    pub fn push(&mut self, mut found: Found) {
        self.count += 1;
        if let Some(map) = found.map.take_if(|map| map.is_jigsaw())
            && let Some(Found { outcome: held, map: None, .. }) = &mut self.held
            && let Ok(entry) = held
            && entry.sudoku.shape().size() == map.shape.size()
        {
            *held = entry.clone().with_variants([Variant::jigsaw(map.labels)], map.line);
            return self.release();
        }
        let mut waits = self.count == 1 || found.is_solution || found.map.is_some();
        if let Ok(entry) = &found.outcome {
            let is_grid = entry.layout == Layout::Grid;
            let is_starred = found.is_starred && self.held.iter().any(|held| held.is_starred);
            let is_later = is_starred || is_grid && entry.sudoku.pencilmarks().is_some();
            let goes_on = self.last.as_ref().is_some_and(|last| entry.goes_on_from(last));
            if goes_on && (is_later || found.is_solution) {
                return;
            }
            let solves = |full: &Entry| full.goes_on_from(entry.sudoku.board());
            self.held.take_if(|held| held.is_solution && held.outcome.as_ref().is_ok_and(solves));
            waits |= is_grid;
        }
        self.release();
        found.outcome = found.outcome.and_then(|entry| self.unless_cut_short(entry));
        let is_start = |entry: &&Entry| !entry.is_full() && entry.sudoku.pencilmarks().is_none();
        self.last = found.outcome.iter().find(is_start).map(|entry| entry.sudoku.board().clone());
        self.held = Some(found);
        // The first puzzle waits for a caption. The rest of a list is answered without delay.
        if !waits {
            self.release();
        }
    }

    /// Refuses a line whose cells make a smaller grid only by chance, as a clash among them shows.
    fn unless_cut_short(&self, entry: Entry) -> Outcome {
        let cells = entry.sudoku.board().digits().len();
        let usual = self.last.as_ref().map_or(0, |last| last.digits().len());
        if entry.layout != Layout::Line || cells >= usual || entry.sudoku.clash().is_none() {
            return Ok(entry);
        }
        let cause = format!("the line has {cells} cells, but the puzzle before it has {usual}");
        Err(entry.layout.error(entry.line, cause + ", and its givens clash"))
    }

    /// The map of a killer that is waiting for its sums.
    pub fn cages(&mut self) -> Option<&mut Map> {
        self.held.as_mut()?.map.as_mut()
    }

    pub fn release(&mut self) {
        let Some(Found { outcome, map, names, .. }) = self.held.take() else { return };
        let outcome = names::check(map.map_or(outcome, Map::killer), &names).and_then(|entry| {
            let (shape, rules) = (entry.sudoku.shape(), entry.sudoku.variants());
            let has_regions = rules.iter().any(|rule| matches!(rule, Variant::Jigsaw(_)));
            if shape.boxes().is_some() || self.allows_no_boxes || has_regions {
                return Ok(entry);
            }
            let cause = format!("a {shape} grid has no boxes, so it needs a map of its regions");
            Err(entry.layout.error(entry.line, cause))
        });
        self.ready.push_back(outcome);
    }
}
