//! The cage of a killer Sudoku, or the run of a kakuro.

use crate::model::{Expr, Global, Rule};

/// `xs` are all different, and add up to `total`.
///
/// It removes every value that is in no solution, if the declared values of `xs` lie within 64
/// consecutive ones and those not yet fixed have at most 12 between them, as digits do. Otherwise it
/// removes a fixed value from its peers, and narrows bounds by the least and the greatest sum that
/// distinct values can make.
///
/// ```
/// use backtrail::{Model, distinct_sum};
///
/// let mut model = Model::new();
/// let cage = ["a", "b", "c"].map(|name| model.int(name, 1..=9));
/// model.rule("cage of 7", distinct_sum(cage, 7));
/// assert_eq!(model.search().count(), Ok(6)); // 1, 2 and 4, in any order
/// ```
pub fn distinct_sum(xs: impl IntoIterator<Item: Into<Expr>>, total: impl Into<Expr>) -> Rule {
    let args = xs.into_iter().map(Into::into).chain([total.into()]).collect();
    Rule::global(Global::DistinctSum, args)
}
