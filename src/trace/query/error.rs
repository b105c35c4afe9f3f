//! Why a question about a trace gets no answer.

use super::counted;
use crate::printable::printable;
use crate::trace::{Cursor, Trace, TraceNode};

/// Why a question about a trace gets no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// The question is sound, but what it asks about did not happen in the trace.
    #[error("{}", printable(.0))]
    NoAnswer(String),
    /// The question cannot be read, or does not fit the trace.
    #[error("{}", printable(.0))]
    Invalid(String),
    /// The trace was recorded at [`Level::Decisions`](crate::trace::Level).
    #[error("the trace holds only decisions, and this needs removals: record it again in full")]
    NeedsRemovals,
}

impl Trace {
    pub(super) fn checked_node(&self, node: usize) -> Result<&TraceNode, QueryError> {
        self.nodes().get(node).ok_or_else(|| {
            let nodes = counted(self.nodes().len(), "node");
            QueryError::Invalid(format!("there is no node {node}: the trace has {nodes}, from 0"))
        })
    }

    pub(super) fn checked_cursor(&self) -> Result<Cursor<'_>, QueryError> {
        self.cursor().ok_or(QueryError::NeedsRemovals)
    }
}
