//! The chosen edges have no cycle or, if that is allowed, are one cycle and nothing else.
//!
//! It keeps the pieces that the chosen edges form. When two merge, the nodes of the smaller get the label of
//! the larger, and the other edges between the two are ruled out.

use std::sync::Arc;

use super::topology::{Flood, Topology};
use crate::domain::{Atom, Changes, Conflict, Domains, Literal, Past, Reversible, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};

const NO_PIECE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    /// The node that stands for its piece.
    piece: Reversible<u32>,
    /// The next in a ring of its piece's nodes.
    next: Reversible<u32>,
    /// For the node that stands for a piece, how many nodes that has.
    size: Reversible<u32>,
}

#[derive(Clone)]
pub(crate) struct Cycles {
    topology: Arc<Topology>,
    edges: Vec<Literal>,
    allows_one: bool,
    nodes: Vec<Node>,
    changes: Changes,
    /// Whether each edge is a part of the pieces, and how many are.
    is_joined: Vec<Reversible<bool>>,
    joined: Reversible<u32>,
    /// The last piece that had all those edges, and so was allowed to close.
    lone: Reversible<u32>,
}

impl Cycles {
    pub fn new(topology: Arc<Topology>, edges: &[Atom], allows_one: bool) -> Self {
        let (nodes, changes, is_joined, joined, lone) = Default::default();
        let edges = edges.iter().map(|&edge| edge.into()).collect();
        Self { topology, edges, allows_one, nodes, changes, is_joined, joined, lone }
    }

    fn join(&self, edge: usize, domains: &mut Domains) -> Result<(), Conflict> {
        let pieces =
            self.topology.ends(edge).map(|end| domains.get(self.nodes[end].piece) as usize);
        let sizes = pieces.map(|piece| domains.get(self.nodes[piece].size));
        let [small, large] = if sizes[0] < sizes[1] { pieces } else { [pieces[1], pieces[0]] };
        domains.set(self.is_joined[edge], true);
        domains.set(self.joined, domains.get(self.joined) + 1);
        domains.set(self.nodes[large].size, sizes[0] + sizes[1]);
        let lone = domains.get(self.lone);
        if self.allows_one && domains.get(self.joined) < sizes[0] + sizes[1] {
            domains.set(self.lone, large as u32);
        } else {
            self.part(small, large, domains)?;
            if lone != NO_PIECE {
                domains.set(self.lone, NO_PIECE);
                self.part(lone as usize, lone as usize, domains)?;
            }
        }
        let mut node = small;
        for _ in 0..sizes[0].min(sizes[1]) {
            domains.set(self.nodes[node].piece, large as u32);
            node = domains.get(self.nodes[node].next) as usize;
        }
        let nexts = [small, large].map(|piece| domains.get(self.nodes[piece].next));
        domains.set(self.nodes[small].next, nexts[1]);
        domains.set(self.nodes[large].next, nexts[0]);
        Ok(())
    }

    /// Rules out the other edges from one piece to another, or to itself.
    fn part(&self, piece: usize, other: usize, domains: &mut Domains) -> Result<(), Conflict> {
        let mut node = piece;
        loop {
            for link in self.topology.links(node) {
                let is_between = domains.get(self.nodes[link.node()].piece) == other as u32;
                if is_between && !domains.get(self.is_joined[link.edge()]) {
                    domains.hint(2 * link.edge() as u32).impose(!self.edges[link.edge()].atom)?;
                }
            }
            node = domains.get(self.nodes[node].next) as usize;
            if node == piece {
                return Ok(());
            }
        }
    }

    /// The hint of an edge that would close a cycle is twice its number. That of what follows once it has is 1 more.
    fn close(&self, edge: usize, domains: &mut Domains) -> Result<(), Conflict> {
        if !self.allows_one {
            return domains.hint(2 * edge as u32).impose(!self.edges[edge].atom);
        }
        let mut is_on_it = vec![false; self.edges.len()];
        let path = self.path(edge, |edge| self.edges[edge].is_true(domains));
        path.into_iter().chain([edge]).for_each(|edge| is_on_it[edge] = true);
        for other in (0..self.edges.len()).filter(|&other| !is_on_it[other]) {
            domains.hint(2 * edge as u32 + 1).impose(!self.edges[other].atom)?;
        }
        domains.entailed();
        Ok(())
    }

