//! Solving as a player does: a step at a time, the easiest first.
//!
//! A technique is a plain function from the candidates to a step. What a variant's rule removes, and
//! how a trial fails, is learnt by watching the engine (`probe`), so they work for every variant.

mod chains;
mod fish;
mod forcing;
mod inferences;
mod overlaps;
mod position;
mod probe;
mod score;
mod singles;
mod subsets;
mod technique;
mod trial;
mod uniqueness;
mod variants;
mod wing;
mod words;

pub use technique::{Difficulty, Technique};

use std::fmt;

use self::chains::Shape;
use self::position::Position;
use self::trial::Trials;
use self::variants::VariantSteps;
use self::words::Words;
use super::{Board, Cell, Digits, Sudoku, Symbols};
use crate::explain::Budget;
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

/// One way to look for a step.
#[derive(Clone, Copy)]
enum Finder {
    Pattern(fn(&Position) -> Option<Hint>),
    /// A pattern that holds only if the solution is unique.
    IfUnique(fn(&Position) -> Option<uniqueness::Found>),
    VariantRule,
    VariantCombinations,
}

use Finder::{IfUnique, Pattern};

/// The steps of the grades up to hard, from the easiest.
const BASIC: &[Finder] = &[
    Pattern(singles::naked),
    Pattern(singles::hidden),
    Pattern(overlaps::pointing),
    Pattern(overlaps::claiming),
    Finder::VariantRule,
    Pattern(|at| subsets::naked(at, 2, Technique::NakedPair)),
    Pattern(|at| subsets::hidden(at, 2, Technique::HiddenPair)),
    Pattern(|at| subsets::naked(at, 3, Technique::NakedTriple)),
    Pattern(|at| subsets::hidden(at, 3, Technique::HiddenTriple)),
    Pattern(|at| subsets::naked(at, 4, Technique::NakedQuad)),
    Pattern(|at| subsets::hidden(at, 4, Technique::HiddenQuad)),
    Pattern(|at| fish::plain(at, 2, Technique::XWing)),
    Pattern(|at| fish::plain(at, 3, Technique::Swordfish)),
    Pattern(wing::xy),
];

/// The other steps short of a trial.
const EXPERT: &[Finder] = &[
    Finder::VariantCombinations,
    Pattern(chains::skyscraper),
    Pattern(|at| chains::find(at, Shape::TWO_STRING_KITE)),
    Pattern(|at| chains::find(at, Shape::TURBOT_FISH)),
    Pattern(|at| wing::with_set(at, 2)),
    Pattern(|at| chains::find(at, Shape::W_WING)),
    IfUnique(|at| uniqueness::unique_loop(at, 4)),
    Pattern(|at| fish::finned(at, 2, Technique::FinnedXWing)),
    IfUnique(|at| uniqueness::unique_loop(at, uniqueness::LONGEST_LOOP)),
    IfUnique(|at| {
        uniqueness::grave(at).filter(|found| found.hint.technique == Technique::BugPlusOne)
    }),
    Pattern(|at| fish::plain(at, 4, Technique::Jellyfish)),
    Pattern(|at| fish::finned(at, 3, Technique::FinnedSwordfish)),
    Pattern(|at| fish::finned(at, 4, Technique::FinnedJellyfish)),
    Pattern(|at| wing::with_set(at, 3)),
    IfUnique(uniqueness::grave),
    Pattern(chains::easiest),
    Pattern(|at| wing::with_set(at, 4)),
    Pattern(|at| wing::with_set(at, 5)),
];

/// Works through one puzzle.
pub(super) struct Player<'a> {
    position: Position<'a>,
    variants: VariantSteps,
    /// A grade counts only what a variant's rule removes alone, and a hint says more.
    is_grading: bool,
}

impl<'a> Player<'a> {
    pub fn new(sudoku: &'a Sudoku, symbols: Symbols, budget: &Budget) -> Self {
        let position = Position::new(sudoku, symbols, budget.clone());
        Self { position, variants: VariantSteps::default(), is_grading: false }
    }

    pub fn board(&self) -> &Board {
        &self.position.board
    }

    pub fn is_done(&self) -> bool {
        !self.board().digits().contains(&0)
    }

    /// The hardest step on the way to a full grid, where the puzzle has one solution.
    pub fn hardest_step(mut self) -> Result<Option<Technique>, Limit> {
        let mut hardest = self.hardest_basic_step()?;
        while let Some(hint) = self.take_expert_step(true)? {
            hardest = hardest.max(Some(hint.technique));
            self.hardest_basic_step()?;
        }
        Ok(if self.is_done() { hardest } else { Some(Technique::Trial) })
    }

    /// The grade of the [hardest step](Self::hardest_step), which takes less work.
    pub fn difficulty(mut self) -> Result<Option<Difficulty>, Limit> {
        let hardest = self.hardest_basic_step()?;
        Ok(if self.is_done() {
            hardest.map(Technique::difficulty)
        } else {
            Some(Difficulty::Expert)
        })
    }

    fn hardest_basic_step(&mut self) -> Result<Option<Technique>, Limit> {
        self.is_grading = true;
        let mut hardest = None;
        while let Some(hint) = self.take_basic_step()? {
            hardest = hardest.max(Some(hint.technique));
        }
        Ok(hardest)
    }

    /// Takes the easiest step of the grades up to hard.
    pub fn take_basic_step(&mut self) -> Result<Option<Hint>, Limit> {
        self.take_first(BASIC, false)
    }

    /// Takes the easiest of the other steps, short of a trial.
    pub fn take_expert_step(&mut self, is_unique: bool) -> Result<Option<Hint>, Limit> {
        self.take_first(EXPERT, is_unique)
    }

    fn take_first(&mut self, finders: &[Finder], is_unique: bool) -> Result<Option<Hint>, Limit> {
        if self.is_done() {
            return Ok(None);
        }
        for &finder in finders {
            let position = &self.position;
            let found = match finder {
                Pattern(find) => find(position),
                IfUnique(find) if is_unique => find(position).map(|found| found.hint),
                IfUnique(_) => None,
                Finder::VariantRule if self.is_grading => self.variants.lone_rule(position)?,
                Finder::VariantRule => self.variants.rule_in_houses(position)?,
                Finder::VariantCombinations => self.variants.combinations(position)?,
            };
            position.budget.check()?;
            if let Some(hint) = found {
                self.position.apply(&hint);
                return Ok(Some(hint));
            }
        }
        Ok(None)
    }

    /// The candidates that are not `possible` in their cells.
    pub fn wrong_candidates(&self, possible: &[Digits]) -> Vec<(Cell, u8)> {
        let wrong = self.position.open_cells().flat_map(|(cell, digits)| {
            let wrong = digits - possible[self.position.sudoku.shape().place(cell)];
            wrong.iter().map(move |digit| (cell, digit))
        });
        wrong.collect()
    }

    /// Refutes one of the `wrong` candidates.
    pub fn take_trial(
        &mut self,
        wrong: Vec<(Cell, u8)>,
        search: &mut Search,
    ) -> Result<Option<Hint>, Limit> {
        let position = &self.position;
        let hint = if position.sudoku.variants().is_empty() {
            let (probe, budget) = (self.variants.probe(position), &position.budget);
            Trials { position, search, probe, budget }.refute_one(wrong)?
        } else {
            self.variants.general(position)?
        };
        Ok(hint.inspect(|hint| self.position.apply(hint)))
    }
}
