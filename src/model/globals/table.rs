//! Rules that list their allowed assignments, or recognise them.

use std::sync::Arc;

use crate::constraints::table::{Rows, Test};
use crate::model::{Expr, Global, Rule};

/// `xs` take the values of one of the `rows`.
///
/// It removes every value that is in no possible row. A variable with more than 16,384 values
/// between its first and last listed one is only narrowed from its ends, until it has no more.
///
/// ```
/// use backtrail::{Model, table};
///
/// let mut model = Model::new();
/// let (x, y) = (model.int("x", 1..=3), model.int("y", 1..=3));
/// model.rule("x beats y", table([x, y], [[1, 3], [2, 1], [3, 2], [4, 1]]));
/// assert_eq!(model.search().count(), Ok(3));
/// ```
///
/// # Panics
/// When it is posted, if a row is not as long as `xs`.
pub fn table(
    xs: impl IntoIterator<Item: Into<Expr>>,
    rows: impl IntoIterator<Item: AsRef<[i64]>>,
) -> Rule {
    let xs: Vec<Expr> = xs.into_iter().map(Into::into).collect();
    let mut listed = Rows::new(xs.len());
    for (index, row) in rows.into_iter().enumerate() {
        let (length, width) = (row.as_ref().len(), xs.len());
        if length != width {
            return Rule::misuse(format!(
                "row {index} of its table has length {length}, not {width}"
            ));
        }
        listed.push(row.as_ref());
    }
    Rule::global(Global::Table(Arc::new(listed)), xs)
}

/// `holds` is true of the values of `xs`: a rule of your own over a few variables.
///
/// It removes every value that is in no assignment that `holds` accepts. If the declared domains
/// allow at most 65,536 assignments, each is tried once, before the search, to make a [`table`].
/// Otherwise it removes nothing until at most 4,096 are left, and then tries those at each change.
/// `holds` must give the same answer whenever it is asked about the same values.
///
/// ```
/// use backtrail::{Model, relation};
///
/// let mut model = Model::new();
/// let (a, b) = (model.int("a", 1..=9), model.int("b", 1..=9));
/// model.rule("whisper", relation([a, b], |[a, b]| (a - b).abs() >= 5));
/// assert_eq!(model.search().count(), Ok(20));
/// ```
pub fn relation<const N: usize>(
    xs: [impl Into<Expr>; N],
    holds: impl Fn([i64; N]) -> bool + Send + Sync + 'static,
) -> Rule {
    let test: Test = Arc::new(move |values| holds(std::array::from_fn(|at| values[at])));
    Rule::global(Global::Predicate(test), xs.map(Into::into).into())
}
