//! Has the engine propagate a position, with or without a supposition, and watches what it infers.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Position;
use super::inferences::{Inferences, Refutation};
use super::words::Words;
use crate::explain::Budget;
use crate::sudoku::{Cell, Digits, Shape};
use crate::{Atom, Brancher, Choice, Limit, Node, Observer, Search};

/// The name of a rule, and the candidates that it removes.
pub(super) type Narrowing = (String, Vec<(Cell, u8)>);

/// The search that is watched. It runs for one node or two at a time.
pub(super) struct Probe {
    search: Search,
    desk: Desk,
}

/// What the probe shares with its search, as both its brancher and its observer.
#[derive(Clone)]
struct Desk(Arc<Mutex<Papers>>);

struct Papers {
    shape: Shape,
    words: Words,
    domains: Vec<Digits>,
    supposed: Option<Atom>,
    first_rule: Option<Narrowing>,
    refutation: Option<Refutation>,
}

impl Desk {
    fn papers(&self) -> MutexGuard<'_, Papers> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Brancher for Desk {
    fn decide(&mut self, choice: &mut Choice<'_>) -> Option<Atom> {
        self.papers().supposed.filter(|&atom| !choice.is_true(atom) && !choice.is_false(atom))
    }
}

impl Observer for Desk {
    fn node(&mut self, node: &Node<'_>) {
        let papers = &mut *self.papers();
        let inferences = || Inferences::new(node, papers.shape, papers.domains.clone());
        match (papers.supposed, node.failure()) {
            (None, None) => papers.first_rule = inferences().first_rule(),
            (Some(_), Some(failure)) if node.decision() == papers.supposed => {
                papers.refutation = Some(inferences().refutation(failure, &papers.words));
            }
            _ => {}
        }
    }
}

impl Probe {
    pub fn new(position: &Position) -> Self {
        let desk = Desk(Arc::new(Mutex::new(Papers {
            shape: position.sudoku.shape(),
            words: position.words.clone(),
            domains: Vec::new(),
            supposed: None,
            first_rule: None,
            refutation: None,
        })));
        let mut search = position.sudoku.model().search();
        search.branch(desk.clone()).observe(desk.clone());
        Self { search, desk }
    }

    /// A rule that narrows the position on its own.
    pub fn first_rule(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Narrowing>, Limit> {
        self.load(position, None, budget).step()?;
        Ok(self.desk.papers().first_rule.take())
    }

    /// How `supposed` fails, if propagation alone shows that.
    pub fn refute(
        &mut self,
        position: &Position,
        supposed: Atom,
        budget: &Budget,
    ) -> Result<Option<Refutation>, Limit> {
        self.load(position, Some(supposed), budget).step()?;
        self.search.step()?;
        Ok(self.desk.papers().refutation.take())
    }

    fn load(
        &mut self,
        position: &Position,
        supposed: Option<Atom>,
        budget: &Budget,
    ) -> &mut Search {
        let mut papers = self.desk.papers();
        (papers.domains, papers.supposed) = (position.domains().collect(), supposed);
        drop(papers);
        budget.limit(self.search.reset().assume(atoms(position)))
    }
}

/// The position as assumptions.
pub(super) fn atoms<'a>(position: &'a Position) -> impl Iterator<Item = Atom> + 'a {
    let (sudoku, board, all) = (position.sudoku, &position.board, position.digits());
    let filled = sudoku.shape().cells().filter(|&cell| board[cell] != 0);
    let ruled_out = position.open_cells().flat_map(move |(cell, digits)| {
        (all - digits).iter().map(move |digit| !sudoku.atom(cell, digit))
    });
    filled.map(|cell| sudoku.atom(cell, board[cell])).chain(ruled_out)
}
