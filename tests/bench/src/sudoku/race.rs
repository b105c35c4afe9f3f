//! Times several solvers on one set, and checks every reply.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::solver::{Reply, Solver};
use crate::grid::Grid;

/// Puzzles a turn: enough to warm the caches, and few enough that some turns escape the noise.
const SLICE: usize = 1000;

pub struct Entrant {
    pub name: String,
    /// Whether this is backtrail rather than a peer.
    pub is_kernel: bool,
    pub solver: Box<dyn Solver>,
}

/// One solver's means a puzzle.
pub struct Score {
    pub microseconds: f64,
    pub nodes: Option<f64>,
}

/// Gives a score for each entrant, or an error at the first wrong reply.
pub fn run(entrants: &mut [Entrant], puzzles: &[Grid], rounds: usize) -> Result<Vec<Score>> {
    let lines: Vec<_> = puzzles.iter().map(Grid::to_string).collect();
    let mut records: Vec<_> = puzzles.iter().copied().map(Record::new).collect();
    let mut best = vec![vec![Duration::MAX; puzzles.len().div_ceil(SLICE)]; entrants.len()];
    let mut nodes = vec![Some(0); entrants.len()];

    for _ in 0..rounds {
        for (slice, (lines, records)) in
            lines.chunks(SLICE).zip(records.chunks_mut(SLICE)).enumerate()
        {
            for (index, Entrant { name, is_kernel, solver }) in entrants.iter_mut().enumerate() {
                let run = solver.run(lines).with_context(|| format!("{name} failed"))?;
                best[index][slice] = best[index][slice].min(run.time);
                for (record, reply) in records.iter_mut().zip(run.replies) {
                    let verdict = record.check(reply, *is_kernel);
                    verdict.with_context(|| format!("{name}, given {}", record.puzzle))?;
                    nodes[index] = nodes[index].zip(reply.nodes).map(|(sum, more)| sum + more);
                }
            }
        }
    }

    let count = puzzles.len() as f64;
    let scores = best.iter().zip(nodes).map(|(times, nodes)| Score {
        microseconds: times.iter().sum::<Duration>().as_secs_f64() * 1e6 / count,
        nodes: nodes.map(|sum| sum as f64 / rounds as f64 / count),
    });
    Ok(scores.collect())
}

/// A puzzle and the first replies to it, which all later ones must match.
struct Record {
    puzzle: Grid,
    solution: Option<Grid>,
    kernel_nodes: Option<u64>,
}

impl Record {
    fn new(puzzle: Grid) -> Self {
        Self { puzzle, solution: None, kernel_nodes: None }
    }

    fn check(&mut self, reply: Reply, is_kernel: bool) -> Result<()> {
        let solution = reply.solution.context("it found no unique solution")?;
        ensure!(solution.solves(&self.puzzle), "{solution} is not a solution");
        let earlier = *self.solution.get_or_insert(solution);
        ensure!(solution == earlier, "{solution} and {earlier} were both called unique");
        if let (true, Some(nodes)) = (is_kernel, reply.nodes) {
            let earlier = *self.kernel_nodes.get_or_insert(nodes);
            ensure!(nodes == earlier, "it took {nodes} nodes, and an earlier search {earlier}");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::tests::{EMPTY, solved};

    fn reply(solution: Grid, nodes: u64) -> Reply {
        Reply { solution: Some(solution), nodes: Some(nodes) }
    }

    #[test]
    fn a_solution_must_be_present_valid_and_agreed() {
        let another = solved().shuffled(&mut fastrand::Rng::with_seed(1));
        let mut record = Record::new(EMPTY);
        assert!(record.check(Reply::default(), false).is_err());
        assert!(record.check(reply(EMPTY, 1), false).is_err());
        assert!(record.check(reply(solved(), 1), false).is_ok());
        assert!(record.check(reply(another, 1), false).is_err());
    }

    #[test]
    fn only_kernels_must_agree_on_nodes() {
        let mut record = Record::new(EMPTY);
        assert!(record.check(reply(solved(), 5), true).is_ok());
        assert!(record.check(reply(solved(), 6), false).is_ok());
        assert!(record.check(reply(solved(), 6), true).is_err());
    }
}
