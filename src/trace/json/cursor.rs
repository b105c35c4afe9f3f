//! Moves about a trace by parent links, rebuilding the domains on the engine's own trail.

use super::Trace;
use crate::domain::{Domains, Mark};

/// A place in a [`Trace`], with the domains that the search had there.
pub struct Cursor<'a> {
    trace: &'a Trace,
    domains: Domains,
    /// The nodes from a root to the current one, each with the moment before its decision.
    path: Vec<(usize, Mark)>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(trace: &'a Trace) -> Self {
        Self { trace, domains: trace.header().declared_domains(), path: Vec::new() }
    }

    /// Goes up to the common ancestor, then down to `node`.
    ///
    /// # Panics
    /// If there is no such node.
    pub fn go_to(&mut self, node: usize) -> &mut Self {
        let nodes = self.trace.nodes();
        let is_on_path =
            |node: usize| self.path.get(nodes[node].depth).is_some_and(|step| step.0 == node);
        let lineage = std::iter::successors(Some(node), |&node| nodes[node].parent);
        let descent: Vec<usize> = lineage.take_while(|&node| !is_on_path(node)).collect();
        let shared = nodes[node].depth + 1 - descent.len();
        if let Some(&(_, mark)) = self.path.get(shared) {
            self.domains.undo_to(mark);
        }
        self.path.truncate(shared);
        for &node in descent.iter().rev() {
            self.path.push((node, self.domains.mark()));
            let changes = self.trace.changes(node).iter().filter_map(|change| change.atom);
            for atom in nodes[node].decision.into_iter().chain(changes) {
                self.domains.impose(atom).expect("reading the trace replayed every change");
            }
        }
        self
    }

    /// The node that it stands at, once it has been moved to one.
    pub fn node(&self) -> Option<usize> {
        self.path.last().map(|&(node, _)| node)
    }

    /// The nodes from the root down to that one.
    pub fn path(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        self.path.iter().map(|&(node, _)| node)
    }

    /// The domains after that node's changes. Get a variable from [`Header::var`](crate::trace::Header::var).
    pub fn domains(&self) -> &Domains {
        &self.domains
    }
}

impl std::fmt::Debug for Cursor<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cursor").field("node", &self.node()).finish_non_exhaustive()
    }
}
