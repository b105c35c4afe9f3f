//! Differences `x − y ≤ c` that form a cycle which cannot hold, as `x < y` and `y < x` do.
//!
//! Propagation would find that out one value at a time. This is Bellman-Ford, in passes of alternating direction: a cycle
//! among the edges that last improved each variable is a negative one.

use std::collections::{HashMap, VecDeque};

use crate::ranking::SortByRank;

/// The search is only a short cut, so it gives up after this many passes, or this many steps if that is later.
const MOST_PASSES: usize = 16;
const MOST_STEPS: usize = 1 << 22;

/// It reads at most this many edges to see whether one more closes a cycle.
const MOST_READ_FOR_AN_EDGE: usize = 1 << 10;

/// `to ≤ from + length`, by the indices of the variables and of the constraint that says so.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    pub length: i128,
    pub place: usize,
}

/// Edges, sorted by where they come from.
pub(super) struct Differences(Vec<Edge>);

impl Differences {
    pub fn new(mut edges: Vec<Edge>) -> Self {
        edges.sort_by_rank(|edge| edge.from as u64);
        Self(edges)
    }

    fn outgoing(&self, from: usize) -> impl Iterator<Item = Edge> {
        let edges = self.0[self.0.partition_point(|edge| edge.from < from)..].iter();
        edges.copied().take_while(move |edge| edge.from == from)
    }

    /// A value for each variable that meets all the edges, unless it gives up; or else a negative cycle.
    pub fn distances(&self, vars: usize) -> Result<Option<Vec<i128>>, Vec<Edge>> {
        let (mut distances, mut parents, count) = (vec![0; vars], vec![None; vars], self.0.len());
        for pass in 0..MOST_PASSES.max(MOST_STEPS / (count + vars)) {
            let mut has_changed = false;
            for step in 0..count {
                let edge @ Edge { from, to, length, .. } =
                    self.0[if pass % 2 == 0 { step } else { count - 1 - step }];
                if distances[from] + length < distances[to] {
                    (distances[to], parents[to], has_changed) =
                        (distances[from] + length, Some(edge), true);
                }
            }
            if !has_changed {
                return Ok(Some(distances));
            }
            cycle_among(&parents).map_or(Ok(()), Err)?;
        }
        Ok(None)
    }

    /// The edges of a negative cycle that `added` is seen to close: mending `distances` for it lowers its start.
    pub fn closed_by(&self, added: Edge, distances: &[i128]) -> Option<Vec<Edge>> {
        let (mut lowered, mut queue) =
            (HashMap::<usize, (i128, Edge)>::new(), VecDeque::from([added]));
        for _ in 0..MOST_READ_FOR_AN_EDGE {
            let edge @ Edge { from, to, length, .. } = queue.pop_front()?;
            let distance = |var: usize| lowered.get(&var).map_or(distances[var], |own| own.0);
            if distance(from) + length < distance(to) {
                if to == added.from {
                    let before = |edge: &Edge| lowered.get(&edge.from).map(|own| own.1);
                    return Some(std::iter::successors(Some(edge), before).collect());
                }
                lowered.insert(to, (distance(from) + length, edge));
                queue.extend(
                    self.outgoing(to).take(MOST_READ_FOR_AN_EDGE.saturating_sub(queue.len())),
                );
            }
        }
        None
    }
}

fn cycle_among(parents: &[Option<Edge>]) -> Option<Vec<Edge>> {
    let ancestors =
        |start: usize| std::iter::successors(Some(start), |&var| Some(parents[var]?.from));
    let mut reached_from = vec![None; parents.len()];
    (0..parents.len()).find_map(|start| {
        let met = ancestors(start).find(|&var| {
            reached_from[var].is_some() || {
                reached_from[var] = Some(start);
                false
            }
        })?;
        let cycle = || {
            let others = ancestors(met).skip(1).take_while(|&var| var != met);
            [met].into_iter().chain(others).filter_map(|var| parents[var]).collect()
        };
        (reached_from[met] == Some(start)).then(cycle)
    })
}
