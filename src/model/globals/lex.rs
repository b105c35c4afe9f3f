//! Lexicographic order.

use crate::model::{Expr, Global, Rule};

/// `xs` comes before `ys`, as slices compare: the first difference decides, and a proper prefix
/// comes first. It removes every value that is in no solution.
///
/// ```
/// use backtrail::{Model, lex_less};
///
/// let mut model = Model::new();
/// let (top, bottom) = (model.ints("top", 2, 0..=1), model.ints("bottom", 2, 0..=1));
/// model.rule("rows ascend", lex_less(&top, &bottom));
/// assert_eq!(model.search().count(), Ok(6));
/// ```
pub fn lex_less(
    xs: impl IntoIterator<Item: Into<Expr>>,
    ys: impl IntoIterator<Item: Into<Expr>>,
) -> Rule {
    lex(xs, ys, true)
}

/// Like [`lex_less`], but the two may be equal.
///
/// ```
/// use backtrail::{Model, lex_less_eq};
///
/// let mut model = Model::new();
/// let (top, bottom) = (model.ints("top", 2, 0..=1), model.ints("bottom", 2, 0..=1));
/// model.rule("rows never descend", lex_less_eq(&top, &bottom));
/// assert_eq!(model.search().count(), Ok(10));
/// ```
pub fn lex_less_eq(
    xs: impl IntoIterator<Item: Into<Expr>>,
    ys: impl IntoIterator<Item: Into<Expr>>,
) -> Rule {
    lex(xs, ys, false)
}

fn lex(
    xs: impl IntoIterator<Item: Into<Expr>>,
    ys: impl IntoIterator<Item: Into<Expr>>,
    is_strict: bool,
) -> Rule {
    let mut args: Vec<Expr> = xs.into_iter().map(Into::into).collect();
    let length = args.len();
    args.extend(ys.into_iter().map(Into::into));
    Rule::global(Global::Lex { length, is_strict }, args)
}
