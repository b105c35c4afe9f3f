//! Why an atom is true or a node failed: the steps that it depends on, and no others.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet, VecDeque};
use std::fmt;

use super::branch::{Branch, Step};
use super::{QueryError, counted};
use crate::domain::{Atom, Relation};
use crate::printable::printable;
use crate::trace::outline::Line;
use crate::trace::words::listed;
use crate::trace::{Inferred, Trace};

/// An answer to "why?". It displays as one line, and then the steps that this depends on, the latest
/// first, back to givens and decisions.
#[derive(Clone, Debug)]
pub struct Explanation {
    headline: String,
    /// Each with how many reasons lie between it and the headline.
    lines: Vec<(usize, String)>,
    /// How many lines have been left out.
    hidden: usize,
    steps: Vec<(usize, Inferred)>,
}

impl Explanation {
    /// The decisions and changes that together imply it, each with its node, the earliest first.
    pub fn steps(&self) -> impl Iterator<Item = (usize, &Inferred)> {
        self.steps.iter().map(|(node, step)| (*node, step))
    }

    /// Displays only the reasons that are at most this many steps back, and counts the rest.
    #[must_use]
    pub fn depth(mut self, steps: usize) -> Self {
        let all = self.lines.len();
        self.lines.retain(|&(depth, _)| depth <= steps);
        self.hidden += all - self.lines.len();
        self
    }

    /// As [`depth`](Self::depth), as far back as fits in this many lines, and at least to the direct reasons.
    #[must_use]
    pub fn within(self, lines: usize) -> Self {
        let mut depths: Vec<usize> = self.lines.iter().map(|&(depth, _)| depth).collect();
        depths.sort_unstable();
        self.depth(depths.get(lines).map_or(usize::MAX, |&too_deep| too_deep.max(2) - 1))
    }

