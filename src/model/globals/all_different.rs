//! All-different over variables of any type, and over expressions.

use crate::constraints::all_different::Strength;
use crate::domain::Var;
use crate::model::{Expr, Global, Rule};

/// What [`all_different`] can tell apart: variables of any one type, expressions, or numbers.
pub trait Distinguishable {
    /// The integer that stands for it.
    fn into_expr(self) -> Expr;
}

impl<T> Distinguishable for Var<T> {
    fn into_expr(self) -> Expr {
        self.as_int().into()
    }
}

impl Distinguishable for Expr {
    fn into_expr(self) -> Expr {
        self
    }
}

impl Distinguishable for i64 {
    fn into_expr(self) -> Expr {
        self.into()
    }
}

impl<D: Distinguishable + Clone> Distinguishable for &D {
    fn into_expr(self) -> Expr {
        self.clone().into_expr()
    }
}

/// No two of `items` are equal. The search's [`Strategy`](crate::Strategy) chooses the strength. An
/// item such as `x + 3` needs no variable or propagator of its own.
///
/// ```
/// use backtrail::{Model, all_different};
///
/// let mut model = Model::new();
/// let queens = model.ints("q", 8, 0..8);
/// for slope in [0, 1, -1] {
///     model.require(all_different(queens.iter().zip(0..).map(|(row, col)| row + slope * col)));
/// }
/// assert_eq!(model.search().count(), Ok(92));
/// ```
pub fn all_different(items: impl IntoIterator<Item: Distinguishable>) -> Rule {
    distinct(items, None)
}

/// [`all_different`] at a chosen strength.
pub fn all_different_with(
    items: impl IntoIterator<Item: Distinguishable>,
    strength: Strength,
) -> Rule {
    distinct(items, Some(strength))
}

fn distinct(items: impl IntoIterator<Item: Distinguishable>, strength: Option<Strength>) -> Rule {
    let args = items.into_iter().map(Distinguishable::into_expr).collect();
    Rule::global(Global::AllDifferent(strength), args)
}
