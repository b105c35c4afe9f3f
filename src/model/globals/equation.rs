//! A linear equation that is followed value by value.

use crate::model::{Expr, Global, Rule, sum};

/// `terms`, each a `(coefficient, x)`, add up to `total`.
///
/// As `sum(…).eq(total)`, which reasons on bounds, but it also removes every value that is in no
/// solution, once all variables but one have at most 4,096 assignments and that one as many values.
///
/// ```
/// use backtrail::{Model, equation};
///
/// let mut model = Model::new();
/// let (x, y) = (model.int("x", [0, 4, 5]), model.int("y", [1, 3, 8]));
/// model.require(equation([(1, x), (2, y)], 6));
/// assert_eq!(model.search().count(), Ok(2));
/// ```
pub fn equation(terms: impl IntoIterator<Item = (i64, impl Into<Expr>)>, total: i64) -> Rule {
    let terms = terms.into_iter().filter(|term| term.0 != 0);
    let (coefficients, xs): (Vec<i64>, Vec<Expr>) = terms.map(|(a, x)| (a, x.into())).unzip();
    let on_bounds = sum(xs.iter().zip(&coefficients).map(|(x, &a)| x * a)).eq(total);
    Rule::global_with(Global::Equation { coefficients: coefficients.into(), total }, xs, on_bounds)
}
