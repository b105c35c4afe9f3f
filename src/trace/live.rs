//! Turns the node that an observer is shown into events.

use super::{Event, Grounds, Inferred, LearntClause, Level, Visit};
use crate::propagation::Reason;
use crate::search::{Cause, Learnt, Node, Outcome};

/// What to work out about a node. Reasons cost the most.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    pub changes: bool,
    pub reasons: bool,
}

impl From<Level> for Detail {
    fn from(level: Level) -> Self {
        Self { changes: level == Level::Removals, reasons: level == Level::Removals }
    }
}

impl From<Cause<'_>> for Grounds {
    fn from(cause: Cause<'_>) -> Self {
        match cause {
            Cause::Decision => Self::Decision,
            Cause::Refutation => Self::Refutation,
            Cause::Assumption => Self::Assumption,
            Cause::Objective => Self::Objective,
            Cause::Learnt(node) => Self::Learnt(node),
            Cause::Rule(rule) => Self::Rule(rule.index()),
            Cause::Rules(rule, partner) => Self::Rules(rule.index(), partner.index()),
        }
    }
}

/// The node, its changes, and its failure or solution, each worked out when it is asked for.
pub(super) fn events<'a>(node: &'a Node<'a>, detail: Detail) -> impl Iterator<Item = Event> + 'a {
    let visit = Visit {
        id: node.id(),
        parent: node.parent(),
        decision: node.decision(),
        is_refutation: node.is_refutation(),
        is_assertion: node.is_assertion(),
    };
    let reason = move |reason: &dyn Fn() -> Reason| {
        if detail.reasons { reason() } else { Reason::default() }
    };
    let is_stated = visit.decision.is_some() && !visit.is_assertion;
    let changes = detail.changes.then(|| node.changes().skip(usize::from(is_stated)));
    let changes = changes.into_iter().flatten().map(move |change| {
        Event::Change(Inferred {
            other_rules: change.other_rules(),
            reason: reason(&|| change.reason()),
            argument: detail.reasons.then(|| change.argument()).flatten().map(Box::from),
            is_definition: change.is_definition(),
            ..Inferred::new(Some(change.atom()), change.cause().into())
        })
    });
    let failure = node.failure().into_iter().map(move |failure| {
        Event::Failure(Inferred {
            other_rules: failure.other_rules(),
            reason: reason(&|| failure.reason()),
            argument: failure.argument().map(Box::from),
            is_definition: failure.is_definition(),
            ..Inferred::new(failure.refused(), failure.cause().into())
        })
    });
    let learnt = node.learnt().into_iter().map(learnt_clause);
    let solution = (node.outcome() == Outcome::Solved).then_some(node).into_iter().map(solution);
    std::iter::once(Event::Node(visit)).chain(changes).chain(failure).chain(learnt).chain(solution)
}

fn learnt_clause(learnt: Learnt<'_>) -> Event {
    let mut clause = LearntClause { atoms: learnt.atoms().collect(), ..LearntClause::default() };
    for grounds in learnt.causes().into_iter().map(Grounds::from) {
        match grounds {
            Grounds::Learnt(node) => clause.clauses.push(node),
            _ => clause.rules.extend(grounds.rules()),
        }
    }
    clause.rules.extend(learnt.other_rules());
    clause.rules.sort_unstable();
    clause.rules.dedup();
    Event::Learnt(clause)
}

/// A search that does not learn lacks the helpers of decompositions, and they get their smallest values.
fn solution(node: &Node<'_>) -> Event {
    let (model, domains) = (node.model(), node.domains());
    let unused = &model.all_vars()[domains.vars().len()..];
    let smallest = unused.iter().filter_map(|&var| model.domain(var).values().next());
    Event::Solution(domains.vars().iter().map(|&var| domains.min(var)).chain(smallest).collect())
}
