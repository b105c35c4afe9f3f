//! Items in bins.

use crate::model::expr::exprs;
use crate::model::{Expr, Global, Rule, all, sum};

/// Each of `items`, a `(bin, weight)`, goes in a bin numbered from 0, and each of `loads` is the
/// weight in its bin.
///
/// It keeps each load between what its bin has and what it can get, and all of them to the total. An
/// item that does not fit stays out of a bin, and one that a bin cannot do without goes in.
///
/// ```
/// use backtrail::{Model, bin_packing};
///
/// let mut model = Model::new();
/// let (loads, bins) = (model.ints("load", 2, 0..=5), model.ints("bin", 3, 0..=1));
/// model.require(bin_packing(&loads, bins.iter().zip([2, 3, 4])));
/// assert_eq!(model.search().count(), Ok(2)); // the 4 is alone
/// ```
pub fn bin_packing(
    loads: impl IntoIterator<Item: Into<Expr>>,
    items: impl IntoIterator<Item = (impl Into<Expr>, i64)>,
) -> Rule {
    let loads = exprs(loads);
    let items: Vec<(Expr, i64)> =
        items.into_iter().map(|(bin, weight)| (bin.into(), weight)).collect();
    let has_a_bin = all(items.iter().map(|(bin, _)| bin.ge(0) & bin.lt(loads.len() as i64)));
    let weighs = |(load, number): (&Expr, i64)| {
        sum(items.iter().map(|(bin, weight)| Expr::from(bin.eq(number)) * *weight)).eq(load)
    };
    let meaning = has_a_bin
        & all(loads.iter().zip(0..).map(weighs))
        & sum(&loads).eq(sum(items.iter().map(|item| item.1)));
    let (bins, weights): (Vec<Expr>, Vec<i64>) = items.into_iter().unzip();
    Rule::global_with(Global::BinPacking(weights.into()), [loads, bins].concat(), meaning)
}
