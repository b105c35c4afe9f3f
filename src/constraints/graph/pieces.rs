//! The connected pieces of a growing set of edges, by union-find with path halving.

#[derive(Clone, Default)]
pub(super) struct Pieces {
    parents: Vec<usize>,
    has_edge: Vec<bool>,
    count: usize,
    cycles: usize,
}

impl Pieces {
    /// Starts again from `edges`, among `nodes` nodes.
    pub fn gather(&mut self, nodes: usize, edges: impl Iterator<Item = [usize; 2]>) {
        self.parents.clear();
        self.parents.extend(0..nodes);
        self.has_edge.clear();
        self.has_edge.resize(nodes, false);
        (self.count, self.cycles) = (0, 0);
        for ends in edges {
            for end in ends {
                self.count += usize::from(!std::mem::replace(&mut self.has_edge[end], true));
            }
            let [first, second] = ends.map(|end| self.of(end));
            if first == second {
                self.cycles += 1;
            } else {
                self.parents[second] = first;
                self.count -= 1;
            }
        }
    }

    /// The node that stands for `node`'s piece.
    pub fn of(&mut self, mut node: usize) -> usize {
        while self.parents[node] != node {
            self.parents[node] = self.parents[self.parents[node]];
            node = self.parents[node];
        }
        node
    }

    /// How many pieces have an edge.
    pub fn count(&self) -> usize {
        self.count
    }

    /// How many edges closed a cycle.
    pub fn cycles(&self) -> usize {
        self.cycles
    }
}
