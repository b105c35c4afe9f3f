//! Hints and ratings.

use std::fmt;

use super::Analysis;
use crate::Limit;
use crate::sudoku::hints::Player;
use crate::sudoku::{Board, Hint, Technique};

/// The iterator of [`Analysis::hints`]. A limit is its last item.
#[must_use = "it works only when it is iterated"]
pub struct Hints<'a, 'b> {
    analysis: &'b mut Analysis<'a>,
    player: Player<'a>,
    has_ended: bool,
}

impl<'a> Analysis<'a> {
    /// The steps that solve the puzzle, each the easiest that there is. Each is true of every
    /// solution, so with several they end where nothing more is forced. With none there are no steps.
    pub fn hints(&mut self) -> Hints<'a, '_> {
        Hints { player: self.player(), analysis: self, has_ended: false }
    }

    /// The hardest of the [hints](Self::hints), or `None` for a full grid. It does not solve the
    /// puzzle first, and means something only if there is exactly one solution. With variants the hints
    /// may be easier, since here a [`Technique::VariantRule`] gets no help from the houses.
    pub fn hardest_step(&mut self) -> Result<Option<Technique>, Limit> {
        self.player().hardest_step()
    }

    /// How hard the puzzle is on the scale of Sudoku Explainer, to one decimal: from 1.2 where hidden
    /// singles in boxes are enough, to 10.0 for any puzzle that needs trials within trials. A full grid
    /// has 0. It means something only if the puzzle has exactly one solution, and is an estimate that a
    /// later release may refine.
    pub fn score(&mut self) -> Result<f64, Limit> {
        self.player().score()
    }

    fn player(&self) -> Player<'a> {
        Player::new(self.sudoku, self.symbols.clone(), &self.budget)
    }
}

impl Hints<'_, '_> {
    /// The givens, and the digits that the steps so far have placed.
    pub fn board(&self) -> &Board {
        self.player.board()
    }

    fn take_step(&mut self) -> Result<Option<Hint>, Limit> {
        if self.player.is_done() || self.analysis.solution()?.is_none() {
            return Ok(None);
        }
        if let Some(hint) = self.player.take_basic_step()? {
            return Ok(Some(hint));
        }
        self.analysis.candidates()?;
        let Analysis { candidates: Some(possible), search: Some(search), .. } = self.analysis
        else {
            return Ok(None);
        };
        let wrong = self.player.wrong_candidates(possible);
        if wrong.is_empty() {
            return Ok(None);
        }
        let is_unique = possible.iter().all(|digits| digits.len() == 1);
        match self.player.take_expert_step(is_unique)? {
            None => self.player.take_trial(wrong, search),
            hint => Ok(hint),
        }
    }
}

impl Iterator for Hints<'_, '_> {
    type Item = Result<Hint, Limit>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.has_ended { None } else { self.take_step().transpose() };
        self.has_ended = !matches!(next, Some(Ok(_)));
        next
    }
}

impl fmt::Debug for Hints<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hints").field("board", self.board()).finish_non_exhaustive()
    }
}
