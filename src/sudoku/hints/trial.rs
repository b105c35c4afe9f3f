//! Where no pattern is left: a candidate is supposed, and the engine finds the contradiction.

use super::inferences::Refutation;
use super::probe::{self, Probe};
use super::{Hint, Position, Technique};
use crate::explain::Budget;
use crate::ranking::SortByRank;
use crate::sudoku::{Cell, cell_name};
use crate::{Atom, Limit, Search, Step};

/// Of this many candidates that fail, the one that fails soonest is told.
const COMPARED: usize = 24;

/// Where none fails without search: how many candidates are searched, and for how many nodes. A large
/// search is no more readable than a larger one, so ever fewer are compared.
const ROUNDS: [(usize, Option<u64>); 5] =
    [(COMPARED, Some(4)), (COMPARED, Some(16)), (12, Some(64)), (6, Some(256)), (1, None)];

pub(super) struct Trials<'a> {
    pub position: &'a Position<'a>,
    /// Unobserved, and so far quicker than the probe.
    pub search: &'a mut Search,
    pub probe: &'a mut Probe,
    pub budget: &'a Budget,
}

impl Trials<'_> {
    /// Refutes one of the `wrong` candidates, which no solution has.
    pub fn refute_one(&mut self, mut wrong: Vec<(Cell, u8)>) -> Result<Option<Hint>, Limit> {
        // The fewer candidates a cell has, the more comes of losing one.
        wrong.sort_by_rank(|&(cell, _)| self.position.candidates(cell).len() as u64);
        let given: Vec<Atom> = probe::atoms(self.position).collect();
        match self.shortest_chain(&given, &wrong)? {
            None => self.smallest_search(&given, &wrong),
            short => Ok(short),
        }
    }

    fn shortest_chain(
        &mut self,
        given: &[Atom],
        wrong: &[(Cell, u8)],
    ) -> Result<Option<Hint>, Limit> {
        let mut refuted = Vec::new();
        for &(cell, digit) in wrong {
            let supposed = self.position.sudoku.atom(cell, digit);
            if refuted.len() == COMPARED {
                break;
            } else if self.suppose(given, supposed, None).step()? == Step::Failed {
                let refutation = self.probe.refute(self.position, supposed, self.budget)?;
                refuted.extend(refutation.map(|refutation| ((cell, digit), refutation)));
            }
        }
        let cost = |((cell, _), refutation): &((Cell, u8), Refutation)| {
            refutation.consequences.len() + 2 * self.position.candidates(*cell).len()
        };
        Ok(refuted.into_iter().min_by_key(cost).map(|(candidate, refutation)| {
            let Refutation { consequences, contradiction } = refutation;
            let then = match consequences.join(", ") {
                steps if steps.is_empty() => format!("Then {contradiction}"),
                steps => format!("Then {steps}; but now {contradiction}"),
            };
            self.hint(candidate, &format!("{then}, a contradiction."))
        }))
    }

    /// For the hardest puzzles, where each candidate needs further trials within its own.
    fn smallest_search(
        &mut self,
        given: &[Atom],
        wrong: &[(Cell, u8)],
    ) -> Result<Option<Hint>, Limit> {
        for (compared, nodes) in ROUNDS {
            for &(cell, digit) in wrong.iter().take(compared) {
                let search = self.suppose(given, self.position.sudoku.atom(cell, digit), nodes);
                match search.first() {
                    Ok(None) => {
                        let branches = search.stats().failures;
                        let why = format!(
                            "No short trial is left, and this one needs further guesses, but all \
                             {branches} of its branches end in a contradiction."
                        );
                        return Ok(Some(self.hint((cell, digit), &why)));
                    }
                    Ok(Some(_)) | Err(Limit::Nodes) => {}
                    Err(limit) => return Err(limit),
                }
            }
        }
        Ok(None)
    }

    fn suppose(&mut self, given: &[Atom], supposed: Atom, nodes: Option<u64>) -> &mut Search {
        let search = self.search.reset().assume(given.iter().copied().chain([supposed]));
        self.budget.limit(search.node_limit(nodes))
    }

    fn hint(&self, (cell, digit): (Cell, u8), outcome: &str) -> Hint {
        let words = &self.position.words;
        let why = format!("Suppose that {} is {}. {outcome}", cell_name(cell), words.digit(digit));
        Hint::removing(Technique::Trial, vec![(cell, digit)], &why, words)
    }
}
