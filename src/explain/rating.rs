//! One number for how hard a puzzle is.

use crate::ranking::SortByRank;

/// The rating of a puzzle whose [steps](super::Step::cost) have these costs, to one decimal place. It is their mean,
/// where each weighs a fifth as much as the next harder one. Without steps it is 0.
///
/// ```
/// assert_eq!(backtrail::explain::rating([4, 4, 20, 4]), 16.8);
/// ```
pub fn rating(costs: impl IntoIterator<Item = u32>) -> f64 {
    let mut costs = Vec::from_iter(costs);
    costs.sort_by_rank(|&cost| cost);
    let weigh =
        |(total, weight): (f64, f64), &cost| (total / 5.0 + f64::from(cost), weight / 5.0 + 1.0);
    let (total, weight) = costs.iter().fold((0.0, 0.0), weigh);
    (10.0 * total / f64::max(weight, 1.0)).round() / 10.0
}
