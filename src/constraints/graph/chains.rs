//! A circuit's fixed arcs form chains, and none may close before it holds every node.
//!
//! Each chain's ends know each other and its length, so an arc joins two chains in constant time
//! (Caseau and Laburthe).

use std::sync::Arc;

use crate::domain::{Atom, Conflict, Domains, Relation, Reversible, Var, ones};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};

#[derive(Clone, Copy)]
struct Node {
    /// At either end of a chain: the other end.
    other_end: Reversible<usize>,
    /// At the head of a chain: how many nodes it has. 0 once the node has a predecessor.
    length: Reversible<usize>,
}

#[derive(Clone)]
pub(crate) struct Chains {
    successors: Arc<[Var]>,
    nodes: Vec<Node>,
    /// A bit for each node whose arc has yet to be joined, 64 to a cell.
    pending: Vec<Reversible<u64>>,
    started: Reversible<bool>,
}

/// Whether `successors` lead from node 0 through every node and back.
pub(super) fn is_circuit(successors: &[i64]) -> bool {
    let next = |&node: &usize| usize::try_from(*successors.get(node)?).ok();
    let mut tour = std::iter::successors(next(&0), next).take(successors.len());
    tour.position(|node| node == 0) == successors.len().checked_sub(1)
}

/// Removes the values that name no node.
pub(super) fn keep_nodes(successors: &[Var], domains: &mut Domains) -> Result<(), Conflict> {
    successors.iter().try_for_each(|&var| {
        domains.set_min(var, 0)?;
        domains.set_max(var, successors.len() as i64 - 1)
    })
}

/// Whether `inference` came from [`keep_nodes`], and so needs no reason.
pub(super) fn is_about_range(inference: &Inference<'_>) -> bool {
    matches!(inference.atom().map(Atom::relation), Some(Relation::AtLeast | Relation::AtMost))
}

impl Chains {
    pub fn new(successors: &[Var]) -> Self {
        let (nodes, pending, started) = Default::default();
        Self { successors: successors.into(), nodes, pending, started }
    }

    /// Keeps the chain that begins at `head` from closing, unless it is the whole tour.
    fn keep_open(&self, head: usize, domains: &mut Domains) -> Result<(), Conflict> {
        if domains.get(self.nodes[head].length) == self.nodes.len() {
            return Ok(());
        }
        let tail = domains.get(self.nodes[head].other_end);
        domains.hint(tail as u32).remove(self.successors[tail], head as i64)
    }

    fn join(&self, from: usize, to: usize, domains: &mut Domains) -> Result<(), Conflict> {
        let added = domains.get(self.nodes[to].length);
        if added == 0 {
            return domains.hint(to as u32).fail();
        }
        let [head, tail] = [from, to].map(|node| domains.get(self.nodes[node].other_end));
        if head == to {
            return Ok(());
        }
        domains.set(self.nodes[to].length, 0);
        domains.set(self.nodes[head].length, domains.get(self.nodes[head].length) + added);
        domains.set(self.nodes[head].other_end, tail);
        domains.set(self.nodes[tail].other_end, head);
        self.keep_open(head, domains)
    }
}

impl Constraint for Chains {
    fn scope(&self) -> Vec<Var> {
        self.successors.to_vec()
    }

    fn holds(&self, values: &[i64]) -> bool {
        is_circuit(values)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        let alone = |node| Node { other_end: setup.reversible(node), length: setup.reversible(1) };
        self.nodes = (0..self.successors.len()).map(alone).collect();
        let words = self.successors.chunks(64).map(|block| u64::MAX >> (64 - block.len()));
        self.pending = words.map(|word| setup.reversible(word)).collect();
        self.started = setup.reversible(false);
        setup.wake(self.scope(), Wake::Fixed).checks_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        if !domains.get(self.started) {
            domains.set(self.started, true);
            keep_nodes(&self.successors, domains)?;
            (0..self.nodes.len()).try_for_each(|node| self.keep_open(node, domains))?;
        }
        for (block, &cell) in self.pending.iter().enumerate() {
            for bit in ones(domains.get(cell)) {
                let from = block * 64 + bit;
                if let Some(to) = domains.value(self.successors[from]) {
                    domains.set(cell, domains.get(cell) & !(1 << bit));
                    self.join(from, to as usize, domains)?;
                }
            }
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (past, hinted) = (inference.past(), inference.hint() as usize);
        let mut reason = Reason::default();
        match inference.atom() {
            _ if is_about_range(inference) => {}
            Some(closing) => {
                let mut node = closing.value() as usize;
                while node != hinted {
                    let (var, next) = (self.successors[node], past.min(self.successors[node]));
                    reason.push(Atom::equal(var, next));
                    node = next as usize;
                }
            }
            None => {
                let arcs = self.successors.iter().map(|&var| Atom::equal(var, hinted as i64));
                reason.extend(arcs.filter(|&arc| past.is_true(arc)).take(2));
            }
        }
        reason
    }
}
