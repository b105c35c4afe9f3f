//! Hopcroft and Tarjan's depth-first search from a member, through all that may be chosen. It finds the
//! parts that hang on a single node or edge.

use super::Selection;
use crate::domain::{Domains, Reversible};
use crate::propagation::Setup;

/// The rank of a node that is out, which is above all others.
const OUT: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct Visit {
    /// Its place in the order of discovery, from 1; 0 if it has not been reached.
    rank: u32,
    /// The least rank that one edge leads to from its subtree, not counting the edge to its parent.
    low: u32,
    links_tried: u32,
    pub parent: u32,
    /// The edge from its parent.
    pub edge: u32,
    /// How many nodes, and how many members, its subtree has.
    pub nodes: u32,
    pub members: u32,
}

#[derive(Clone, Default)]
pub(super) struct Survey {
    /// All nodes. Those from the place `live` on are out.
    order: Vec<u32>,
    live: Reversible<usize>,
    visits: Vec<Visit>,
    /// How many members there are, reached or not.
    pub members: u32,
    /// The nodes reached, the root first.
    pub reached: Vec<usize>,
    /// Those from whose subtrees every path to the root passes through their parents.
    pub hanging: Vec<usize>,
}

impl Survey {
    pub fn new(nodes: usize, setup: &mut Setup<'_>) -> Self {
        let (order, visits) = ((0..nodes as u32).collect(), vec![Visit::default(); nodes]);
        Self { order, live: setup.reversible(nodes), visits, ..Self::default() }
    }

    /// Searches from the first member, if there is one.
    pub fn take(&mut self, chosen: &Selection, domains: &mut Domains) {
        let (mut live, mut place, mut root) = (domains.get(self.live), 0, usize::MAX);
        self.members = 0;
        while place < live {
            let node = self.order[place] as usize;
            if chosen.is_out(node, domains) {
                live -= 1;
                self.order.swap(place, live);
                self.visits[node].rank = OUT;
                continue;
            }
            let is_member = chosen.is_in(node, domains);
            self.visits[node] = Visit { nodes: 1, members: is_member.into(), ..Visit::default() };
            self.members += u32::from(is_member);
            root = root.min(if is_member { node } else { usize::MAX });
            place += 1;
        }
        domains.set(self.live, live);
        self.reached.clear();
        self.hanging.clear();
        if root != usize::MAX {
            self.explore(root, chosen, domains);
        }
    }

    fn explore(&mut self, root: usize, chosen: &Selection, domains: &Domains) {
        self.discover(root, root, u32::MAX);
        let mut node = root;
        'path: loop {
            let Visit { mut low, links_tried, edge, parent, .. } = self.visits[node];
            for (tried, &link) in
                (links_tried + 1..).zip(&chosen.topology.links(node)[links_tried as usize..])
            {
                let rank = self.visits[link.node()].rank;
                if rank >= low || link.edge() as u32 == edge || !chosen.may_have_edge(link, domains)
                {
                    continue;
                } else if rank == 0 {
                    (self.visits[node].low, self.visits[node].links_tried) = (low, tried);
                    self.discover(link.node(), node, link.edge() as u32);
                    node = link.node();
                    continue 'path;
                }
                low = rank;
            }
            self.visits[node].low = low;
            if node == root {
                return;
            }
            let Visit { nodes, members, .. } = self.visits[node];
            let above = &mut self.visits[parent as usize];
            (above.low, above.nodes, above.members) =
                (above.low.min(low), above.nodes + nodes, above.members + members);
            self.hanging.extend((low >= above.rank).then_some(node));
            node = parent as usize;
        }
    }

    #[inline]
    fn discover(&mut self, node: usize, parent: usize, edge: u32) {
        self.reached.push(node);
        let (rank, visit) = (self.reached.len() as u32, &mut self.visits[node]);
        (visit.rank, visit.low, visit.parent, visit.edge) = (rank, rank, parent as u32, edge);
    }

    #[inline]
    pub fn visit(&self, node: usize) -> Visit {
        self.visits[node]
    }

    /// Whether the edge from its parent is the only way to `node`'s subtree.
    pub fn hangs_on_an_edge(&self, node: usize) -> bool {
        self.visits[node].low == self.visits[node].rank
    }

    /// How many nodes were not out.
    pub fn live(&self, domains: &Domains) -> usize {
        domains.get(self.live)
    }

    /// The nodes that are not out, and that it did not reach from its root.
    pub fn cut_off(&self, domains: &Domains) -> impl Iterator<Item = usize> + use<'_> {
        let count = if [0, self.live(domains)].contains(&self.reached.len()) {
            0
        } else {
            self.live(domains)
        };
        self.order[..count]
            .iter()
            .map(|&node| node as usize)
            .filter(|&node| self.visits[node].rank == 0)
    }
}
