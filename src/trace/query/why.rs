//! Why an atom is true or a node failed: the steps that it depends on, and no others.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt;

use super::QueryError;
use super::branch::{Branch, Step};
use crate::domain::{Atom, Relation};
use crate::trace::outline::Line;
use crate::trace::words::{listed, printable};
use crate::trace::{Grounds, Inferred, Trace};

/// An answer to "why?". It displays as one line, and then the steps that this depends on, the latest
/// first, back to givens and decisions.
#[derive(Clone, Debug)]
pub struct Explanation {
    headline: String,
    lines: Vec<String>,
    steps: Vec<(usize, Inferred)>,
}

impl Explanation {
    /// The decisions and changes that together imply it, each with its node, the earliest first.
    pub fn steps(&self) -> impl Iterator<Item = (usize, &Inferred)> {
        self.steps.iter().map(|(node, step)| (*node, step))
    }

    /// Puts `headline` first, and what was first among the steps.
    pub(super) fn under(mut self, headline: String) -> Self {
        self.lines.insert(0, std::mem::replace(&mut self.headline, headline));
        self
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", printable(&self.headline))?;
        self.lines.iter().try_for_each(|line| writeln!(f, "  {}", printable(line)))
    }
}

impl Trace {
    /// Why `atom` is true at `node`, or else at the first node where it is.
    ///
    /// # Errors
    /// If it is not true there, there is no such node, or the trace holds only decisions.
    ///
    /// # Panics
    /// If the trace has no such variable.
    pub fn why(&self, atom: Atom, node: Option<usize>) -> Result<Explanation, QueryError> {
        let (mut cursor, header) = (self.checked_cursor()?, self.header());
        let (words, name) = (header.describe(atom), header.name(atom.var()));
        node.map(|node| self.checked_node(node)).transpose()?;
        if header.declares(atom) {
            let headline = format!("{words}: {name} was declared as {}", header.declared(atom));
            return Ok(Explanation { headline, lines: Vec::new(), steps: Vec::new() });
        }
        let mut candidates = node.map_or(0..self.nodes().len(), |node| node..node + 1);
        let Some(found) = candidates.find(|&node| cursor.go_to(node).domains().is_true(atom))
        else {
            return Err(QueryError::NoAnswer(match node {
                Some(node) => format!("{words} is not true at node {node}"),
                None => format!("{words} never became true in this trace"),
            }));
        };
        let branch = Branch::to(self, found);
        let mut proof = Proof::new(self, &branch);
        proof.require(atom, branch.steps.len(), Mention::Always);
        Ok(proof.finish(None))
    }

    /// Why `node` failed.
    ///
    /// # Errors
    /// If it did not, there is no such node, or the trace holds only decisions.
    pub fn why_failed(&self, node: usize) -> Result<Explanation, QueryError> {
        self.checked_cursor()?;
        let Some(failure) = &self.checked_node(node)?.failure else {
            return Err(QueryError::NoAnswer(format!("node {node} did not fail")));
        };
        let branch = Branch::to(self, node);
        let mut proof = Proof::new(self, &branch);
        proof.trace_clause(failure.grounds, branch.steps.len());
        for atom in failure.reason.iter().copied().chain(failure.atom.map(|refused| !refused)) {
            proof.require(atom, branch.steps.len(), Mention::IfPieced);
        }
        Ok(proof.finish(Some(format!("#{node} {}", Line::Failure(failure).words(self.header())))))
    }
}

/// When an atom that no step states gets a line of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mention {
    Always,
    /// If it is pieced together from several steps.
    IfPieced,
    Never,
}

/// The order of the lines that belong to one step, from the top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Asked,
    Consequence,
    Step,
    Clause,
    Doubt,
}

/// Works back from atoms to the steps that made them true.
struct Proof<'a> {
    trace: &'a Trace,
    branch: &'a Branch<'a>,
    /// Atoms to account for, each by steps before the one given.
    pending: Vec<(Atom, usize, Mention)>,
    seen: HashSet<i128>,
    steps: BTreeMap<usize, &'a Step<'a>>,
    lines: BTreeSet<(Reverse<usize>, Rank, String)>,
}

