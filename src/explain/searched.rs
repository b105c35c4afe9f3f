//! Where suppositions do not reach: a proof by search. It rests on all the rules and facts, until it is pruned.

use super::Budget;
use super::position::Position;
use super::proof::{Proof, Way};
use super::reasoner::Reasoner;
use crate::domain::{Atom, Var};
use crate::ranking::SortByRank;
use crate::search::{Learning, Limit};

/// This many doubts are searched side by side, first for so many nodes each.
const COMPARED: usize = 8;
const FIRST_NODES: u64 = 64;

/// Refutes one of the position's doubts, which are all false, and tells how many nodes that took.
pub(super) fn easiest(
    whole: &mut Reasoner,
    position: &Position,
    budget: &Budget,
) -> Result<(Proof, u64), Limit> {
    // The more that follows from a doubt, the sooner it is likely to fail.
    let mut doubts =
        Vec::from_iter(position.doubts().into_iter().map(|doubt| (doubt, whole.reach(doubt))));
    doubts.sort_by_rank(|own| -(own.1 as i64));
    let mut nodes = FIRST_NODES;
    loop {
        for &(doubt, _) in doubts.iter().take(COMPARED) {
            let (mut proof, effort) = match refute(whole, position, Some(doubt), nodes, budget) {
                Err(Limit::Nodes) => continue,
                found => found?,
            };
            let mut nearness = vec![0; whole.book.model.all_vars().len()];
            (1..)
                .zip(whole.nearest(doubt).iter().rev())
                .for_each(|(rank, var)| nearness[var.index()] = rank);
            let nearness = |var: Var| nearness[var.index()];
            proof.rules.sort_by_rank(|&rule| {
                whole.book.scope(rule).into_iter().map(nearness).max().unwrap_or(0)
            });
            proof.facts.sort_by_rank(|fact| nearness(fact.var()));
            return Ok((proof, effort));
        }
        nodes *= 4;
    }
}

/// The same for a position that has no solution.
pub(super) fn conflict(
    whole: &Reasoner,
    position: &Position,
    budget: &Budget,
) -> Result<(Proof, u64), Limit> {
    refute(whole, position, None, u64::MAX / 4, budget)
}

fn refute(
    whole: &Reasoner,
    position: &Position,
    doubt: Option<Atom>,
    nodes: u64,
    budget: &Budget,
) -> Result<(Proof, u64), Limit> {
    let (mut search, facts) = (whole.excerpt.unprojected().search(), position.facts());
    let atoms = facts.iter().copied().chain(doubt).filter_map(|atom| whole.excerpt.inward(atom));
    let found = budget.limit(search.learning(Learning::On)).under(atoms.collect(), nodes)?;
    assert!(found.is_none(), "an earlier search found no such solution");
    let way = Way {
        supposes: doubt.is_some(),
        cases: 2 * (search.stats().failures + 2).ilog2(),
        ..Way::default()
    };
    Ok((
        Proof { goal: doubt.map(|doubt| !doubt), rules: whole.book.rules(), facts, way },
        search.stats().nodes,
    ))
}
