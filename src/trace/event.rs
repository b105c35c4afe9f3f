//! What a trace is made of, as plain values that outlive the search.

use crate::domain::Atom;
use crate::propagation::Reason;
use crate::search::{Limit, Pass, Tactic};

/// One thing that a search did. A node's changes follow it, then its failure and what
/// was learnt from that, or its solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// A pass over the problem begins, and the next node is a root.
    Pass(Pass),
    /// The search visits a node.
    Node(Visit),
    /// A domain was narrowed. The node's own decision is repeated as one of these only if it is an
    /// [assertion](Visit::is_assertion).
    Change(Inferred),
    /// The node ended in a conflict.
    Failure(Inferred),
    /// The node is a solution, with this value for each of the header's variables.
    Solution(Vec<i64>),
    /// The search gave up its decisions, and the next node is a root.
    Restart,
    /// The recording reached its cap. The search went on, and only the end follows.
    Cut,
    /// The search is over.
    End(End),
    /// A clause was learnt from the node's conflict.
    Learnt(LearntClause),
    /// An optimisation turns to this tactic, from the next node on.
    Tactic(Tactic),
}

/// A node and its place in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Visit {
    /// How many nodes came before it.
    pub id: u64,
    /// Its parent's number, unless it is a root.
    pub parent: Option<u64>,
    /// The atom that led to it, unless it is a root.
    pub decision: Option<Atom>,
    /// Whether that atom is the negation of a decision that has been searched.
    pub is_refutation: bool,
    /// Whether the node follows a backjump, and that atom is what the newest clause had left.
    pub is_assertion: bool,
}

/// A clause that was learnt. It goes by the number of the node whose conflict it came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LearntClause {
    /// At least one of these is true in every solution that was still wanted. A backjump asserts the first.
    pub atoms: Vec<Atom>,
    /// The rules that it was derived from, given what was known at the root, as places in the header.
    pub rules: Vec<usize>,
    /// The earlier clauses that it was derived from.
    pub clauses: Vec<u64>,
}

/// A change to a domain, or a conflict, with who made it and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inferred {
    /// What became true. In a conflict, what was called for but false, unless a rule failed outright.
    pub atom: Option<Atom>,
    /// Who inferred it.
    pub grounds: Grounds,
    /// The further rules that it rests on, as places in the header.
    pub other_rules: Vec<usize>,
    /// The earlier atoms that a rule inferred it from. Empty at [`Level::Decisions`](super::Level).
    pub reason: Reason,
    /// Which argument of its rule it used, if the rule names several.
    pub argument: Option<Box<str>>,
    /// It only ties an auxiliary variable to the part of a rule that it stands for.
    pub(super) is_definition: bool,
    /// The further learnt clauses that it rests on, once auxiliary variables are folded into it.
    pub(super) other_clauses: Box<[u64]>,
}

impl Inferred {
    /// One that rests on nothing but its `grounds`.
    pub(super) fn new(atom: Option<Atom>, grounds: Grounds) -> Self {
        let (other_rules, reason, argument, is_definition, other_clauses) = Default::default();
        Self { atom, grounds, other_rules, reason, argument, is_definition, other_clauses }
    }

    /// The learnt clauses that it rests on.
    pub(super) fn clauses(&self) -> impl Iterator<Item = u64> {
        let own = if let Grounds::Learnt(node) = self.grounds { Some(node) } else { None };
        own.into_iter().chain(self.other_clauses.iter().copied())
    }
}

/// A [`Cause`](crate::Cause), with each rule as its place in the [header](super::Header::rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grounds {
    /// The search chose it.
    Decision,
    /// The opposite decision has been searched.
    Refutation,
    /// It was assumed.
    Assumption,
    /// Only better solutions were wanted.
    Objective,
    /// A rule inferred it.
    Rule(usize),
    /// Two rules inferred it together.
    Rules(usize, usize),
    /// The clause inferred it that was learnt at the node with this number.
    Learnt(u64),
}

impl Grounds {
    /// The rules involved: none, one or two.
    pub fn rules(self) -> impl Iterator<Item = usize> {
        let rules = match self {
            Self::Rule(rule) => [Some(rule), None],
            Self::Rules(rule, partner) => [Some(rule), Some(partner)],
            _ => [None, None],
        };
        rules.into_iter().flatten()
    }
}

/// The totals of the whole search, over all its passes, whether or not all of it was recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct End {
    /// The nodes visited.
    pub nodes: u64,
    /// The nodes that ended in a conflict.
    pub failures: u64,
    /// The nodes that were solutions.
    pub solutions: u64,
    /// The most decisions on one path from a root.
    pub max_depth: u64,
    /// Why it is over.
    pub ending: Ending,
}

/// Why a search is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The question was answered before the whole tree had been searched.
    #[default]
    Answered,
    /// No node was left to visit.
    Exhausted,
    /// It hit a limit.
    Stopped(Limit),
}
