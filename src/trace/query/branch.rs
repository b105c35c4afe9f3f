//! The steps from a root to a node, as a reader is shown them.

use std::borrow::Cow;

use crate::domain::Atom;
use crate::trace::fold::Folding;
use crate::trace::history::History;
use crate::trace::{Grounds, Inferred, Trace};

/// A decision or a change, and its node.
pub(super) struct Step<'a> {
    pub node: usize,
    pub atom: Atom,
    pub inferred: Cow<'a, Inferred>,
}

pub(super) struct Branch<'a> {
    pub steps: Vec<Step<'a>>,
    /// Of the same steps.
    pub history: History,
    pub failure: Option<Cow<'a, Inferred>>,
}

impl<'a> Branch<'a> {
    /// The steps up to the end of `last`.
    pub fn to(trace: &'a Trace, last: usize, is_raw: bool) -> Self {
        let (nodes, mut teller) = (trace.nodes(), Teller::new(trace, is_raw));
        let mut branch =
            Self { steps: Vec::new(), history: History::new(trace.header()), failure: None };
        let lineage = Vec::from_iter(std::iter::successors(Some(last), |&node| nodes[node].parent));
        for &node in lineage.iter().rev() {
            let grounds =
                if nodes[node].is_refutation { Grounds::Refutation } else { Grounds::Decision };
            let decision = Cow::Owned(Inferred::new(nodes[node].choice(), grounds));
            let Told { changes, failure } = teller.tell(node);
            for inferred in std::iter::once(decision).chain(changes) {
                let Some(atom) = inferred.atom else { continue };
                branch.history.push(atom);
                branch.steps.push(Step { node, atom, inferred });
            }
            branch.failure = failure;
        }
        branch
    }
}

/// What happened at a node.
pub(super) struct Told<'a> {
    pub changes: Vec<Cow<'a, Inferred>>,
    pub failure: Option<Cow<'a, Inferred>>,
}

/// Folds the nodes of a trace in any order, and fastest from the top down.
pub(super) struct Teller<'a> {
    trace: &'a Trace,
    folding: Folding,
    /// The nodes that the folding has followed, from the root down.
    path: Vec<usize>,
}

impl<'a> Teller<'a> {
    pub fn new(trace: &'a Trace, is_raw: bool) -> Self {
        Self { trace, folding: Folding::new(trace.header(), is_raw), path: Vec::new() }
    }

    pub fn tell(&mut self, node: usize) -> Told<'a> {
        let (trace, header, nodes) = (self.trace, self.trace.header(), self.trace.nodes());
        let ancestors = std::iter::successors(nodes[node].parent, |&own| nodes[own].parent);
        let is_new = |&own: &usize| self.path.get(nodes[own].depth) != Some(&own);
        for ancestor in Vec::from_iter(ancestors.take_while(is_new)).into_iter().rev() {
            self.enter(ancestor);
            trace.changes(ancestor).iter().for_each(|change| _ = self.folding.note(header, change));
        }
        self.enter(node);
        let changes = trace.changes(node).iter().filter_map(|own| self.folding.change(header, own));
        let changes = changes.collect();
        let failure = nodes[node].failure.as_deref().map(|own| self.folding.failure(header, own));
        Told { changes, failure }
    }

    fn enter(&mut self, id: usize) {
        let node = &self.trace.nodes()[id];
        self.path.truncate(node.depth);
        self.path.push(id);
        self.folding.enter(self.trace.header(), node.depth, node.decision, node.is_assertion);
    }
}
