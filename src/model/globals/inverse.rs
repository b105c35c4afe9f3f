//! Permutations that undo each other.

use crate::model::expr::exprs;
use crate::model::{Expr, Global, Rule};

/// `f` and `g` are permutations of `0..n` that undo each other: `f[i] = j` exactly when `g[j] = i`.
///
/// A value that either side loses or takes is passed to the other, which finds the naked and the
/// hidden singles of both. Add [`all_different_with`](crate::all_different_with) for more. Posting
/// it panics if the lengths differ.
///
/// ```
/// use backtrail::{Model, inverse};
///
/// let mut model = Model::new();
/// let (seat_of, guest_in) = (model.ints("seat", 3, 0..=2), model.ints("guest", 3, 0..=2));
/// model.rule("one guest a seat", inverse(&seat_of, &guest_in));
/// assert_eq!(model.search().count(), Ok(6));
/// ```
pub fn inverse(
    f: impl IntoIterator<Item: Into<Expr>>,
    g: impl IntoIterator<Item: Into<Expr>>,
) -> Rule {
    let (f, g) = (exprs(f), exprs(g));
    let (length, other) = (f.len(), g.len());
    if other != length {
        return Rule::misuse(format!(
            "inverse needs lists of one length, not {length} and {other}"
        ));
    }
    Rule::global(Global::Inverse { firsts: [0, 0] }, [f, g].concat())
}
