//! The joined edges divide a graph into regions, and each node's variable is the size of its region.
//!
//! A *piece* is what the edges that are known to be joined connect. It gives its nodes their least size, may
//! not merge with another if the two would be too large, and needs room to grow among the nodes that can
//! have its size. That joined nodes have the same size is left to other constraints.

use std::sync::Arc;

use super::topology::{Flood, Link, Topology};
use crate::domain::{Atom, Conflict, Domains, Literal, Past, Reversible, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup};

/// Why something follows for a node's region.
#[derive(Clone, Copy)]
enum Why {
    /// Its piece has so many nodes.
    Grown,
    /// Its piece has no way out.
    Closed,
    /// There is too little room.
    Cramped,
    /// The edge would make it too large.
    Merged,
    /// There would be too little room without the edge.
    Through,
}

impl Why {
    const ALL: [Self; 5] = [Self::Grown, Self::Closed, Self::Cramped, Self::Merged, Self::Through];
}

#[derive(Clone)]
pub(crate) struct Regions {
    topology: Arc<Topology>,
    edges: Vec<Literal>,
    sizes: Vec<Var>,
    /// All nodes. The regions of those from the place `open` on are complete.
    order: Vec<usize>,
    open: Reversible<usize>,
    /// Scratch: the nodes of each piece in turn, and for each node where its piece begins there and how long it is.
    members: Vec<usize>,
    pieces: Vec<(usize, usize)>,
    flood: Flood,
}

impl Regions {
    pub fn new(topology: Arc<Topology>, edges: &[Atom], sizes: &[Var]) -> Self {
        Self {
            edges: edges.iter().map(|&edge| edge.into()).collect(),
            sizes: sizes.to_vec(),
            order: (0..sizes.len()).collect(),
            open: Reversible::default(),
            members: Vec::new(),
            pieces: vec![(0, 0); sizes.len()],
            flood: Flood::new(&topology),
            topology,
        }
    }

    /// The hint for a node, or for one of its edges.
    fn hint(&self, why: Why, node: usize, edge: Option<usize>) -> u32 {
        let subject =
            edge.map_or(node, |edge| 2 * edge + usize::from(self.topology.ends(edge)[1] == node));
        (subject * Why::ALL.len() + why as usize) as u32
    }

    fn find_pieces(&mut self, domains: &Domains) {
        let open = &self.order[..domains.get(self.open)];
        open.iter().for_each(|&node| self.pieces[node] = (0, 0));
        self.members.clear();
        for &node in open {
            if self.pieces[node].1 == 0 {
                self.flood.spread(&self.topology, node, usize::MAX, |link| {
                    self.edges[link.edge()].is_true(domains)
                });
                let piece = (self.members.len(), self.flood.nodes.len());
                self.flood.nodes.iter().for_each(|&member| self.pieces[member] = piece);
                self.members.extend(&self.flood.nodes);
            }
        }
    }

    /// Narrows what concerns one piece, and tells whether it is a whole region.
    fn tend(
        &mut self,
        (start, length): (usize, usize),
        domains: &mut Domains,
    ) -> Result<bool, Conflict> {
        let (first, members) = (self.members[start], &self.members[start..start + length]);
        let size = self.sizes[first];
        domains.hint(self.hint(Why::Grown, first, None)).set_min(size, length as i64)?;
        let (mut exits, mut last_exit) = (0, (0, 0));
        for &node in members {
            for link in self.topology.links(node) {
                let (edge, other) = (&self.edges[link.edge()], self.pieces[link.node()]);
                if edge.is_false(domains) || other.0 == start {
                    continue;
                } else if (length + other.1) as i64 > domains.max(self.sizes[node]) {
                    domains
                        .hint(self.hint(Why::Merged, node, Some(link.edge())))
                        .impose(!edge.atom)?;
                } else {
                    (exits, last_exit) = (exits + 1, (node, link.edge()));
                }
            }
        }
        if exits == 0 {
            for &node in members {
                domains
                    .hint(self.hint(Why::Grown, node, None))
                    .set_min(self.sizes[node], length as i64)?;
                domains
                    .hint(self.hint(Why::Closed, node, None))
                    .set_max(self.sizes[node], length as i64)?;
            }
            return Ok(true);
        }
        let (node, edge) = last_exit;
        if exits == 1 && domains.min(self.sizes[node]) > length as i64 {
            domains
                .hint(self.hint(Why::Through, node, Some(edge)))
                .impose(self.edges[edge].atom)?;
        } else if domains.min(size) > length as i64 {
            let (least, is_known) = (domains.min(size), domains.is_fixed(size));
            let usable = |link: Link| {
                !self.edges[link.edge()].is_false(domains)
                    && !domains.is_false(like(self.sizes[link.node()], least, is_known))
            };
            if !self.flood.spread(&self.topology, first, least as usize, usable) {
                return domains.hint(self.hint(Why::Cramped, first, None)).fail();
            }
        }
        Ok(false)
    }

