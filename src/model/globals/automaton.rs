//! A rule of the user's own, as a state machine along a line.

use std::hash::Hash;
use std::sync::Arc;

use super::table;
use crate::constraints::automaton::{Automaton, Machine, Unrolled, unroll};
use crate::domain::{Domains, Var};
use crate::model::decompose::Helpers;
use crate::model::{Expr, Rule, all};

/// A machine is decomposed if at most this many pairs of a state and a value are tried over the line.
const MOST_DECOMPOSED_STEPS: u64 = 1 << 20;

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
    let line = line.into_iter().map(Into::into).collect();
    let shared = Arc::clone(&machine);
    Rule::global(line, move |vars| Automaton::new(vars, Arc::clone(&shared))).decomposing(
        move |line, helpers| {
            let declared = Domains::new(
                (0..)
                    .zip(line)
                    .map(|(at, &var)| (Var::stamped(at, 0), helpers.model().domain(var))),
            );
            by_states(
                line,
                unroll(&machine, declared.vars(), &declared, MOST_DECOMPOSED_STEPS)?,
                helpers,
            )
        },
    )
}

/// A helper for the state after each position, and a table of the steps from one to the next.
fn by_states(line: &[Var], unrolled: Unrolled, helpers: &mut Helpers<'_>) -> Option<Rule> {
    if !unrolled.accepts_any {
        return None;
    }
    let (mut state, mut rules) = (Expr::from(0), Vec::new());
    for (&var, steps) in line.iter().zip(unrolled.layers) {
        let name = format!("(the state after {})", helpers.model().name(var));
        let next = helpers.int(name, steps.iter().map(|step| i64::from(step.to)).collect());
        let rows = steps.iter().map(|step| [step.from.into(), step.value, step.to.into()]);
        rules.push(table(
            [std::mem::replace(&mut state, next.into()), var.into(), next.into()],
            rows,
        ));
    }
    Some(all(rules))
}
