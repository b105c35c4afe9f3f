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

use std::any::Any;

use self::group::Group;
use self::subsets::Subsets;
use self::sum::GroupedSum;
use super::distinct_sum::DistinctSum;
use super::linear::{Comparison, Linear};
use crate::domain::{Domains, Var};
use crate::propagation::Constraint;

/// A sum with more terms than this is too loose to gain much.
const MOST_TERMS: usize = 64;

/// The variables that `constraint` keeps different, if it is a kind that has a stand-in.
pub(crate) fn distinct_vars(constraint: &dyn Constraint) -> Option<&[Var]> {
    let any: &dyn Any = constraint;
    let of_sets = any.downcast_ref().map(|sets: &ValueSets| &*sets.group.cells);
    of_sets.or(any.downcast_ref().map(|sum: &DistinctSum| sum.parts().0))
}

/// A propagator that means what `constraint` does where `peers` differ, if that makes a stronger one.
pub(crate) fn among_peers(
    constraint: &dyn Constraint,
    peers: &Peers,
    declared: &Domains,
) -> Option<Box<dyn Constraint>> {
    let any: &dyn Any = constraint;
    if let Some(ValueSets { group, sets }) = any.downcast_ref() {
        let group = Group::new(&group.cells, group.origin).among(peers);
        return Some(Box::new(ValueSets { group, sets: sets.clone() }));
    }
    if let Some((cells, total)) = any.downcast_ref().map(DistinctSum::parts) {
        return cage(cells, declared.value(total)?.into(), peers, declared);
    }
    let sum = constraint.as_sum().filter(|sum| sum.flags.is_empty())?;
    let Linear { terms, comparison: Comparison::Equal, constant } = sum.linear else { return None };
    let groups = (terms.len() <= MOST_TERMS).then(|| peers.groups(&terms))?;
    if let [(1, cells)] = &groups[..]
        && let Some(cage) = cage(cells, constant, peers, declared)
    {
        return Some(cage);
    }
    let sum =
        (groups.len() < terms.len()).then(|| GroupedSum::new(&groups, constant, peers, declared));
    Some(Box::new(sum??))
}

/// Distinct values with a fixed total, as the list of the sets that make it.
fn cage(
    cells: &[Var],
    total: i128,
    peers: &Peers,
    declared: &Domains,
) -> Option<Box<dyn Constraint>> {
    let origin = sum::origin(cells, declared)?;
    let total = i64::try_from(total - i128::from(origin) * cells.len() as i128).ok()?;
    let sets = Subsets::new(cells, origin, declared)?.between(total, total).into();
    Some(Box::new(ValueSets { group: Group::new(cells, origin).among(peers), sets }))
}
