//! The lines of an indented tree, the same for a live search and a recorded one.

use super::{Header, Inferred, LearntClause, words};
use crate::domain::Atom;
use crate::search::{Pass, Tactic};

/// Deeper nodes are indented no further, so that a trace's size stays linear in its nodes.
const DEEPEST_INDENT: usize = 20;

#[derive(Clone, Copy)]
pub(super) enum Line<'a> {
    Restart,
    Pass(Pass),
    Tactic(Tactic),
    BackTo(u64),
    BackjumpTo(u64),
    Node(u64, Option<Atom>),
    Change(&'a Inferred),
    Failure(&'a Inferred),
    Learnt(&'a LearntClause),
    Solved,
}

impl Line<'_> {
    /// The line that leads back to the `parent` of a node.
    pub fn returning(parent: u64, is_assertion: bool) -> Self {
        if is_assertion { Self::BackjumpTo(parent) } else { Self::BackTo(parent) }
    }

    /// Its words, which are not yet safe to print.
    pub fn words(self, header: &Header) -> String {
        match self {
            Self::Restart => "restart".to_owned(),
            Self::Pass(pass) => words::pass(pass).unwrap_or_default().to_owned(),
            Self::BackTo(node) => format!("back to #{node}"),
            Self::BackjumpTo(node) => format!("backjump to #{node}"),
            Self::Tactic(tactic) => format!("tactic: {tactic}"),
            Self::Learnt(clause) => format!("learnt: {}", header.describe_clause(clause)),
            Self::Node(id, None) => format!("#{id} root"),
            Self::Node(id, Some(decision)) => format!("#{id} {}", header.describe(decision)),
            Self::Change(change) => header.describe_change(change),
            Self::Failure(failure) => format!("failed: {}", header.describe_failure(failure)),
            Self::Solved => "solved".to_owned(),
        }
    }

    /// The whole line for a node at `depth`; nothing for a pass that a search begins with.
    pub fn text(self, header: &Header, depth: usize) -> String {
        let words = crate::printable::printable(&self.words(header));
        match self {
            Self::Pass(_) if words.is_empty() => words,
            Self::Change(_) | Self::Failure(_) | Self::Learnt(_) | Self::Solved => {
                inside(depth, &words)
            }
            _ => format!("{}{words}\n", indent(depth)),
        }
    }
}

/// A line that tells what happened at a node at `depth`.
pub(super) fn inside(depth: usize, words: &str) -> String {
    format!("{}  {words}\n", indent(depth))
}

fn indent(depth: usize) -> String {
    "  ".repeat(depth.min(DEEPEST_INDENT))
}
