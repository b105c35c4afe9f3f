//! Refutes a cycle of differences that cannot hold. If there is none, it goes on to the differences that hold
//! only under a premise, and rules out each premise that would close one.

use super::Draft;
use super::differences::{Differences, Edge};
use crate::constraints::linear::Comparison;
use crate::domain::{Atom, Var};
use crate::model::{Form, Function, Parts};

/// Between variables with no more values than this, propagation is as quick.
const NARROW: u64 = 1 << 10;

pub(super) fn refute(draft: &mut Draft<'_>) {
    let is_wide: Vec<bool> = draft.variables.iter().map(|own| own.domain.size() > NARROW).collect();
    if is_wide.iter().filter(|&&is_wide| is_wide).nth(1).is_none() {
        return;
    }
    let edges = (0..draft.constraints.len()).flat_map(|place| edges(draft, place));
    let (required, conditional): (Vec<Edge>, Vec<Edge>) = (edges
        .filter(|edge| is_wide[edge.from] && is_wide[edge.to]))
    .partition(|edge| draft.constraints[edge.place].premise.is_none());
    let graph = Differences::new(required);
    let refuted: Vec<(Vec<Edge>, Option<Atom>)> = match graph.distances(is_wide.len()) {
        Err(cycle) => vec![(cycle, None)],
        Ok(None) => Vec::new(),
        Ok(Some(distances)) => Vec::from_iter(conditional.into_iter().filter_map(|edge| {
            Some((graph.closed_by(edge, &distances)?, draft.constraints[edge.place].premise))
        })),
    };
    let implied = refuted.into_iter().map(|(cycle, premise)| {
        let clause = Form::Clause(premise.map(|premise| !premise).into_iter().collect());
        draft.to_mut().implied(cycle.iter().map(|edge| edge.place), clause)
    });
    let implied: Vec<_> = implied.collect();
    if !implied.is_empty() {
        // They go first, or the cycle would have its turn before them.
        draft.to_mut().constraints.splice(..0, implied);
    }
}

/// The differences that the constraint at `place` implies.
fn edges(parts: &Parts, place: usize) -> Vec<Edge> {
    // No two values are further apart than this, and lengths must not overflow.
    let at_most = |to: Var, from: Var, length: i128| Edge {
        from: from.index(),
        to: to.index(),
        length: length.clamp(-1 << 63, 1 << 63),
        place,
    };
    match &parts.constraints[place].form {
        Form::Linear(sum) if sum.flags.is_empty() => {
            let ([(1, x), (-1, y)] | [(-1, y), (1, x)]) = *sum.linear.terms else {
                return Vec::new();
            };
            match (sum.linear.comparison, sum.linear.constant) {
                (Comparison::AtMost, length) => vec![at_most(x, y, length)],
                (Comparison::Equal, length) => vec![at_most(x, y, length), at_most(y, x, -length)],
                (Comparison::NotEqual, _) => Vec::new(),
            }
        }
        Form::Function(valued) => {
            Vec::from_iter(valued.args.iter().filter_map(|&arg| match valued.function {
                Function::Maximum | Function::Abs => Some(at_most(arg, valued.result, 0)),
                Function::Minimum => Some(at_most(valued.result, arg, 0)),
                _ => None,
            }))
        }
        _ => Vec::new(),
    }
}
