//! Takes from a proof each rule and each fact that it can do without.

use std::collections::HashMap;

use super::Budget;
use super::proof::Proof;
use crate::domain::Atom;
use crate::model::{Excerpt, Rulebook};
use crate::search::{Learning, Limit, Search};

/// A search for a counterexample gets this many nodes, and some for each variable. Without an answer by then, the
/// premise stays: a step that needs more search than that is no easier for being shorter.
const NODES: u64 = 1000;
const NODES_FOR_A_VARIABLE: u64 = 4;

/// Searches are kept for this many sets of rules.
const MOST_KEPT: usize = 64;

#[derive(Default)]
pub(super) struct Pruner {
    kept: HashMap<Vec<u32>, (Excerpt, Search)>,
}

impl Pruner {
    /// The earlier rules and facts are the first to go. `effort` is the nodes that the proof took to find.
    pub fn prune(
        &mut self,
        proof: &mut Proof,
        effort: u64,
        book: &Rulebook,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let Proof { goal, rules, facts, .. } = proof;
        let mut follows = |rules: &[u32], facts: &[Atom]| {
            let atoms = goal.map(|goal| !goal).into_iter().chain(facts.iter().copied());
            self.is_refuted(rules, atoms, effort, book, budget)
        };
        drop_spare(rules, &mut |rules| Ok(!rules.is_empty() && follows(rules, facts)?))?;
        drop_spare(facts, &mut |facts| follows(rules, facts))?;
        rules.sort_unstable();
        Ok(())
    }

    fn is_refuted(
        &mut self,
        rules: &[u32],
        atoms: impl Iterator<Item = Atom>,
        effort: u64,
        book: &Rulebook,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        if self.kept.len() >= MOST_KEPT {
            self.kept.retain(|own, _| own.len() == 1 || own == rules);
        }
        let (excerpt, search) = self.kept.entry(rules.to_vec()).or_insert_with(|| {
            let excerpt = book.excerpt(rules);
            let mut search = excerpt.unprojected().search();
            search.learning(Learning::On);
            (excerpt, search)
        });
        let nodes = NODES + NODES_FOR_A_VARIABLE * excerpt.vars.len() as u64 + 2 * effort;
        match budget
            .limit(search)
            .under(atoms.filter_map(|atom| excerpt.inward(atom)).collect(), nodes)
        {
            Err(Limit::Nodes) => Ok(false),
            found => Ok(found?.is_none()),
        }
    }
}

/// Leaves items out for as long as the rest will do, in batches that grow while it does.
pub(super) fn drop_spare<T: Copy>(
    items: &mut Vec<T>,
    will_do: &mut dyn FnMut(&[T]) -> Result<bool, Limit>,
) -> Result<(), Limit> {
    let (mut needed, mut batch) = (0, 1);
    while needed < items.len() {
        batch = batch.min(items.len() - needed);
        let rest = [&items[..needed], &items[needed + batch..]].concat();
        if will_do(&rest)? {
            (*items, batch) = (rest, 2 * batch);
        } else if batch == 1 {
            needed += 1;
        } else {
            batch /= 2;
        }
    }
    Ok(())
}
