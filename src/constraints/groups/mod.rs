//! Propagators that know which variables must differ, by any of a model's rules.
//!
//! A *group* is some variables that all differ from each other. A sum over groups has tighter bounds than
//! one over single terms. And a value that a group must hold leaves every variable that differs from all
//! its places. Neither is one rule's inference, so these propagators stand in for a model's own only in
//! a store that asks for them.

mod group;
mod peers;
mod subsets;
mod sum;
#[cfg(test)]
mod tests;
mod value_sets;

pub(crate) use peers::Peers;
pub(crate) use value_sets::ValueSets;

use self::group::Group;
use self::subsets::Subsets;
use self::sum::GroupedSum;
use super::linear::{Comparison, Linear};
use crate::domain::{Domains, Var};
use crate::propagation::Constraint;

/// A sum with more terms than this is too loose to gain much.
const MOST_TERMS: usize = 64;

/// A propagator that relies on peers.
pub(crate) struct StandIn {
    pub propagator: Box<dyn Constraint>,
    pub groups: Vec<Vec<Var>>,
}

/// A propagator for an equation whose variables have `peers`, if that makes a stronger one.
pub(crate) fn equation(linear: &Linear, peers: &Peers, declared: &Domains) -> Option<StandIn> {
    let &Linear { ref terms, comparison: Comparison::Equal, constant } = linear else {
        return None;
    };
    let groups = (terms.len() <= MOST_TERMS).then(|| peers.groups(terms))?;
    if let [(1, cells)] = &groups[..]
        && let Some(cage) = cage(cells, constant, peers, declared)
    {
        return Some(cage.into());
    }
    let sum =
        (groups.len() < terms.len()).then(|| GroupedSum::new(&groups, constant, peers, declared));
    Some(StandIn {
        propagator: Box::new(sum??),
        groups: groups.into_iter().map(|group| group.1).collect(),
    })
}

/// Distinct values with a fixed total, as the list of the sets that make it.
pub(crate) fn cage(
    cells: &[Var],
    total: i128,
    peers: &Peers,
    declared: &Domains,
) -> Option<ValueSets> {
    let origin = sum::origin(cells, declared)?;
    let total = i64::try_from(total - i128::from(origin) * cells.len() as i128).ok()?;
    let sets = Subsets::new(cells, origin, declared)?.between(total, total).into();
    Some(ValueSets::new(cells, origin, sets).among(peers))
}
