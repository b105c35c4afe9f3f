//! Looks for a cycle of differences that cannot hold. If there is none, it goes on to the differences that hold
//! only under a condition, and rules out each that would close one.

use std::cmp::Ordering;
use std::collections::{HashMap, VecDeque};

use super::Aliases;
use crate::Atom;
use crate::constraints::linear::Comparison;
use crate::flatzinc::names;
use crate::flatzinc::program::{Atoms, Condition, Control, Global, Program, Statement, Sum};
use crate::model::differences::{Differences, Edge, NARROW};

/// It reads at most this many edges for one condition.
const MOST_READ_FOR_A_CONDITION: usize = NARROW as usize;

/// Adds a statement against each cycle that it finds, under a rule that names the cycle.
pub fn refute_cycles(program: &mut Program<'_>, aliases: &mut Aliases) {
    let graph = differences(program, aliases);
    let mut refuted = Vec::new();
    match graph.distances(program.variables.len()) {
        Err(cycle) => refuted.push((cycle, Atoms::new())),
        Ok(None) => {}
        Ok(Some(distances)) => {
            let is_wide = |var: usize| program.variables[var].domain.size() > NARROW;
            for (condition, edge) in program.statements.iter().flat_map(conditional_edges) {
                if is_wide(edge.from) && is_wide(edge.to) && is_closed_by(&graph, edge, &distances)
                {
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

fn edges_of(sum: &Sum) -> impl Iterator<Item = Edge> + use<> {
    Edge::of(&sum.terms, sum.comparison, sum.constant)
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

/// The edges that always hold.
fn differences(program: &Program<'_>, aliases: &mut Aliases) -> Differences {
    let mut edges = Vec::new();
    for statement in program.statements.iter().filter(|own| matches!(own.control, Control::Always))
    {
        match &statement.condition {
            Condition::Sum(sum) => edges.extend(edges_of(sum)),
            Condition::Global(Global { args, first_is: Some(order), .. }) => {
                for &other in &args[1..] {
                    let pair =
                        if *order == Ordering::Less { [args[0], other] } else { [other, args[0]] };
                    let [low, high] = pair.map(|var| aliases.view(var));
                    let (to, from) =
                        if low.sign > 0 { (low.root, high.root) } else { (high.root, low.root) };
                    let length = i128::from(high.offset) - i128::from(low.offset);
                    let edge = Edge { from: from.index(), to: to.index(), length };
                    edges.extend((low.sign == high.sign).then_some(edge));
                }
            }
            _ => {}
        }
    }
    Differences::new(edges)
}

/// Whether one more edge is seen to close a negative cycle: mending `distances` for it lowers its start.
fn is_closed_by(graph: &Differences, added: Edge, distances: &[i128]) -> bool {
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
                graph.outgoing(to).take(MOST_READ_FOR_A_CONDITION.saturating_sub(queue.len())),
            );
        }
    }
    false
}
