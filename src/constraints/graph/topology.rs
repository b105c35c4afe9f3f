//! An undirected graph of numbered nodes and edges, and breadth-first search in it.

/// One end of an edge, as seen from the other.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link {
    edge: u32,
    node: u32,
}

impl Link {
    #[inline]
    pub fn edge(self) -> usize {
        self.edge as usize
    }

    #[inline]
    pub fn node(self) -> usize {
        self.node as usize
    }
}

#[derive(Debug, Default)]
pub(crate) struct Topology {
    ends: Vec<[usize; 2]>,
    /// The links of each node in turn, and where each node's begin.
    links: Vec<Link>,
    starts: Vec<u32>,
}

impl Topology {
    pub fn new(nodes: usize, ends: Vec<[usize; 2]>) -> Self {
        let mut starts = vec![0; nodes + 1];
        ends.iter().flatten().for_each(|&node| starts[node] += 1);
        (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
        let mut links = vec![Link::default(); 2 * ends.len()];
        for (edge, &[a, b]) in ends.iter().enumerate().rev() {
            for (from, to) in [(a, b), (b, a)] {
                starts[from] -= 1;
                links[starts[from] as usize] = Link { edge: edge as u32, node: to as u32 };
            }
        }
        Self { ends, links, starts }
    }

    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn edge_count(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn links(&self, node: usize) -> &[Link] {
        &self.links[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    #[inline]
    pub fn ends(&self, edge: usize) -> [usize; 2] {
        self.ends[edge]
    }

    pub(super) fn other_end(&self, edge: usize, node: usize) -> usize {
        self.ends[edge][0] ^ self.ends[edge][1] ^ node
    }

    /// All that `usable` links lead to from `start`.
    pub(super) fn flood(&self, start: usize, usable: impl FnMut(Link) -> bool) -> Flood {
        let mut flood = Flood::new(self);
        flood.spread(self, start, usize::MAX, usable);
        flood
    }
}

const UNREACHED: u32 = u32::MAX;

/// The nodes that a breadth-first search has reached.
#[derive(Clone)]
pub(super) struct Flood {
    /// In the order in which they were reached.
    pub nodes: Vec<usize>,
    /// By node, the edge that led to it; any number for the first.
    entries: Vec<u32>,
}

impl Flood {
    pub fn new(topology: &Topology) -> Self {
        Self { nodes: Vec::new(), entries: vec![UNREACHED; topology.node_count()] }
    }

    /// Starts again from `start`, and stops once it has `enough` nodes. Tells whether it has.
    #[inline]
    pub fn spread(
        &mut self,
        topology: &Topology,
        start: usize,
        enough: usize,
        mut usable: impl FnMut(Link) -> bool,
    ) -> bool {
        self.nodes.drain(..).for_each(|node| self.entries[node] = UNREACHED);
        self.nodes.push(start);
        self.entries[start] = 0;
        let mut next = 0;
        while next < self.nodes.len() && self.nodes.len() < enough {
            for &link in topology.links(self.nodes[next]) {
                if !self.has(link.node()) && self.nodes.len() < enough && usable(link) {
                    self.entries[link.node()] = link.edge;
                    self.nodes.push(link.node());
                }
            }
            next += 1;
        }
        self.nodes.len() >= enough
    }

    #[inline]
    pub fn has(&self, node: usize) -> bool {
        self.entries[node] != UNREACHED
    }

    /// The edges of a tree that spans it.
    pub fn tree(&self) -> impl Iterator<Item = usize> {
        self.nodes[1..].iter().map(|&node| self.entries[node] as usize)
    }

    /// The edges of that tree from `node` back to the start.
    pub fn path(&self, mut node: usize, topology: &Topology) -> Vec<usize> {
        let mut edges = Vec::new();
        while node != self.nodes[0] {
            edges.push(self.entries[node] as usize);
            node = topology.other_end(self.entries[node] as usize, node);
        }
        edges
    }

    /// The links that lead out of it.
    pub fn exits(&self, topology: &Topology) -> impl Iterator<Item = Link> {
        let links = self.nodes.iter().flat_map(|&node| topology.links(node));
        links.copied().filter(|link| !self.has(link.node()))
    }
}
