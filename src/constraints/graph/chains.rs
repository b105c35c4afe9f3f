//! A circuit's fixed arcs form chains, and none may close before it holds every node.
//!
//! Each chain's ends know each other and its length, so an arc joins two chains in constant time
//! (Caseau and Laburthe). The chains of routes never close: each ends at a depot, which is no node.

use super::successors::{Successors, is_about_range};
use crate::domain::{Atom, Conflict, Domains, Reversible, Var, ones};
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
    has_depot: bool,
    /// The variables of its rule's flags, which are in its scope and no more.
    unread: Vec<Var>,
    nodes: Vec<Node>,
    /// A bit for each node whose arc has yet to be joined, 64 to a cell.
    pending: Vec<Reversible<u64>>,
    started: Reversible<bool>,
}

impl Chains {
    pub fn new(successors: &[Var], first: i64) -> Self {
        let (unread, nodes, pending, started) = Default::default();
        Self {
            successors: Successors::new(successors, first),
            has_depot: false,
            unread,
            nodes,
            pending,
            started,
        }
    }

    /// The nodes are numbered from 1, and 0 is the depot.
    pub fn to_a_depot(flags: &[Atom], successors: &[Var]) -> Self {
        let unread = flags.iter().map(|flag| flag.var()).collect();
        Self { has_depot: true, unread, ..Self::new(successors, 1) }
    }

    /// Keeps the chain that begins at `head` from closing, unless it is the whole tour.
    fn keep_open(&self, head: usize, domains: &mut Domains) -> Result<(), Conflict> {
        if domains.get(self.nodes[head].length) == self.nodes.len() && !self.has_depot {
            return Ok(());
        }
        let tail = domains.get(self.nodes[head].other_end);
        domains.hint(tail as u32).impose(!self.successors.arc(tail, head))
    }

    fn join(&self, from: usize, to: usize, domains: &mut Domains) -> Result<(), Conflict> {
        let Some(entered) = self.nodes.get(to) else { return Ok(()) };
        let added = domains.get(entered.length);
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

/// Whether the routes from the stops that nothing leads to pass every stop once.
fn are_routes(successors: &[i64]) -> bool {
    let mut entries = vec![0; successors.len() + 1];
    for &next in successors {
        let Some(count) = usize::try_from(next).ok().and_then(|next| entries.get_mut(next)) else {
            return false;
        };
        *count += 1;
    }
    let after = |&stop: &usize| Some(successors[stop - 1] as usize).filter(|&next| next != 0);
    let firsts = (1..entries.len()).filter(|&stop| entries[stop] == 0);
    let passed = firsts.flat_map(|first| std::iter::successors(Some(first), after));
    entries[1..].iter().all(|&count| count <= 1) && passed.count() == successors.len()
}

impl Constraint for Chains {
    fn scope(&self) -> Vec<Var> {
        [&self.unread, &*self.successors.vars].concat()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let values = &values[self.unread.len()..];
        if self.has_depot { are_routes(values) } else { self.successors.is_circuit(values) }
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        let alone = |node| Node { other_end: setup.reversible(node), length: setup.reversible(1) };
        self.nodes = (0..self.successors.len()).map(alone).collect();
        let words = self.successors.vars.chunks(64).map(|block| u64::MAX >> (64 - block.len()));
        self.pending = words.map(|word| setup.reversible(word)).collect();
        self.started = setup.reversible(false);
        setup.wake(&*self.successors.vars, Wake::Fixed).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        if !domains.get(self.started) {
            domains.set(self.started, true);
            self.successors.keep_nodes(self.has_depot, domains)?;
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
            Some(_) if self.has_depot => "a route would go round without the depot",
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
