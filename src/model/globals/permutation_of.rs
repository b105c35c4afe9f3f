//! A run of consecutive digits, or any other choice among sets of values.

use std::collections::BTreeSet;

use crate::domain::Domain;
use crate::model::{Expr, Global, Rule, all, all_different, any};

/// `xs` take the values of one of the `sets`, in any order.
///
/// For each set that is still possible, it looks for a value with one place left and a variable with
/// one value left. It removes each value that this leaves in no set.
///
/// ```
/// use backtrail::{Model, permutation_of};
///
/// let mut model = Model::new();
/// let line = model.ints("line", 3, 1..=9);
/// model.rule("consecutive", permutation_of(&line, (1..=7).map(|first| first..first + 3)));
/// assert_eq!(model.search().count(), Ok(7 * 6));
/// ```
///
/// # Panics
/// When it is posted, if a set does not have as many different values as there are `xs`.
pub fn permutation_of(
    xs: impl IntoIterator<Item: Into<Expr>>,
    sets: impl IntoIterator<Item: IntoIterator<Item = i64>>,
) -> Rule {
    let xs: Vec<Expr> = xs.into_iter().map(Into::into).collect();
    let sets: Vec<BTreeSet<i64>> = sets.into_iter().map(BTreeSet::from_iter).collect();
    if let Some(index) = sets.iter().position(|set| set.len() != xs.len()) {
        let (size, length) = (sets[index].len(), xs.len());
        return Rule::misuse(format!("its set {index} has {size} different values, not {length}"));
    }
    let origin = sets.iter().flatten().copied().min().unwrap_or(0);
    let is_near =
        |value: &i64| value.abs_diff(origin) < 64 && value.abs_diff(0) <= Domain::LIMIT as u64;
    if !sets.iter().flatten().all(is_near) {
        let takes =
            |set: &BTreeSet<i64>| all(xs.iter().map(|x| any(set.iter().map(|&value| x.eq(value)))));
        return all_different(&xs) & any(sets.iter().map(takes));
    }
    let bits = |set: &BTreeSet<i64>| set.iter().map(|value| 1 << (value - origin)).sum::<u64>();
    Rule::global(Global::PermutationOf { origin, sets: sets.iter().map(bits).collect() }, xs)
}
