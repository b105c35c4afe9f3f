//! Looks for differences `x − y ≤ c` that form a cycle which cannot hold, as `x < y` and `y < x` do.
//!
//! Propagation would find that out one value at a time. This is Bellman-Ford with a queue: a cycle
//! among the edges that last improved each variable is a negative one. If there is none, it goes on to
//! the differences that hold only under a condition, and rules out each that would close one.

use std::cmp::Ordering;
use std::collections::{HashMap, VecDeque};

use super::Aliases;
use crate::Atom;
use crate::constraints::linear::Comparison;
use crate::flatzinc::names;
use crate::flatzinc::program::{Atoms, Condition, Control, Global, Program, Statement, Sum};
use crate::ranking::SortByRank;

/// The search is only a short cut, so it gives up after reading each edge about this often.
const MOST_PASSES: usize = 16;

/// It reads at most this many edges for one condition. Between variables with fewer values than that,
/// propagation is as quick.
const MOST_READ_FOR_A_CONDITION: usize = 1 << 10;

/// `to ≤ from + length`
#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    to: usize,
    length: i128,
}

/// The edges that always hold, sorted by where they come from.
struct Graph(Vec<Edge>);

/// Adds a statement against each cycle that it finds, under a rule that names the cycle.
pub fn refute_cycles(program: &mut Program<'_>, aliases: &mut Aliases) {
    let graph = Graph::new(program, aliases);
    let mut refuted = Vec::new();
    match graph.distances(program.variables.len()) {
        Err(cycle) => refuted.push((cycle, Atoms::new())),
        Ok(None) => {}
        Ok(Some(distances)) => {
            let is_wide = |var: usize| {
                program.variables[var].domain.size() > MOST_READ_FOR_A_CONDITION as u64
            };
            for (condition, edge) in program.statements.iter().flat_map(conditional_edges) {
                if is_wide(edge.from) && is_wide(edge.to) && graph.is_closed_by(edge, &distances) {
                    refuted.push((vec![edge.from, edge.to], Atoms::from_slice(&[!condition])));
                }
            }
        }
    }
    let statements = refuted.into_iter().map(|(cycle, atoms)| {
        let vars = names::list(cycle.iter().map(|&var| &*program.variables[var].name));
        program.rules.push(format!("the cycle of differences through {vars}"));
        let (condition, rule) = (Condition::Any(atoms), program.rules.len() as u32 - 1);
        Statement { condition, control: Control::Always, rule, offset: 0 }
    });
    program.statements.splice(..0, statements);
}

/// The edges that a sum implies, if it is a difference.
fn edges_of(sum: &Sum) -> impl Iterator<Item = Edge> + use<> {
    let edges = match *sum.terms {
        [(a, x), (b, y)] if a == -b && sum.comparison != Comparison::NotEqual => {
            let (to, from) = if a > 0 { (x.index(), y.index()) } else { (y.index(), x.index()) };
            // No two values are further apart than this, and lengths must not overflow.
            let length = |constant: i128| constant.div_euclid(a.abs()).clamp(-1 << 63, 1 << 63);
            let back = Edge { from: to, to: from, length: length(-sum.constant) };
            [
                Some(Edge { from, to, length: length(sum.constant) }),
                (sum.comparison == Comparison::Equal).then_some(back),
            ]
        }
        _ => [None, None],
    };
    edges.into_iter().flatten()
}

/// Edges, each with the atom under which it holds.
fn conditional_edges(statement: &Statement) -> Vec<(Atom, Edge)> {
    let (Control::If(atom) | Control::Iff(atom), Condition::Sum(sum)) =
        (statement.control, &statement.condition)
    else {
        return Vec::new();
    };
    let has_converse =
        matches!((statement.control, sum.comparison), (Control::Iff(_), Comparison::AtMost));
    let converse =
        |Edge { from, to, length }| (!atom, Edge { from: to, to: from, length: -length - 1 });
    let converses = edges_of(sum).filter(|_| has_converse).map(converse);
    edges_of(sum).map(|edge| (atom, edge)).chain(converses).collect()
}

impl Graph {
    fn new(program: &Program<'_>, aliases: &mut Aliases) -> Self {
        let mut edges = Vec::new();
        for statement in
            program.statements.iter().filter(|own| matches!(own.control, Control::Always))
        {
            match &statement.condition {
                Condition::Sum(sum) => edges.extend(edges_of(sum)),
                Condition::Global(Global { args, first_is: Some(order), .. }) => {
                    for &other in &args[1..] {
                        let pair = if *order == Ordering::Less {
                            [args[0], other]
                        } else {
                            [other, args[0]]
                        };
                        let [low, high] = pair.map(|var| aliases.view(var));
                        let (to, from) = if low.sign > 0 {
                            (low.root, high.root)
                        } else {
                            (high.root, low.root)
                        };
                        let length = i128::from(high.offset) - i128::from(low.offset);
                        let edge = Edge { from: from.index(), to: to.index(), length };
                        edges.extend((low.sign == high.sign).then_some(edge));
                    }
                }
                _ => {}
            }
        }
        edges.sort_by_rank(|edge| edge.from as u64);
        Self(edges)
    }

    fn outgoing(&self, from: usize) -> impl Iterator<Item = Edge> {
        let edges = self.0[self.0.partition_point(|edge| edge.from < from)..].iter();
        edges.copied().take_while(move |edge| edge.from == from)
    }

    /// A value for each variable that meets all the edges, unless it gives up; or else a negative cycle.
    fn distances(&self, vars: usize) -> Result<Option<Vec<i128>>, Vec<usize>> {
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

    /// Whether one more edge is seen to close a negative cycle: mending `distances` for it lowers its start.
    fn is_closed_by(&self, added: Edge, distances: &[i128]) -> bool {
        let (mut lowered, mut queue) = (HashMap::new(), VecDeque::from([added]));
        for _ in 0..MOST_READ_FOR_A_CONDITION {
            let Some(Edge { from, to, length }) = queue.pop_front() else { break };
            let distance = |var: usize| lowered.get(&var).copied().unwrap_or(distances[var]);
            if distance(from) + length < distance(to) {
                if to == added.from {
                    return true;
                }
                lowered.insert(to, distance(from) + length);
                queue.extend(
                    self.outgoing(to).take(MOST_READ_FOR_A_CONDITION.saturating_sub(queue.len())),
                );
            }
        }
        false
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
