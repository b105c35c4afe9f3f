//! A rule of the user's own, as a state machine along a line.

use std::hash::Hash;
use std::sync::Arc;

use crate::constraints::automaton::Machine;
use crate::model::expr::exprs;
use crate::model::{Expr, Global, Rule};

/// A state machine accepts the values of `line`. From `start`, `step` gives the state after each
/// value, or `None` to refuse it, and `accepts` must be true of the last state.
///
/// It removes every value that is in no accepted line, provided that no variable comes twice. For
/// that, each state that can be reached at a position is tried with each declared value there,
/// before the search. If those pairs are more than 2²² in all, it only follows the fixed start of
/// the line, and filters the next variable if that has at most 16,384 values. So keep in a state no
/// more than the rest of the line depends on.
///
/// ```
/// use backtrail::{Model, automaton};
///
/// let mut model = Model::new();
/// let line: Vec<_> = (0..5).map(|at| model.int(format!("x{at}"), 0..=1)).collect();
/// let step = |last, value| (last + value < 2).then_some(value);
/// model.rule("no two 1s touch", automaton(&line, 0, step, |_| true));
/// assert_eq!(model.search().count(), Ok(13));
/// ```
pub fn automaton<S: Clone + Eq + Hash + Send + Sync + 'static>(
    line: impl IntoIterator<Item: Into<Expr>>,
    start: S,
    step: impl Fn(S, i64) -> Option<S> + Send + Sync + 'static,
    accepts: impl Fn(S) -> bool + Send + Sync + 'static,
) -> Rule {
    let machine = Arc::new(Machine { start, step: Box::new(step), accepts: Box::new(accepts) });
    Rule::global(Global::Automaton(machine), exprs(line))
}
