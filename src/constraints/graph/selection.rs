//! The nodes and edges of a graph that atoms choose, now or at an earlier moment.
//!
//! An *item* is a node, or an edge under a number past the nodes'. A node that is chosen is a *member*.

use std::sync::Arc;

use super::topology::{Flood, Link, Topology};
use crate::domain::{Atom, Domains, Literal, Past, Var};
use crate::propagation::{Reason, Setup};

#[derive(Clone)]
pub(crate) struct Selection {
    pub(super) topology: Arc<Topology>,
    /// By item. If it has only the nodes, every edge is chosen whose ends are.
    flags: Vec<Literal>,
    nodes: usize,
}

impl Selection {
    pub fn new(topology: Arc<Topology>, flags: &[Atom]) -> Self {
        Self {
            nodes: topology.node_count(),
            topology,
            flags: flags.iter().map(|&flag| flag.into()).collect(),
        }
    }

    pub(super) fn scope(&self) -> Vec<Var> {
        self.flags.iter().map(|flag| flag.atom.var()).collect()
    }

    /// Wakes the constraint when a node is decided, or an edge is lost.
    pub(super) fn setup(&mut self, setup: &mut Setup<'_>) {
        for (item, flag) in self.flags.iter_mut().enumerate() {
            *flag = Literal::new(flag.atom, setup.domains());
            setup.wake_when_true(!flag.atom);
            if item < self.nodes {
                setup.wake_when_true(flag.atom);
            }
        }
    }

    #[inline]
    pub(super) fn atom(&self, item: usize) -> Atom {
        self.flags[item].atom
    }

    /// The item of `edge`, if edges have flags.
    #[inline]
    pub(super) fn item_of(&self, edge: usize) -> Option<usize> {
        Some(self.nodes + edge).filter(|&item| item < self.flags.len())
    }

    #[inline]
    pub(super) fn is_in(&self, item: usize, domains: &Domains) -> bool {
        self.flags[item].is_true(domains)
    }

    #[inline]
    pub(super) fn is_out(&self, item: usize, domains: &Domains) -> bool {
        self.flags[item].is_false(domains)
    }

    #[inline]
    pub(super) fn may_have_edge(&self, link: Link, domains: &Domains) -> bool {
        self.item_of(link.edge()).is_none_or(|item| !self.is_out(item, domains))
    }

    pub(super) fn at(&self, past: Past<'_>) -> Moment<'_> {
        let is_out = self.flags.iter().map(|flag| past.is_false(flag.atom)).collect();
        let members = (0..self.nodes).filter(|&node| past.is_true(self.atom(node))).collect();
        Moment { chosen: self, is_out, members }
    }

    pub(super) fn given(&self, values: &[i64]) -> Moment<'_> {
        let flags = self.flags.iter().zip(values);
        let is_out: Vec<bool> = flags.map(|(flag, &value)| !flag.atom.accepts(value)).collect();
        Moment {
            chosen: self,
            members: (0..self.nodes).filter(|&node| !is_out[node]).collect(),
            is_out,
        }
    }
}

/// What was known of a selection at one time.
#[derive(Clone)]
pub(super) struct Moment<'a> {
    pub chosen: &'a Selection,
    pub is_out: Vec<bool>,
    pub members: Vec<usize>,
}

impl Moment<'_> {
    /// Supposes that `item` is not chosen.
    pub fn without(mut self, item: usize) -> Self {
        self.is_out[item] = true;
        self.members.retain(|&member| member != item);
        self
    }

    /// The item that closes `link`, if one does.
    #[inline]
    pub fn obstacle(&self, link: Link) -> Option<usize> {
        let edge = self.chosen.item_of(link.edge()).filter(|&item| self.is_out[item]);
        edge.or(self.is_out[link.node()].then_some(link.node()))
    }

    pub fn reach(&self, start: usize) -> Flood {
        self.chosen.topology.flood(start, |link| self.obstacle(link).is_none())
    }

    pub fn is_connected(&self) -> bool {
        self.members
            .first()
            .is_none_or(|&first| self.reach(first).nodes.len() == self.members.len())
    }

    /// Whether the members, which are connected, would not be without one of them.
    pub fn has_cut_node(&self) -> bool {
        let links = |&node: &usize| {
            self.chosen
                .topology
                .links(node)
                .iter()
                .filter(|&&link| self.obstacle(link).is_none())
                .count()
        };
        // A loop has none, and this spares it a search for each node.
        !self.members.iter().all(|member| links(member) == 2)
            && self.members.iter().any(|&member| !self.clone().without(member).is_connected())
    }

    /// The items that enclose `inside`. One may come more than once.
    pub fn wall(&self, inside: &Flood) -> impl Iterator<Item = usize> {
        inside.exits(&self.chosen.topology).filter_map(|link| self.obstacle(link))
    }

    /// A smallest part of the wall round `inside` that still parts it from the node `outside`.
    pub fn cut(mut self, inside: &Flood, outside: usize) -> Vec<usize> {
        let wall: Vec<usize> = self.wall(inside).collect();
        self.is_out.fill(false);
        wall.iter().for_each(|&item| self.is_out[item] = true);
        let mut cut = Vec::new();
        self.chosen.topology.flood(outside, |link| {
            let obstacle = self.obstacle(link);
            cut.extend(obstacle);
            obstacle.is_none()
        });
        cut
    }

    /// Of the members that `fit`, the one that has been one for longest.
    pub fn oldest(&self, past: Past<'_>, fit: impl Fn(usize) -> bool) -> Option<usize> {
        let members = self.members.iter().copied().filter(|&member| fit(member));
        members.min_by_key(|&member| past.last_change(self.chosen.atom(member).var()))
    }
}

impl Selection {
    /// That `members` are chosen, and that the items of `wall` are not, but for one that was only `supposed` so.
    pub(super) fn reason(
        &self,
        members: impl IntoIterator<Item = usize>,
        wall: impl IntoIterator<Item = usize>,
        supposed: Option<usize>,
    ) -> Reason {
        let mut wall: Vec<usize> =
            wall.into_iter().filter(|&item| Some(item) != supposed).collect();
        wall.sort_unstable();
        wall.dedup();
        let members = members.into_iter().map(|member| self.atom(member));
        members.chain(wall.into_iter().map(|item| !self.atom(item))).collect()
    }
}
