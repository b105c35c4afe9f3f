//! The graph of a rectangle of nodes, each joined to those beside, above and below it.

use smallvec::SmallVec;

/// One end of an edge, as seen from the other.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub edge: usize,
    pub node: usize,
}

/// Nodes are numbered in reading order. So are the horizontal edges, and after them the vertical.
pub(crate) struct Lattice {
    links: Vec<SmallVec<[Link; 4]>>,
    ends: Vec<[usize; 2]>,
}

impl Lattice {
    pub fn new(height: usize, width: usize) -> Self {
        let nodes = height * width;
        let across = (0..nodes).filter(|node| (node + 1) % width != 0).map(|node| [node, node + 1]);
        let down = (width..nodes).map(|node| [node - width, node]);
        let ends: Vec<_> = across.chain(down).collect();
        let mut links = vec![SmallVec::new(); nodes];
        for (edge, &[first, second]) in ends.iter().enumerate() {
            links[first].push(Link { edge, node: second });
            links[second].push(Link { edge, node: first });
        }
        Self { links, ends }
    }

    pub fn node_count(&self) -> usize {
        self.links.len()
    }

    pub fn links(&self, node: usize) -> &[Link] {
        &self.links[node]
    }

    pub fn ends(&self, edge: usize) -> [usize; 2] {
        self.ends[edge]
    }
}