    /// Puts `headline` first, and what was first among the steps.
    pub(super) fn under(mut self, headline: String) -> Self {
        self.lines.insert(0, (0, std::mem::replace(&mut self.headline, headline)));
        self
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", printable(&self.headline))?;
        self.lines.iter().try_for_each(|(_, line)| writeln!(f, "  {}", printable(line)))?;
        match self.hidden {
            0 => Ok(()),
            hidden => writeln!(f, "  … {} further back", counted(hidden, "line")),
        }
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
            return Ok(Explanation { headline, lines: Vec::new(), hidden: 0, steps: Vec::new() });
        }
        let mut candidates = node.map_or(0..self.nodes().len(), |node| node..node + 1);
        let Some(found) = candidates.find(|&node| cursor.go_to(node).domains().is_true(atom))
        else {
            return Err(QueryError::NoAnswer(match node {
                Some(node) => format!("{words} is not true at node {node}"),
                None => format!("{words} never became true in this trace"),
            }));
        };
        let branch = Branch::to(self, found, self.is_raw || header.hides(atom.var()));
        let mut proof = Proof::new(self, &branch);
        proof.require(Claim {
            atom,
            before: branch.steps.len(),
            mention: Mention::Always,
            depth: 0,
        });
        Ok(proof.finish(None))
    }

    /// Why `node` failed.
    ///
    /// # Errors
    /// If it did not, there is no such node, or the trace holds only decisions.
    pub fn why_failed(&self, node: usize) -> Result<Explanation, QueryError> {
        self.checked_cursor()?;
        self.checked_node(node)?;
        let branch = Branch::to(self, node, self.is_raw);
        let Some(failure) = branch.failure.as_deref() else {
            return Err(QueryError::NoAnswer(format!("node {node} did not fail")));
        };
        let mut proof = Proof::new(self, &branch);
        failure.clauses().for_each(|clause| proof.trace_clause(clause, branch.steps.len(), 0));
        for atom in failure.reason.iter().copied().chain(failure.atom.map(|refused| !refused)) {
            proof.require(Claim {
                atom,
                before: branch.steps.len(),
                mention: Mention::IfPieced,
                depth: 1,
            });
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

/// An atom to account for, by steps `before` this one.
#[derive(Clone, Copy)]
struct Claim {
    atom: Atom,
    before: usize,
    mention: Mention,
    /// How many reasons lie between it and the question.
    depth: usize,
}

/// Works back from atoms to the steps that made them true.
struct Proof<'a> {
    trace: &'a Trace,
    branch: &'a Branch<'a>,
    /// By ascending depth, so that each line gets its least.
    pending: VecDeque<Claim>,
    seen: HashSet<i128>,
    steps: BTreeMap<usize, &'a Step<'a>>,
    lines: BTreeMap<(Reverse<usize>, Rank, String), usize>,
}

impl<'a> Proof<'a> {
    fn new(trace: &'a Trace, branch: &'a Branch<'a>) -> Self {
        let (pending, seen, steps, lines) = Default::default();
        Self { trace, branch, pending, seen, steps, lines }
    }

    fn require(&mut self, claim: Claim) {
        if !self.trace.header().declares(claim.atom) {
            let place = self.pending.partition_point(|earlier| earlier.depth <= claim.depth);
            self.pending.insert(place, claim);
        }
    }

    fn say(&mut self, place: usize, rank: Rank, line: String, depth: usize) {
        self.lines.entry((Reverse(place), rank, line)).or_insert(depth);
    }

    fn account_for(&mut self, claim @ Claim { atom, before, mention, depth }: Claim) {
        let header = self.trace.header();
        let Some(place) = self.branch.history.completing(atom).filter(|&place| place < before)
        else {
            // A constraint's `explain` may be wrong, and that is worth knowing.
            let doubt = format!("{} is given as a reason, but was not true", header.describe(atom));
            return self.say(before, Rank::Doubt, doubt, depth);
        };
        let (step, remainder) =
            (&self.branch.steps[place], self.branch.history.remainder(header, atom, place));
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
            self.say(place, rank, line, depth);
        }
        if self.seen.insert(atom.key()) {
            for atom in remainder {
                self.require(Claim { atom, mention: Mention::Never, ..claim });
            }
        }
        if self.steps.insert(place, step).is_none() {
            let line = format!("#{} {}", step.node, header.describe_change(&step.inferred));
            self.say(place, Rank::Step, line, depth);
            step.inferred.clauses().for_each(|clause| self.trace_clause(clause, place, depth));
            for &atom in step.inferred.reason.iter() {
                self.require(Claim {
                    atom,
                    before: place,
                    mention: Mention::IfPieced,
                    depth: depth + 1,
                });
            }
        }
    }

    /// Says what the clause of `node` is, which the step at `place` used, and which rules are behind it.
    fn trace_clause(&mut self, node: u64, place: usize, depth: usize) {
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
        rules.retain(|rule| !own.rules.contains(rule));
        rules.sort_unstable();
        let mut line = format!("#{node} {}", Line::Learnt(own).words(header));
        if !rules.is_empty() {
            let those = if own.clauses.len() == 1 {
                "that clause also rests"
            } else {
                "those clauses also rest"
            };
            line += &format!("; {those} on {}", listed(&header.rule_names(&rules)));
        }
        self.say(place, Rank::Clause, line, depth);
    }

    /// For a Boolean, `≠ 0`, `≥ 1` and `= 1` all read `= true`.
    fn reads_the_same(&self, one: Atom, other: Atom) -> bool {
        self.trace.header().describe(one) == self.trace.header().describe(other)
    }

    /// Without a `headline`, the latest line is that.
    fn finish(mut self, headline: Option<String>) -> Explanation {
        while let Some(claim) = self.pending.pop_front() {
            self.account_for(claim);
        }
        let mut lines = self.lines.into_iter().map(|((.., line), depth)| (depth, line));
        let steps = self.steps.values().map(|step| (step.node, step.inferred.clone().into_owned()));
        Explanation {
            headline: headline.or_else(|| Some(lines.next()?.1)).unwrap_or_default(),
            lines: lines.collect(),
            hidden: 0,
            steps: steps.collect(),
        }
    }
}
