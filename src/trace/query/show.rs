//! A recorded search as an indented tree.

use std::fmt;
use std::ops::Range;

use super::branch::{Teller, Told};
use super::{QueryError, counted};
use crate::trace::outline::{self, Line};
use crate::trace::repeats::Repeats;
use crate::trace::{Header, Trace, TraceNode};

/// All or part of a trace's tree. It displays as [`TextTrace`](crate::trace::TextTrace) writes.
#[derive(Clone, Debug)]
#[must_use]
pub struct Show<'a> {
    pub(super) trace: &'a Trace,
    nodes: Range<usize>,
    /// The depth of the first of those nodes.
    top: usize,
    levels: usize,
}

impl Trace {
    /// The tree in the model's own words, to print or to keep as a snapshot.
    ///
    /// ```
    /// use backtrail::Model;
    /// use backtrail::trace::{Reader, Recorder, Trace};
    ///
    /// let mut model = Model::new();
    /// model.int("x", 1..=2);
    /// let (_, bytes) = model.search().record_with(Recorder::new(vec![]), |search| search.first());
    /// let trace = Trace::read(Reader::new(&bytes?[..])?)?;
    /// assert_eq!(trace.show().to_string(), "#0 root\n  #1 x = 1\n    solved\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn show(&self) -> Show<'_> {
        Show { trace: self, nodes: 0..self.nodes().len(), top: 0, levels: usize::MAX }
    }
}

impl<'a> Show<'a> {
    /// Keeps only `node` and what is below it.
    ///
    /// # Errors
    /// If there is no such node.
    pub fn node(self, node: usize) -> Result<Self, QueryError> {
        let top = self.trace.checked_node(node)?;
        Ok(Self { nodes: node..node + top.size, top: top.depth, ..self })
    }

    /// Leaves out the nodes that are more than this many decisions below the top, and counts them.
    pub fn depth(self, levels: usize) -> Self {
        Self { levels, ..self }
    }

    /// The nodes that are shown, in order.
    pub(super) fn shown(&self) -> impl Iterator<Item = Shown<'a>> + '_ {
        let shown = |id: usize| {
            let node = self.trace.nodes()[..self.nodes.end].get(id)?;
            let depth = node.depth - self.top;
            Some(Shown {
                id,
                node,
                depth,
                hidden: if depth < self.levels { 0 } else { node.size - 1 },
            })
        };
        std::iter::successors(shown(self.nodes.start), move |last| shown(last.id + 1 + last.hidden))
    }
}

pub(super) struct Shown<'a> {
    pub id: usize,
    pub node: &'a TraceNode,
    /// How far it is below the top.
    pub depth: usize,
    /// How many nodes are left out below it.
    hidden: usize,
}

impl Shown<'_> {
    /// What is left out below it, if anything.
    pub fn folded(&self, trace: &Trace) -> Option<String> {
        (self.hidden > 0).then(|| {
            let below = &trace.nodes()[self.id + 1..=self.id + self.hidden];
            format!("… {}", census(trace.header(), below))
        })
    }
}

/// As in `7 nodes, 3 failures, 1 solution`.
pub(super) fn census(header: &Header, nodes: &[TraceNode]) -> String {
    let failures = nodes.iter().filter(|node| node.failure.is_some()).count();
    let mut repeats = Repeats::default();
    let mut is_new =
        |node: &TraceNode| Some(repeats.is_new(header, node.pass, node.solution.as_deref()?));
    let solutions = nodes.iter().filter(|node| is_new(node) == Some(true)).count();
    let learnt = nodes.iter().filter(|node| node.learnt.is_some()).count();
    let census = [(nodes.len(), "node"), (failures, "failure"), (solutions, "solution")]
        .map(|(count, noun)| counted(count, noun))
        .join(", ");
    if learnt == 0 { census } else { format!("{census}, {} learnt", counted(learnt, "clause")) }
}

/// The line that tells how a leaf ended.
pub(super) fn outcome<'a>(node: &TraceNode, told: &'a Told<'_>) -> Option<Line<'a>> {
    told.failure.as_deref().map(Line::Failure).or(node.solution.as_ref().map(|_| Line::Solved))
}

impl fmt::Display for Show<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut teller = Teller::new(self.trace, self.trace.is_raw);
        for shown @ Shown { id, node, depth, .. } in self.shown() {
            let told = teller.tell(id);
            let returns_to = node.parent.filter(|&parent| depth > 0 && parent + 1 != id);
            let opening = [
                node.follows_restart.then_some(Line::Restart),
                node.begins_pass.then_some(Line::Pass(node.pass)),
                node.tactic.map(Line::Tactic),
                returns_to.map(|parent| Line::returning(parent as u64, node.is_assertion)),
                Some(Line::Node(id as u64, node.decision)),
            ];
            let changes = told.changes.iter().map(|change| Line::Change(change));
            let closing = [outcome(node, &told), node.learnt.as_deref().map(Line::Learnt)]
                .into_iter()
                .flatten();
            for line in opening.into_iter().flatten().chain(changes).chain(closing) {
                f.write_str(&line.text(self.trace.header(), depth))?;
            }
            if let Some(folded) = shown.folded(self.trace) {
                f.write_str(&outline::inside(depth, &folded))?;
            }
        }
        Ok(())
    }
}
