//! The counts of a search.

/// What a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The nodes visited: each root, decision, negated decision and atom that a backjump asserts.
    pub nodes: u64,
    /// The nodes that ended in a conflict.
    pub failures: u64,
    /// The solutions found for the latest question.
    pub solutions: u64,
    /// How often it has restarted.
    pub restarts: u64,
    /// The most decisions on one path from a root.
    pub max_depth: u64,
    /// The clauses that it has [learnt](crate::Search::learning), forgotten ones included.
    pub learnt: u64,
}

impl Stats {
    pub(super) fn add(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.failures += other.failures;
        self.solutions += other.solutions;
        self.restarts += other.restarts;
        self.learnt += other.learnt;
        self.max_depth = self.max_depth.max(other.max_depth);
    }

    pub(super) fn since(self, earlier: Self) -> Self {
        Self {
            nodes: self.nodes - earlier.nodes,
            failures: self.failures - earlier.failures,
            solutions: self.solutions - earlier.solutions,
            restarts: self.restarts - earlier.restarts,
            max_depth: self.max_depth,
            learnt: self.learnt - earlier.learnt,
        }
    }
}