    /// A shortest path between the ends of `edge`, by other edges that are chosen.
    fn path(&self, edge: usize, is_chosen: impl Fn(usize) -> bool) -> Vec<usize> {
        let [from, to] = self.topology.ends(edge);
        let flood = self.topology.flood(from, |link| link.edge() != edge && is_chosen(link.edge()));
        flood.path(to, &self.topology)
    }

    /// The edge that has been chosen for longest, of those that are not on `cycle`.
    fn elsewhere(&self, cycle: &[usize], past: Past<'_>) -> Option<usize> {
        let mut is_on_it = vec![false; self.edges.len()];
        cycle.iter().for_each(|&edge| is_on_it[edge] = true);
        let others = (0..self.edges.len())
            .filter(|&edge| !is_on_it[edge] && past.is_true(self.edges[edge].atom));
        others.min_by_key(|&edge| past.last_change(self.edges[edge].atom.var()))
    }
}

impl Constraint for Cycles {
    fn scope(&self) -> Vec<Var> {
        self.edges.iter().map(|edge| edge.atom.var()).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (topology, is_chosen) =
            (&*self.topology, |edge: usize| self.edges[edge].atom.accepts(values[edge]));
        let (mut flood, mut is_in_forest) = (Flood::new(topology), vec![false; values.len()]);
        let mut is_seen = vec![false; topology.node_count()];
        for node in 0..topology.node_count() {
            if !is_seen[node] {
                flood.spread(topology, node, usize::MAX, |link| is_chosen(link.edge()));
                flood.nodes.iter().for_each(|&node| is_seen[node] = true);
                flood.tree().for_each(|edge| is_in_forest[edge] = true);
            }
        }
        let chosen = || (0..values.len()).filter(|&edge| is_chosen(edge));
        let is_all = |closing| self.path(closing, is_chosen).len() + 1 == chosen().count();
        chosen()
            .find(|&edge| !is_in_forest[edge])
            .is_none_or(|closing| self.allows_one && is_all(closing))
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.edges.iter_mut().for_each(|edge| *edge = Literal::new(edge.atom, setup.domains()));
        let alone = |node| Node {
            piece: setup.reversible(node),
            next: setup.reversible(node),
            size: setup.reversible(1),
        };
        self.nodes = (0..self.topology.node_count() as u32).map(alone).collect();
        self.is_joined = self.edges.iter().map(|_| setup.reversible(false)).collect();
        (self.joined, self.lone) = (setup.reversible(0), setup.reversible(NO_PIECE));
        let declared = setup.domains();
        let rises = |Literal { atom, .. }: &Literal| {
            declared.max(atom.var()) - declared.min(atom.var()) <= 1
                && atom.accepts(declared.max(atom.var()))
        };
        let wake = if self.edges.iter().all(rises) { Wake::Min } else { Wake::Any };
        self.changes = setup.track(self.scope(), wake);
        setup.checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        while let Some(edge) = domains.next_change(self.changes) {
            if self.edges[edge].is_true(domains) && !domains.get(self.is_joined[edge]) {
                let [a, b] = self.topology.ends(edge).map(|end| domains.get(self.nodes[end].piece));
                if a == b {
                    return self.close(edge, domains);
                }
                self.join(edge, domains)?;
            }
        }
        Ok(())
    }

    fn argument(&self, inference: &Inference<'_>) -> Option<&'static str> {
        Some(match (self.allows_one, inference.hint() % 2) {
            (false, _) => "a cycle would close",
            (true, 0) => "a small loop would close",
            (true, _) => "the loop has closed",
        })
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (past, edge) = (inference.past(), inference.hint() as usize / 2);
        let mut edges = self.path(edge, |edge| past.is_true(self.edges[edge].atom));
        if inference.hint() % 2 == 1 {
            edges.push(edge);
        } else if self.allows_one {
            edges.push(
                self.elsewhere(&[&edges[..], &[edge]].concat(), past)
                    .expect("there is another piece"),
            );
        }
        edges.into_iter().map(|edge| self.edges[edge].atom).collect()
    }
}
