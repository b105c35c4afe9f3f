//! All-different where 0 stands for "none".

use crate::model::expr::exprs;
use crate::model::{Expr, Global, Rule};

/// No two of `xs` are equal, unless they are 0. It removes every value that is in no solution.
///
/// ```
/// use backtrail::{Model, all_different_except_zero};
///
/// let mut model = Model::new();
/// let seats = ["a", "b", "c"].map(|name| model.int(name, 0..=1));
/// model.rule("one seat", all_different_except_zero(seats));
/// assert_eq!(model.search().count(), Ok(4));
/// ```
pub fn all_different_except_zero(xs: impl IntoIterator<Item: Into<Expr>>) -> Rule {
    Rule::global(Global::AllDifferentExceptZero, exprs(xs))
}
