//! What happened at each node, as places in the table of inferences.

use std::collections::BTreeMap;

use serde::Serialize;

#[derive(Default, Serialize)]
pub(super) struct Steps {
    /// For each node, how many changes it has, and how it ended.
    nodes: Vec<(usize, Option<Outcome>)>,
    /// The inferences that changed a domain, node after node.
    changes: Vec<usize>,
    /// For each node that follows a backjump, the inference of its atom, if the trace has that.
    assertions: BTreeMap<usize, Option<usize>>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Outcome {
    Solved,
    #[serde(untagged)]
    Failed(usize),
}

impl Steps {
    /// About how many numbers it has as JSON.
    pub fn numbers(&self) -> usize {
        self.changes.len() + 2 * self.nodes.len()
    }

    pub fn begin_node(&mut self, is_assertion: bool) {
        self.assertions.extend(is_assertion.then_some((self.nodes.len(), None)));
        self.nodes.push((0, None));
    }

    /// The first after a backjump is what led to the node.
    pub fn add_change(&mut self, inference: usize) {
        match self.assertions.get_mut(&(self.nodes.len() - 1)) {
            Some(own @ None) => *own = Some(inference),
            _ => self.add_statement(inference),
        }
    }

    pub fn add_statement(&mut self, inference: usize) {
        self.changes.push(inference);
        self.latest().0 += 1;
    }

    pub fn end_node(&mut self, outcome: Outcome) {
        self.latest().1 = Some(outcome);
    }

    fn latest(&mut self) -> &mut (usize, Option<Outcome>) {
        self.nodes.last_mut().expect("the reader refuses an event that belongs to no node")
    }
}
