//! A graph in which each node has a variable that names the next.

use std::sync::Arc;

use crate::domain::{Atom, Conflict, Domains, Relation, Var};
use crate::propagation::Inference;

#[derive(Clone)]
pub(super) struct Successors {
    pub vars: Arc<[Var]>,
    /// The value that names node 0.
    first: i64,
}

impl Successors {
    pub fn new(vars: &[Var], first: i64) -> Self {
        Self { vars: vars.into(), first }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.vars.len()
    }

    /// The node that `value` names, which is beyond the last if it names none.
    #[inline]
    pub fn node(&self, value: i64) -> usize {
        value.wrapping_sub(self.first) as usize
    }

    #[inline]
    pub fn arc(&self, from: usize, to: usize) -> Atom {
        Atom::equal(self.vars[from], self.first + to as i64)
    }

    /// The node after `from`, if that is known.
    #[inline]
    pub fn next(&self, from: usize, domains: &Domains) -> Option<usize> {
        domains.value(self.vars[from]).map(|value| self.node(value))
    }

    /// How many nodes `values` lead through from `start` back to it, if they do.
    pub fn cycle_length(&self, start: usize, values: &[i64]) -> Option<usize> {
        let next = |&node: &usize| values.get(node).map(|&value| self.node(value));
        let mut tour = std::iter::successors(next(&start), next).take(values.len());
        tour.position(|node| node == start).map(|steps| steps + 1)
    }

    pub fn is_circuit(&self, values: &[i64]) -> bool {
        values.is_empty() || self.cycle_length(0, values) == Some(values.len())
    }

    /// Removes the values that name no node, but for the one before the first if there `is_depot`.
    #[inline]
    pub fn keep_nodes(&self, is_depot: bool, domains: &mut Domains) -> Result<(), Conflict> {
        self.vars.iter().try_for_each(|&var| {
            domains.set_min(var, self.first - i64::from(is_depot))?;
            domains.set_max(var, self.first + self.len() as i64 - 1)
        })
    }

    /// The arcs that led from `head` to `tail`.
    pub fn path<'a>(
        &'a self,
        head: usize,
        tail: usize,
        inference: &'a Inference<'_>,
    ) -> impl Iterator<Item = Atom> + 'a {
        let next = |node: usize| self.node(inference.past().min(self.vars[node]));
        let nodes =
            std::iter::successors(Some(head), move |&node| (node != tail).then(|| next(node)));
        nodes.filter(move |&node| node != tail).map(move |node| self.arc(node, next(node)))
    }

    /// Two arcs that both led to `node`.
    pub fn arcs_into<'a>(
        &'a self,
        node: usize,
        inference: &'a Inference<'_>,
    ) -> impl Iterator<Item = Atom> + 'a {
        let arcs = (0..self.len()).map(move |from| self.arc(from, node));
        arcs.filter(|&arc| inference.past().is_true(arc)).take(2)
    }
}

/// Whether `inference` came from [`Successors::keep_nodes`], and so needs no reason.
pub(super) fn is_about_range(inference: &Inference<'_>) -> bool {
    matches!(inference.atom().map(Atom::relation), Some(Relation::AtLeast | Relation::AtMost))
}
