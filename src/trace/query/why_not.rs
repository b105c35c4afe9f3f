//! Why a search did not give the answer that someone expected.

use std::collections::HashMap;
use std::fmt;

use super::{Explanation, QueryError};
use crate::domain::{Atom, Var};
use crate::search::Pass;
use crate::trace::{Grounds, Inferred, Trace};

/// What became of an expected answer. It displays as a report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum WhyNot {
    /// An inference excludes it.
    Excluded(Explanation),
    /// The solution at this node agrees with it.
    Found(usize),
    /// The trace has neither that solution nor an inference against it.
    NotReached,
}

impl fmt::Display for WhyNot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Excluded(explanation) => explanation.fmt(f),
            Self::Found(node) => writeln!(f, "The search found this answer, at #{node}."),
            Self::NotReached => writeln!(
                f,
                "The search never got there: the trace ends before it finds or excludes this answer."
            ),
        }
    }
}

/// Where a branch that the answer follows parts from it.
#[derive(Clone, Copy)]
struct Exclusion {
    node: usize,
    /// The part of the answer that a change contradicts; `None` if the node fails instead.
    expected: Option<Atom>,
    /// The first variable on the way that was decided, and that the answer says nothing of.
    open: Option<Var>,
}

impl Trace {
    /// The first inference that excludes `answer` on the branch that it follows. A decision against
    /// it is no inference: the answer then follows the other branch.
    ///
    /// The answer gives values to some or all of the variables.
    ///
    /// # Errors
    /// If it gives a variable two values, or the trace holds only decisions.
    ///
    /// # Panics
    /// If the trace has no such variable.
    pub fn why_not(&self, answer: &[(Var, i64)]) -> Result<WhyNot, QueryError> {
        self.checked_cursor()?;
        let (header, mut values) = (self.header(), HashMap::new());
        for &(var, value) in answer {
            if let Some(other) = values.insert(var.index(), value).filter(|&other| other != value) {
                let [one, other] = [other, value].map(|v| header.describe(Atom::equal(var, v)));
                return Err(QueryError::Invalid(format!("the answer has both {one} and {other}")));
            }
        }
        let mut expected = answer.iter().map(|&(var, value)| Atom::equal(var, value));
        if let Some(atom) = expected.find(|&atom| header.declares(!atom)) {
            let headline =
                format!("The answer has {}, which was never possible.", header.describe(atom));
            return Ok(WhyNot::Excluded(self.why(!atom, None)?.under(headline)));
        }
        let agrees = |found: &[i64]| answer.iter().all(|&(var, value)| found[var.index()] == value);
        // That pass leaves rules out, so what it finds are no solutions.
        let found = self.nodes().iter().position(|node| {
            node.pass != Pass::Conflict && node.solution.as_deref().is_some_and(agrees)
        });
        Ok(match (found, self.exclusion(&values)) {
            (Some(node), _) => WhyNot::Found(node),
            (None, Some(exclusion)) => WhyNot::Excluded(self.explain(exclusion)?),
            (None, None) => WhyNot::NotReached,
        })
    }

    /// The first exclusion on a branch that the answer must follow, or else on one that it may.
    fn exclusion(&self, values: &HashMap<usize, i64>) -> Option<Exclusion> {
        let value = |atom: Atom| values.get(&atom.var().index()).copied();
        let contradicted = |atom: Atom| {
            value(atom)
                .filter(|&value| !atom.accepts(value))
                .map(|value| Atom::equal(atom.var(), value))
        };
        let is_choice =
            |step: &Inferred| matches!(step.grounds, Grounds::Decision | Grounds::Refutation);
        let (mut id, mut first, mut open_at_depth) = (0, None, Vec::new());
        while let Some(node) = self.nodes().get(id) {
            open_at_depth.truncate(node.depth);
            let mut open = open_at_depth.last().copied().flatten();
            let changes =
                self.changes(id).iter().filter_map(|step| Some((step.atom?, is_choice(step))));
            let mut steps = node.choice().map(|atom| (atom, true)).into_iter().chain(changes);
            let against = steps.find_map(|(atom, is_choice)| {
                open = open.or((is_choice && value(atom).is_none()).then_some(atom.var()));
                Some((contradicted(atom)?, is_choice))
            });
            let exclusion = match (against, &node.failure) {
                (Some((expected, false)), _) => {
                    Some(Exclusion { node: id, expected: Some(expected), open })
                }
                (None, Some(failure)) if !is_choice(failure) => {
                    Some(Exclusion { node: id, expected: None, open })
                }
                _ => None,
            };
            if exclusion.is_some() && open.is_none() {
                return exclusion;
            }
            first = first.or(exclusion);
            open_at_depth.push(open);
            id += if against.is_some() { node.size } else { 1 };
        }
        first
    }

    fn explain(
        &self,
        Exclusion { node, expected, open }: Exclusion,
    ) -> Result<Explanation, QueryError> {
        let header = self.header();
        let (explanation, mut headline) = match expected {
            Some(atom) => (
                self.why(!atom, Some(node))?,
                format!("The answer has {}, which is excluded at #{node}.", header.describe(atom)),
            ),
            None => (self.why_failed(node)?, format!("The answer leads to #{node}, which fails.")),
        };
        if let Some(open) = open {
            headline += &format!(
                " It leaves {} open, so this is one of several branches; the trace finds it on none.",
                header.name(open)
            );
        }
        Ok(explanation.under(headline))
    }
}
