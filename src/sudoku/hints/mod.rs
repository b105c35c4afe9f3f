//! Solving as a player does: a step at a time, the easiest first.
//!
//! A technique is a plain function from the candidates to a step. What a variant's rule removes, and
//! how a trial fails, is learnt by watching the engine (`probe`), so they work for every variant.

mod chain;
mod overlaps;
mod position;
mod probe;
mod singles;
mod subsets;
mod technique;
mod trial;
mod variant_rule;
mod wing;
mod words;

pub use technique::{Difficulty, Technique};

use std::fmt;

use self::position::Position;
use self::probe::Probe;
use self::trial::Trials;
use self::words::Words;
use super::budget::Budget;
use super::{Board, Cell, Digits, Sudoku, Symbols};
use crate::{Limit, Search};

/// One step. It displays as a player's sentences, without the name of its technique.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    technique: Technique,
    placed: Option<(Cell, u8)>,
    removed: Vec<(Cell, u8)>,
    words: String,
}

impl Hint {
    fn placing(technique: Technique, cell: Cell, digit: u8, words: String) -> Self {
        Self { technique, placed: Some((cell, digit)), removed: Vec::new(), words }
    }

    fn removing(
        technique: Technique,
        mut removed: Vec<(Cell, u8)>,
        why: &str,
        words: &Words,
    ) -> Self {
        removed.sort_unstable();
        let words = format!("{why} {}", words.removals(&removed));
        Self { technique, placed: None, removed, words }
    }

    /// What kind of step it is.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The digits that it writes. Each leaves the candidates of its [peers](Sudoku::peers) as a
    /// matter of course.
    pub fn placed(&self) -> &[(Cell, u8)] {
        self.placed.as_slice()
    }

    /// The candidates that it rules out, in reading order.
    pub fn removed(&self) -> &[(Cell, u8)] {
        &self.removed
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

type Pattern = fn(&Position) -> Option<Hint>;

/// What is easier than a variant's rule, and what is harder.
const BASIC: [Pattern; 4] =
    [singles::naked, singles::hidden, overlaps::pointing, overlaps::claiming];
const ADVANCED: [Pattern; 9] = [
    |position| subsets::naked(position, 2, Technique::NakedPair),
    |position| subsets::hidden(position, 2, Technique::HiddenPair),
    |position| subsets::naked(position, 3, Technique::NakedTriple),
    |position| subsets::hidden(position, 3, Technique::HiddenTriple),
    |position| subsets::naked(position, 4, Technique::NakedQuad),
    |position| subsets::hidden(position, 4, Technique::HiddenQuad),
    |position| subsets::fish(position, 2, Technique::XWing),
    |position| subsets::fish(position, 3, Technique::Swordfish),
    wing::xy,
];

/// Works through one puzzle.
pub(super) struct Player<'a> {
    position: Position<'a>,
    probe: Option<Probe>,
}

impl<'a> Player<'a> {
    pub fn new(sudoku: &'a Sudoku, symbols: Symbols) -> Self {
        Self { position: Position::new(sudoku, symbols), probe: None }
    }

    pub fn board(&self) -> &Board {
        &self.position.board
    }

    pub fn is_done(&self) -> bool {
        !self.board().digits().contains(&0)
    }

    /// The hardest step on the way to a full grid, where the puzzle has one solution.
    pub fn hardest_step(mut self, budget: &Budget) -> Result<Option<Technique>, Limit> {
        let mut hardest = None;
        while let Some(hint) = self.take_plain_step(budget)? {
            hardest = hardest.max(Some(hint.technique));
        }
        Ok(if self.is_done() { hardest } else { Some(Technique::Trial) })
    }

    /// Takes the easiest step short of a trial.
    pub fn take_plain_step(&mut self, budget: &Budget) -> Result<Option<Hint>, Limit> {
        if self.is_done() {
            return Ok(None);
        }
        budget.check()?;
        let mut hint = BASIC.iter().find_map(|find| find(&self.position));
        if hint.is_none() && !self.position.sudoku.variants().is_empty() {
            let probe = self.probe.get_or_insert_with(|| Probe::new(&self.position));
            hint = variant_rule::find(&self.position, probe, budget)?;
        }
        let hint = hint.or_else(|| ADVANCED.iter().find_map(|find| find(&self.position)));
        Ok(hint.inspect(|hint| self.position.apply(hint)))
    }

    /// Refutes a candidate that is not `possible` in its cell, if there is one.
    pub fn take_trial(
        &mut self,
        possible: &[Digits],
        search: &mut Search,
        budget: &Budget,
    ) -> Result<Option<Hint>, Limit> {
        let position = &self.position;
        let wrong = position.open_cells().flat_map(|(cell, digits)| {
            let wrong = digits - possible[position.sudoku.shape().place(cell)];
            wrong.iter().map(move |digit| (cell, digit))
        });
        let probe = self.probe.get_or_insert_with(|| Probe::new(position));
        let hint = Trials { position, search, probe, budget }.refute_one(wrong.collect())?;
        Ok(hint.inspect(|hint| self.position.apply(hint)))
    }
}
