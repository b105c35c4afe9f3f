//! The blocks of a graph: its largest parts that no one node's removal would split. They come from
//! Hopcroft and Tarjan's depth-first search.

use super::lattice::{Lattice, Link};

#[derive(Clone, Copy, Default)]
struct Visit {
    /// Its place in the order of discovery, from 1; 0 if it has not been reached.
    rank: usize,
    /// The least rank that one edge leads to from its subtree, not counting the edge to its parent.
    low: usize,
    parent: usize,
    /// The block of the edge to its parent, named by the first node to be discovered through it.
    block: usize,
    links_tried: usize,
}

#[derive(Clone, Default)]
pub(super) struct Blocks {
    visits: Vec<Visit>,
    discovered: Vec<usize>,
}

impl Blocks {
    pub fn clear(&mut self, lattice: &Lattice) {
        self.visits.clear();
        self.visits.resize(lattice.node_count(), Visit::default());
        self.discovered.clear();
    }

    /// Explores all that `usable` links lead to from `root`, unless it has been reached already.
    pub fn explore(&mut self, lattice: &Lattice, root: usize, usable: impl Fn(Link) -> bool) {
        if self.is_reached(root) {
            return;
        }
        self.discover(root, root);
        let (first_child, mut node) = (self.discovered.len(), root);
        loop {
            let Visit { low, parent, links_tried, .. } = self.visits[node];
            if let Some(&link) = lattice.links(node).get(links_tried) {
                self.visits[node].links_tried += 1;
                if link.node == parent || !usable(link) {
                    continue;
                }
                if self.is_reached(link.node) {
                    self.visits[node].low = low.min(self.visits[link.node].rank);
                } else {
                    self.discover(link.node, node);
                    node = link.node;
                }
            } else if node == root {
                break;
            } else {
                self.visits[parent].low = low.min(self.visits[parent].low);
                node = parent;
            }
        }
        for &node in &self.discovered[first_child..] {
            let parent = self.visits[self.visits[node].parent];
            if self.visits[node].low < parent.rank {
                self.visits[node].block = parent.block;
            }
        }
    }

    fn discover(&mut self, node: usize, parent: usize) {
        self.discovered.push(node);
        let rank = self.discovered.len();
        self.visits[node] = Visit { rank, low: rank, parent, block: node, links_tried: 0 };
    }

    pub fn is_reached(&self, node: usize) -> bool {
        self.visits[node].rank != 0
    }

    /// The nodes reached, each after its parent.
    pub fn discovered(&self) -> &[usize] {
        &self.discovered
    }

    /// A root is its own parent.
    pub fn parent(&self, node: usize) -> usize {
        self.visits[node].parent
    }

    /// Whether every path from `node`'s subtree to the root passes through its parent.
    pub fn hangs_on_parent(&self, node: usize) -> bool {
        self.visits[node].block == node
    }

    /// The block of the usable edge between `ends`, if it was reached and lies on a cycle.
    pub fn cycle_block(&self, ends: [usize; 2]) -> Option<usize> {
        let [first, second] = ends.map(|node| &self.visits[node]);
        let deeper = if first.rank > second.rank { first } else { second };
        (deeper.low < deeper.rank).then_some(deeper.block)
    }
}