    /// That `count` nodes are joined to `node`, given one edge that is `supposed` to be.
    fn spanning(&self, node: usize, count: i64, supposed: Option<usize>, past: Past<'_>) -> Reason {
        let is_joined = |edge| Some(edge) == supposed || past.is_true(self.edges[edge].atom);
        let mut flood = Flood::new(&self.topology);
        flood.spread(&self.topology, node, count.max(0) as usize, |link| is_joined(link.edge()));
        flood
            .tree()
            .filter(|&edge| Some(edge) != supposed)
            .map(|edge| self.edges[edge].atom)
            .collect()
    }

    /// How many nodes `node` can reach without an edge that is `supposed` not to be joined, and the edges round them.
    fn enclosure(&self, node: usize, supposed: Option<usize>, past: Past<'_>) -> (i64, Reason) {
        let is_open = |edge| Some(edge) != supposed && !past.is_false(self.edges[edge].atom);
        let flood = self.topology.flood(node, |link| is_open(link.edge()));
        let wall = flood.exits(&self.topology).filter(|link| Some(link.edge()) != supposed);
        (flood.nodes.len() as i64, wall.map(|link| !self.edges[link.edge()].atom).collect())
    }

    fn cramped(&self, node: usize, past: Past<'_>) -> Reason {
        let (size, least) = (self.sizes[node], past.min(self.sizes[node]));
        let (room, mut wall) = self.enclosure(node, None, past);
        if room < least {
            wall.push(Atom::at_least(size, room + 1));
            return wall;
        }
        let is_known = past.value(size).is_some();
        let obstacle = |link: Link| {
            let needed =
                [like(self.sizes[link.node()], least, is_known), self.edges[link.edge()].atom];
            needed.into_iter().find(|&atom| past.is_false(atom))
        };
        let flood = self.topology.flood(node, |link| obstacle(link).is_none());
        let wall = flood.exits(&self.topology).filter_map(obstacle);
        wall.map(|atom| !atom).chain([like(size, least, is_known)]).collect()
    }
}

/// What must be true of a `size` in a region of at least `least` nodes, or of just that many if it `is_known`.
#[inline]
fn like(size: Var, least: i64, is_known: bool) -> Atom {
    if is_known { Atom::equal(size, least) } else { Atom::at_least(size, least) }
}

impl Constraint for Regions {
    fn scope(&self) -> Vec<Var> {
        self.edges.iter().map(|edge| edge.atom.var()).chain(self.sizes.iter().copied()).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (sizes, mut flood) = (&values[self.edges.len()..], Flood::new(&self.topology));
        let is_joined = |link: Link| self.edges[link.edge()].atom.accepts(values[link.edge()]);
        (0..sizes.len()).all(|node| {
            if !flood.has(node) {
                flood.spread(&self.topology, node, usize::MAX, is_joined);
            }
            sizes[node] == flood.nodes.len() as i64
        })
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.edges.iter_mut().for_each(|edge| *edge = Literal::new(edge.atom, setup.domains()));
        self.open = setup.reversible(self.sizes.len());
        setup.priority(Priority::Low).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.find_pieces(domains);
        let (mut start, mut open) = (0, 0);
        let mut complete = Vec::new();
        while let Some(&first) = self.members.get(start) {
            let piece = self.pieces[first];
            complete.extend(self.tend(piece, domains)?.then_some(piece.0));
            start += piece.1;
        }
        for place in 0..if complete.is_empty() { 0 } else { self.members.len() } {
            if complete.binary_search(&self.pieces[self.order[place]].0).is_err() {
                self.order.swap(open, place);
                open += 1;
            }
        }
        if !complete.is_empty() {
            domains.set(self.open, open);
        }
        Ok(())
    }

    fn argument(&self, inference: &Inference<'_>) -> Option<&'static str> {
        Some(match Why::ALL[inference.hint() as usize % Why::ALL.len()] {
            Why::Grown => "the region is this large already",
            Why::Closed => "the region has no way out",
            Why::Cramped => "the region has too little room",
            Why::Merged => "the region would be too large",
            Why::Through => "it is the region's only way out",
        })
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (past, hint) = (inference.past(), inference.hint() as usize);
        let subject = hint / Why::ALL.len();
        let (end, edge) = (|| self.topology.ends(subject / 2)[subject % 2], Some(subject / 2));
        let (mut reason, size) = match Why::ALL[hint % Why::ALL.len()] {
            Why::Grown => {
                return self.spanning(
                    subject,
                    inference.needed().map_or(0, Atom::value),
                    None,
                    past,
                );
            }
            Why::Closed => return self.enclosure(subject, None, past).1,
            Why::Cramped => return self.cramped(subject, past),
            Why::Merged => {
                let most = past.max(self.sizes[end()]);
                (self.spanning(end(), most + 1, edge, past), Atom::at_most(self.sizes[end()], most))
            }
            Why::Through => {
                let (room, wall) = self.enclosure(end(), edge, past);
                (wall, Atom::at_least(self.sizes[end()], room + 1))
            }
        };
        reason.push(size);
        reason
    }
}
