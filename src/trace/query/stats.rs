//! A summary from a trace, and as JSON.

use std::io::BufRead;

use serde::Serialize;

use crate::printable::printable_json;
use crate::trace::summary::TacticWork;
use crate::trace::{Level, ReadError, Reader, Summary};

#[derive(Serialize)]
struct Report<'a> {
    nodes: u64,
    failures: u64,
    solutions: u64,
    max_depth: u64,
    restarts: u64,
    passes: u64,
    recorded_nodes: u64,
    finished: bool,
    rules: Vec<RuleReport<'a>>,
    never_pruned: Option<Vec<&'a str>>,
    branched_on: Vec<VarReport>,
    learnt: LearntReport,
    tactics: Vec<TacticReport>,
    distinct_solutions: u64,
    objective: Option<i64>,
}

#[derive(Serialize)]
struct LearntReport {
    clauses: u64,
    atoms: u64,
    backjumps: u64,
    removals: Option<u64>,
    failures: u64,
}

#[derive(Serialize)]
struct TacticReport {
    name: String,
    turns: u64,
    nodes: u64,
    solutions: u64,
}

#[derive(Serialize)]
struct RuleReport<'a> {
    name: &'a str,
    removals: Option<u64>,
    failures: u64,
}

#[derive(Serialize)]
struct VarReport {
    name: String,
    decisions: u64,
}

impl Summary {
    /// Sums up a trace without holding it, from a reader that has given no event yet. The totals of
    /// a trace that was cut are still those of the whole search.
    ///
    /// # Errors
    /// If it cannot be read, or is damaged.
    pub fn read(reader: &mut Reader<impl BufRead>) -> Result<Self, ReadError> {
        let mut summary = Self::default();
        summary.describe(reader.header().clone());
        while let Some(event) = reader.next().transpose()? {
            summary.count(&event, reader.depth());
        }
        Ok(summary)
    }

    /// One JSON object, on one line. What a trace of decisions cannot tell is `null`.
    pub fn to_json(&self) -> String {
        let has_removals = self.header.level == Level::Removals;
        let rules = || self.header.rules.iter().map(|rule| &*rule.name).zip(&self.work);
        let idle = rules().filter(|(_, work)| work.is_idle()).map(|(name, _)| name);
        let report = Report {
            nodes: self.totals.nodes,
            failures: self.totals.failures,
            solutions: self.totals.solutions,
            distinct_solutions: self.totals.solutions.saturating_sub(self.repeated),
            objective: self.best.filter(|_| self.nodes_seen == self.totals.nodes),
            max_depth: self.totals.max_depth,
            restarts: self.restarts,
            passes: self.passes,
            recorded_nodes: self.nodes_seen,
            finished: self.has_ended,
            rules: rules()
                .map(|(name, work)| RuleReport {
                    name,
                    removals: has_removals.then_some(work.removals),
                    failures: work.failures,
                })
                .collect(),
            never_pruned: has_removals.then(|| idle.collect()),
            branched_on: (self.branched().into_iter())
                .map(|(name, decisions)| VarReport { name, decisions })
                .collect(),
            learnt: LearntReport {
                clauses: self.learning.clauses,
                atoms: self.learning.atoms,
                backjumps: self.learning.backjumps,
                removals: has_removals.then_some(self.learning.work.removals),
                failures: self.learning.work.failures,
            },
            tactics: (self.tactics.iter())
                .map(|&TacticWork { tactic, turns, nodes, solutions }| TacticReport {
                    name: tactic.to_string(),
                    turns,
                    nodes,
                    solutions,
                })
                .collect(),
        };
        printable_json(&serde_json::to_string(&report).expect("plain data can be written"))
    }
}
