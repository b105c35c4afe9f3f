//! Strongly connected components. Gabow, "Path-based depth-first search for strong and biconnected
//! components", 2000.

#[derive(Clone, Copy, PartialEq, Eq)]
enum Node {
    Unseen,
    /// At this place among the open nodes.
    Open(usize),
    /// In the component that was entered by this node.
    Closed(u32),
}

#[derive(Clone, Default)]
pub(super) struct Components {
    nodes: Vec<Node>,
    /// The nodes seen whose component is not complete, in order of discovery.
    open: Vec<u32>,
    /// The places in `open` at which a component may begin.
    starts: Vec<usize>,
    /// The nodes being visited, each with its next arc.
    path: Vec<(u32, usize)>,
}

impl Components {
    /// Splits the graph in which node `u` leads to each of `arcs[u]`.
    pub fn find(&mut self, arcs: &[Vec<u32>]) {
        self.nodes.clear();
        self.nodes.resize(arcs.len(), Node::Unseen);
        for root in 0..arcs.len() as u32 {
            self.meet(root);
            while let Some((node, next)) = self.path.last_mut() {
                let (node, arc) = (*node, arcs[*node as usize].get(*next));
                *next += 1;
                match arc {
                    Some(&to) => self.meet(to),
                    None => self.leave(node),
                }
            }
        }
    }

    fn meet(&mut self, node: u32) {
        match self.nodes[node as usize] {
            Node::Unseen => {
                self.nodes[node as usize] = Node::Open(self.open.len());
                self.starts.push(self.open.len());
                self.open.push(node);
                self.path.push((node, 0));
            }
            Node::Open(place) => while self.starts.pop_if(|start| *start > place).is_some() {},
            Node::Closed(_) => {}
        }
    }

    fn leave(&mut self, node: u32) {
        self.path.pop();
        if let Some(start) = self.starts.pop_if(|start| self.open[*start] == node) {
            self.open
                .drain(start..)
                .for_each(|member| self.nodes[member as usize] = Node::Closed(node));
        }
    }

    /// Whether each of `a` and `b` leads to the other.
    pub fn together(&self, a: u32, b: u32) -> bool {
        self.nodes[a as usize] == self.nodes[b as usize]
    }
}
