//! A circuit's fixed arcs form chains, and none may close before it holds every node.
//!
//! Each chain's ends know each other and its length, so an arc joins two chains in constant time
//! (Caseau and Laburthe).

use super::successors::{Successors, is_about_range};
use crate::domain::{Conflict, Domains, Reversible, Var, ones};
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
    successors: Successors,
    nodes: Vec<Node>,
    /// A bit for each node whose arc has yet to be joined, 64 to a cell.
    pending: Vec<Reversible<u64>>,
    started: Reversible<bool>,
}

impl Chains {
    pub fn new(successors: &[Var], first: i64) -> Self {
        let (nodes, pending, started) = Default::default();
        Self { successors: Successors::new(successors, first), nodes, pending, started }
    }

    /// Keeps the chain that begins at `head` from closing, unless it is the whole tour.
    fn keep_open(&self, head: usize, domains: &mut Domains) -> Result<(), Conflict> {
        if domains.get(self.nodes[head].length) == self.nodes.len() {
            return Ok(());
        }
        let tail = domains.get(self.nodes[head].other_end);
        domains.hint(tail as u32).impose(!self.successors.arc(tail, head))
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
        self.successors.vars.to_vec()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.successors.is_circuit(values)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        let alone = |node| Node { other_end: setup.reversible(node), length: setup.reversible(1) };
        self.nodes = (0..self.successors.len()).map(alone).collect();
        let words = self.successors.vars.chunks(64).map(|block| u64::MAX >> (64 - block.len()));
        self.pending = words.map(|word| setup.reversible(word)).collect();
        self.started = setup.reversible(false);
        setup.wake(self.scope(), Wake::Fixed).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        if !domains.get(self.started) {
            domains.set(self.started, true);
            self.successors.keep_nodes(domains)?;
            (0..self.nodes.len()).try_for_each(|node| self.keep_open(node, domains))?;
        }
        for (block, &cell) in self.pending.iter().enumerate() {
            for bit in ones(domains.get(cell)) {
                let from = block * 64 + bit;
                if let Some(to) = self.successors.next(from, domains) {
                    domains.set(cell, domains.get(cell) & !(1 << bit));
                    self.join(from, to, domains)?;
                }
            }
        }
        Ok(())
    }

    fn argument(&self, inference: &Inference<'_>) -> Option<&'static str> {
        (!is_about_range(inference)).then_some(match inference.atom() {
            Some(_) => "the tour would close too early",
            None => "it would come to one place twice",
        })
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (successors, hinted) = (&self.successors, inference.hint() as usize);
        match inference.atom() {
            _ if is_about_range(inference) => Reason::default(),
            Some(closing) => {
                successors.path(successors.node(closing.value()), hinted, inference).collect()
            }
            None => successors.arcs_into(hinted, inference).collect(),
        }
    }
}
