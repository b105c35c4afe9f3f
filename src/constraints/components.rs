//! Strongly connected components. Gabow, "Path-based depth-first search for strong and biconnected
//! components", 2000.

/// A node's state: not seen, its place among the open nodes, or from here on the number of its component.
const UNSEEN: u32 = u32::MAX;
const CLOSED: u32 = 1 << 31;

#[derive(Clone, Default)]
pub(super) struct Components {
    states: Vec<u32>,
    count: u32,
    /// The nodes seen whose component is not complete, in order of discovery.
    open: Vec<u32>,
    /// The places in `open` at which a component may begin.
    starts: Vec<u32>,
    /// The nodes being visited, each with its next arc.
    path: Vec<(u32, usize)>,
}

impl Components {
    /// Splits the graph in which each of a node's `arcs` leads to its `target`, if it has one.
    #[inline]
    pub fn find<'a>(
        &mut self,
        nodes: usize,
        arcs: impl Fn(usize) -> &'a [u32],
        target: impl Fn(u32) -> Option<u32>,
    ) {
        self.states.clear();
        self.states.resize(nodes, UNSEEN);
        self.count = 0;
        for root in 0..nodes as u32 {
            self.meet(root);
            while let Some(&(node, next)) = self.path.last() {
                let depth = self.path.len() - 1;
                let rest = &arcs(node as usize)[next..];
                match rest.iter().position(|&arc| target(arc).is_some_and(|to| self.meet(to))) {
                    Some(taken) => self.path[depth].1 = next + taken + 1,
                    None => self.leave(node),
                }
            }
        }
    }

    /// Tells whether the node is new.
    #[inline]
    fn meet(&mut self, node: u32) -> bool {
        let state = self.states[node as usize];
        if state == UNSEEN {
            self.states[node as usize] = self.open.len() as u32;
            self.starts.push(self.open.len() as u32);
            self.open.push(node);
            self.path.push((node, 0));
        }
        while self.starts.pop_if(|start| *start > state).is_some() {}
        state == UNSEEN
    }

    fn leave(&mut self, node: u32) {
        self.path.pop();
        if let Some(start) = self.starts.pop_if(|start| self.open[*start as usize] == node) {
            self.open
                .drain(start as usize..)
                .for_each(|member| self.states[member as usize] = CLOSED + self.count);
            self.count += 1;
        }
    }

    pub fn count(&self) -> usize {
        self.count as usize
    }

    /// The number of a node's component, from 0. No arc leads to a higher one.
    pub fn of(&self, node: usize) -> usize {
        (self.states[node] - CLOSED) as usize
    }

    /// Whether each of `a` and `b` leads to the other.
    pub fn together(&self, a: u32, b: u32) -> bool {
        self.states[a as usize] == self.states[b as usize]
    }
}
