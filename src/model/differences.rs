//! Differences `x − y ≤ c` that form a cycle which cannot hold, as `x < y` and `y < x` do.
//!
//! Propagation would find that out one value at a time. This is Bellman-Ford with a queue: a cycle
//! among the edges that last improved each variable is a negative one.

use std::collections::VecDeque;

use super::{Form, Model};
use crate::domain::Var;
use crate::propagation::Comparison;
use crate::ranking::SortByRank;

/// The search is only a short cut, so it gives up after reading each edge about this often.
const MOST_PASSES: usize = 16;

/// Between variables with no more values than this, propagation is as quick.
pub(crate) const NARROW: u64 = 1 << 10;

/// `to ≤ from + length`, by the indices of the variables.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub from: usize,
    pub to: usize,
    pub length: i128,
}

impl Edge {
    /// The edges that a comparison of a sum with `constant` implies, if that is a difference.
    pub fn of<C: Copy + Into<i128>>(
        terms: &[(C, Var)],
        comparison: Comparison,
        constant: i128,
    ) -> impl Iterator<Item = Self> + use<C> {
        let edges = match *terms {
            [(a, x), (b, y)] if a.into() == -b.into() && comparison != Comparison::NotEqual => {
                let (to, from) =
                    if a.into() > 0 { (x.index(), y.index()) } else { (y.index(), x.index()) };
                // No two values are further apart than this, and lengths must not overflow.
                let length =
                    |constant: i128| constant.div_euclid(a.into().abs()).clamp(-1 << 63, 1 << 63);
                let back = Self { from: to, to: from, length: length(-constant) };
                [
                    Some(Self { from, to, length: length(constant) }),
                    (comparison == Comparison::Equal).then_some(back),
                ]
            }
            _ => [None, None],
        };
        edges.into_iter().flatten()
    }
}

impl Model {
    /// The latest rule of a cycle of differences that cannot hold, if it finds one among wide variables.
    pub(crate) fn impossible_cycle(&self) -> Option<u32> {
        let is_wide = |var: &Var| self.domain(*var).size() > NARROW;
        self.all_vars().iter().filter(|var| is_wide(var)).nth(1)?;
        let mut edges = Vec::new();
        for posted in self.constraints() {
            if let Form::Other(constraint) = &posted.form
                && let Some(sum) = constraint.as_sum().filter(|sum| sum.flags.is_empty())
                && sum.linear.terms.iter().all(|term| is_wide(&term.1))
            {
                let own = Edge::of(&sum.linear.terms, sum.linear.comparison, sum.linear.constant);
                edges.extend(own.map(|edge| (edge, posted.rule)));
            }
        }
        let graph = Differences::new(edges.iter().map(|own| own.0).collect());
        let mut cycle = graph.distances(self.all_vars().len()).err()?;
        cycle.sort_unstable();
        let is_within =
            |edge: &Edge| [edge.from, edge.to].iter().all(|end| cycle.binary_search(end).is_ok());
        edges.iter().filter(|own| is_within(&own.0)).map(|own| own.1).max()
    }
}

/// Edges, sorted by where they come from.
pub(crate) struct Differences(Vec<Edge>);

impl Differences {
    pub fn new(mut edges: Vec<Edge>) -> Self {
        edges.sort_by_rank(|edge| edge.from as u64);
        Self(edges)
    }

    pub fn outgoing(&self, from: usize) -> impl Iterator<Item = Edge> {
        let edges = self.0[self.0.partition_point(|edge| edge.from < from)..].iter();
        edges.copied().take_while(move |edge| edge.from == from)
    }

    /// A value for each variable that meets all the edges, unless it gives up; or else a negative cycle.
    pub fn distances(&self, vars: usize) -> Result<Option<Vec<i128>>, Vec<usize>> {
        let mut queue: VecDeque<usize> =
            self.0.chunk_by(|a, b| a.from == b.from).map(|out| out[0].from).collect();
        let (mut distances, mut parents, mut is_queued) =
            (vec![0; vars], vec![None; vars], vec![false; vars]);
        queue.iter().for_each(|&var| is_queued[var] = true);
        for _ in 0..MOST_PASSES {
            let mut read = 0;
            while read <= self.0.len() {
                let Some(from) = queue.pop_front() else { return Ok(Some(distances)) };
                is_queued[from] = false;
                read += 1;
                for Edge { to, length, .. } in self.outgoing(from) {
                    read += 1;
                    if distances[from] + length < distances[to] {
                        (distances[to], parents[to]) = (distances[from] + length, Some(from));
                        queue.extend((!std::mem::replace(&mut is_queued[to], true)).then_some(to));
                    }
                }
            }
            cycle_among(&parents).map_or(Ok(()), Err)?;
        }
        Ok(None)
    }
}

fn cycle_among(parents: &[Option<usize>]) -> Option<Vec<usize>> {
    let ancestors = |start: usize| std::iter::successors(Some(start), |&var| parents[var]);
    let mut reached_from = vec![None; parents.len()];
    (0..parents.len()).find_map(|start| {
        let met = ancestors(start).find(|&var| {
            reached_from[var].is_some() || {
                reached_from[var] = Some(start);
                false
            }
        })?;
        let cycle = || {
            [met].into_iter().chain(ancestors(met).skip(1).take_while(|&var| var != met)).collect()
        };
        (reached_from[met] == Some(start)).then(cycle)
    })
}