impl<'a> Proof<'a> {
    fn new(trace: &'a Trace, branch: &'a Branch<'a>) -> Self {
        let (pending, seen, steps, lines) = Default::default();
        Self { trace, branch, pending, seen, steps, lines }
    }

    fn require(&mut self, atom: Atom, before: usize, mention: Mention) {
        if !self.trace.header().declares(atom) {
            self.pending.push((atom, before, mention));
        }
    }

    fn account_for(&mut self, atom: Atom, before: usize, mention: Mention) {
        let header = self.trace.header();
        let Some(place) = self.branch.completing(atom).filter(|&place| place < before) else {
            // A constraint's `explain` may be wrong, and that is worth knowing.
            let doubt = format!("{} is given as a reason, but was not true", header.describe(atom));
            self.lines.insert((Reverse(before), Rank::Doubt, doubt));
            return;
        };
        let (step, remainder) = (&self.branch.steps[place], self.branch.remainder(atom, place));
        let is_pieced = !remainder.is_empty();
        let rank = match mention {
            Mention::Always => Some(Rank::Asked),
            Mention::IfPieced if is_pieced => Some(Rank::Consequence),
            _ => None,
        };
        if let Some(rank) = rank.filter(|_| !self.reads_the_same(atom, step.atom)) {
            let why = match atom.relation() {
                _ if !is_pieced => format!("follows from {}", header.describe(step.atom)),
                Relation::AtLeast => "no smaller value is left".to_owned(),
                Relation::AtMost => "no larger value is left".to_owned(),
                _ => "no other value is left".to_owned(),
            };
            let line = format!("#{} {}: {why}", step.node, header.describe(atom));
            self.lines.insert((Reverse(place), rank, line));
        }
        if self.seen.insert(atom.key()) {
            remainder.into_iter().for_each(|part| self.require(part, before, Mention::Never));
        }
        if self.steps.insert(place, step).is_none() {
            let line = format!("#{} {}", step.node, header.describe_change(&step.inferred));
            self.lines.insert((Reverse(place), Rank::Step, line));
            self.trace_clause(step.inferred.grounds, place);
            for &reason in step.inferred.reason.iter() {
                self.require(reason, place, Mention::IfPieced);
            }
        }
    }

    /// If the step at `place` came from a learnt clause, says what that is and which rules are behind it.
    fn trace_clause(&mut self, grounds: Grounds, place: usize) {
        let Grounds::Learnt(node) = grounds else { return };
        let (header, nodes) = (self.trace.header(), self.trace.nodes());
        let clause_of =
            |node: u64| nodes[node as usize].learnt.as_deref().expect("the reader checked it");
        let own = clause_of(node);
        let (mut pending, mut seen, mut rules) = (own.clauses.clone(), HashSet::new(), Vec::new());
        while let Some(earlier) = pending.pop() {
            if seen.insert(earlier) {
                pending.extend(&clause_of(earlier).clauses);
                rules.extend(&clause_of(earlier).rules);
            }
        }
        rules.sort_unstable();
        let mut line = format!("#{node} {}", Line::Learnt(own).words(header));
        if !rules.is_empty() {
            let those =
                if own.clauses.len() == 1 { "that clause rests" } else { "those clauses rest" };
            line += &format!("; {those} on {}", listed(&header.rule_names(&rules)));
        }
        self.lines.insert((Reverse(place), Rank::Clause, line));
    }

    /// For a Boolean, `≠ 0`, `≥ 1` and `= 1` all read `= true`.
    fn reads_the_same(&self, one: Atom, other: Atom) -> bool {
        self.trace.header().describe(one) == self.trace.header().describe(other)
    }

    /// Without a `headline`, the latest line is that.
    fn finish(mut self, headline: Option<String>) -> Explanation {
        while let Some((atom, before, mention)) = self.pending.pop() {
            self.account_for(atom, before, mention);
        }
        let mut lines = self.lines.into_iter().map(|(.., line)| line);
        let steps = self.steps.values().map(|step| (step.node, step.inferred.clone().into_owned()));
        Explanation {
            headline: headline.or_else(|| lines.next()).unwrap_or_default(),
            lines: lines.collect(),
            steps: steps.collect(),
        }
    }
}
