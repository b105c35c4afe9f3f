//! Looks for differences `x − y ≤ c` that form a cycle which cannot hold, as `x < y` and `y < x` do.
//!
//! Propagation would find that out one value at a time. This is Bellman-Ford with a queue: a cycle
//! among the edges that last improved each variable is a negative one.

use std::collections::VecDeque;

use crate::constraints::linear::Comparison;
use crate::flatzinc::names;
use crate::flatzinc::program::{Atoms, Condition, Control, Program, Statement};
use crate::ranking::SortByRank;

/// The search is only a short cut, so it gives up after reading each edge about this often.
const MOST_PASSES: usize = 16;

/// `to ≤ from + length`
struct Edge {
    from: usize,
    to: usize,
    length: i128,
}

/// Adds a false statement, under a rule that names the cycle, if it finds one.
pub fn refute_cycles(program: &mut Program<'_>) {
    let mut edges = edges(program);
    edges.sort_by_rank(|edge| edge.from as u64);
    let Some(cycle) = negative_cycle(&edges, program.variables.len()) else { return };
    let vars = names::list(cycle.iter().map(|&var| &*program.variables[var].name));
    program.rules.push(format!("the cycle of differences through {vars}"));
    let (condition, rule) = (Condition::Any(Atoms::new()), program.rules.len() as u32 - 1);
    program
        .statements
        .insert(0, Statement { condition, control: Control::Always, rule, offset: 0 });
}

fn edges(program: &Program<'_>) -> Vec<Edge> {
    let mut edges = Vec::new();
    for statement in &program.statements {
        if let (Control::Always, Condition::Sum(sum)) = (statement.control, &statement.condition)
            && let [(a, x), (b, y)] = *sum.terms
            && a == -b
            && sum.comparison != Comparison::NotEqual
        {
            let (to, from) = if a > 0 { (x.index(), y.index()) } else { (y.index(), x.index()) };
            // No two values are further apart than this, and lengths must not overflow.
            let length = |constant: i128| constant.div_euclid(a.abs()).clamp(-1 << 63, 1 << 63);
            edges.push(Edge { from, to, length: length(sum.constant) });
            if sum.comparison == Comparison::Equal {
                edges.push(Edge { from: to, to: from, length: length(-sum.constant) });
            }
        }
    }
    edges
}

/// `edges` are sorted by where they come from.
fn negative_cycle(edges: &[Edge], vars: usize) -> Option<Vec<usize>> {
    let mut queue: VecDeque<usize> =
        edges.chunk_by(|a, b| a.from == b.from).map(|out| out[0].from).collect();
    let (mut distances, mut parents, mut is_queued) =
        (vec![0; vars], vec![None; vars], vec![false; vars]);
    queue.iter().for_each(|&var| is_queued[var] = true);
    for _ in 0..MOST_PASSES {
        let mut read = 0;
        while read <= edges.len() {
            let from = queue.pop_front()?;
            is_queued[from] = false;
            read += 1;
            let outgoing = edges[edges.partition_point(|edge| edge.from < from)..].iter();
            for &Edge { to, length, .. } in outgoing.take_while(|edge| edge.from == from) {
                read += 1;
                if distances[from] + length < distances[to] {
                    (distances[to], parents[to]) = (distances[from] + length, Some(from));
                    queue.extend((!std::mem::replace(&mut is_queued[to], true)).then_some(to));
                }
            }
        }
        if let Some(cycle) = cycle_among(&parents) {
            return Some(cycle);
        }
    }
    None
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
