//! How often each of several values occurs.

use std::collections::BTreeMap;

use crate::model::{Expr, Global, Rule};

/// For each `(value, count)` of `counts`, exactly `count` of `xs` equal `value`. Other values may
/// occur any number of times.
///
/// It removes from `xs` every value that is in no solution, if each count may be anything between
/// its bounds; but a variable with over 4,096 values loses uncounted ones only at its bounds. A
/// count is kept between how many have its value and how many can, leaving room for the others.
///
/// ```
/// use backtrail::{Model, global_cardinality};
///
/// let mut model = Model::new();
/// let shifts = model.ints("shift", 4, 0..=2);
/// model.rule("two early, one late", global_cardinality(&shifts, [(1, 2), (2, 1)]));
/// assert_eq!(model.search().count(), Ok(12));
/// ```
pub fn global_cardinality(
    xs: impl IntoIterator<Item: Into<Expr>>,
    counts: impl IntoIterator<Item = (i64, impl Into<Expr>)>,
) -> Rule {
    let (mut by_value, mut agreements) = (BTreeMap::<i64, Expr>::new(), Vec::new());
    for (value, count) in counts {
        let count: Expr = count.into();
        let earlier = by_value.insert(value, count.clone());
        agreements.extend(earlier.map(|earlier| earlier.eq(count)));
    }
    let global = Global::Cardinality(by_value.keys().copied().collect());
    let args = xs.into_iter().map(Into::into).chain(by_value.into_values()).collect();
    agreements.into_iter().fold(Rule::global(global, args), |rule, agreement| rule & agreement)
}
