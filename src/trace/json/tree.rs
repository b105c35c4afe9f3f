//! A whole trace in memory, as nodes linked to their parents.

use std::io::BufRead;
use std::ops::Range;
use std::path::Path;

use super::replay::Replay;
use super::{Cursor, Notice, ReadError, Reader};
use crate::domain::Atom;
use crate::search::{Pass, Tactic};
use crate::trace::{End, Event, Header, Inferred, LearntClause, Level, Visit};

/// A recorded search. A node's number is its place in [`nodes`](Self::nodes).
#[derive(Debug)]
pub struct Trace {
    header: Header,
    nodes: Vec<TraceNode>,
    changes: Vec<Inferred>,
    end: Option<End>,
    notice: Option<Notice>,
    pub(in crate::trace) is_raw: bool,
}

/// A node of a [`Trace`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TraceNode {
    /// Its parent's number, unless it is a root.
    pub parent: Option<usize>,
    /// The atom that led to it, unless it is a root.
    pub decision: Option<Atom>,
    /// Whether that atom is the negation of a decision that has been searched.
    pub is_refutation: bool,
    /// Whether it follows a backjump, and that atom is what the newest clause had left.
    pub is_assertion: bool,
    /// How many decisions are between it and its root.
    pub depth: usize,
    /// How many nodes its subtree has, itself included. They are numbered consecutively.
    pub size: usize,
    /// The pass that it belongs to.
    pub pass: Pass,
    /// Whether it is the first root of that pass.
    pub begins_pass: bool,
    /// Whether it is the root that follows a restart.
    pub follows_restart: bool,
    /// The tactic that an optimisation turns to here, if it does.
    pub tactic: Option<Tactic>,
    /// The clause that was learnt from its conflict, if one was.
    pub learnt: Option<Box<LearntClause>>,
    /// Its conflict, if it failed.
    pub failure: Option<Box<Inferred>>,
    /// The value of each variable, if it is a solution.
    pub solution: Option<Box<[i64]>>,
    changes: Range<usize>,
}

/// What the lines before a node say of it.
#[derive(Clone, Copy, Default)]
struct Opening {
    pass: Pass,
    begins_pass: bool,
    follows_restart: bool,
    tactic: Option<Tactic>,
}

impl TraceNode {
    /// Its decision, if the search chose that or its opposite.
    pub(in crate::trace) fn choice(&self) -> Option<Atom> {
        self.decision.filter(|_| !self.is_assertion)
    }
}

impl Trace {
    /// Reads the whole trace at `path`.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::read(Reader::open(path)?)
    }

    /// Reads a whole trace from a reader that has given no event yet.
    ///
    /// # Errors
    /// If it cannot be read, or is damaged.
    pub fn read(mut reader: Reader<impl BufRead>) -> Result<Self, ReadError> {
        let header = reader.header().clone();
        let mut replay = Replay::new(&header);
        let mut trace = Self {
            header,
            nodes: Vec::new(),
            changes: Vec::new(),
            end: None,
            notice: None,
            is_raw: false,
        };
        let mut opening = Opening::default();
        while let Some(event) = replay.next(&mut reader)? {
            match (event, trace.nodes.len().checked_sub(1)) {
                (Event::Node(visit), _) => {
                    trace.add(visit, reader.depth(), opening);
                    opening = Opening { pass: opening.pass, ..Opening::default() };
                }
                (Event::Change(change), Some(id)) => {
                    trace.nodes[id].changes.end += 1;
                    trace.changes.push(change);
                }
                (Event::Failure(failure), Some(id)) => {
                    trace.nodes[id].failure = Some(Box::new(failure))
                }
                (Event::Solution(values), Some(id)) => {
                    trace.nodes[id].solution = Some(values.into())
                }
                (Event::Learnt(clause), Some(id)) => {
                    trace.nodes[id].learnt = Some(Box::new(clause))
                }
                (Event::Pass(pass), _) => (opening.pass, opening.begins_pass) = (pass, true),
                (Event::Restart, _) => opening.follows_restart = true,
                (Event::Tactic(tactic), _) => opening.tactic = Some(tactic),
                (Event::End(end), _) => trace.end = Some(end),
                _ => {}
            }
        }
        trace.notice = reader.notice();
        for id in (0..trace.nodes.len()).rev() {
            if let Some(parent) = trace.nodes[id].parent {
                trace.nodes[parent].size += trace.nodes[id].size;
            }
        }
        Ok(trace)
    }

    fn add(&mut self, visit: Visit, depth: usize, opening: Opening) {
        let Opening { pass, begins_pass, follows_restart, tactic } = opening;
        self.nodes.push(TraceNode {
            parent: visit.parent.map(|parent| parent as usize),
            decision: visit.decision,
            is_refutation: visit.is_refutation,
            is_assertion: visit.is_assertion,
            depth,
            size: 1,
            pass,
            begins_pass,
            follows_restart,
            tactic,
            learnt: None,
            failure: None,
            solution: None,
            changes: self.changes.len()..self.changes.len(),
        });
    }

    /// With `true`, its queries show the changes of auxiliary variables too. Otherwise they fold those into the
    /// reasons of others. [`changes`](Self::changes) and the cursor always have them.
    #[must_use]
    pub fn raw(self, is_raw: bool) -> Self {
        Self { is_raw, ..self }
    }

    /// The model and the options.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The nodes in the order in which they were visited.
    pub fn nodes(&self) -> &[TraceNode] {
        &self.nodes
    }

    /// What changed at a node, after its decision, in order.
    ///
    /// # Panics
    /// If there is no such node.
    pub fn changes(&self, node: usize) -> &[Inferred] {
        &self.changes[self.nodes[node].changes.clone()]
    }

    /// The numbers of a node's children, in order.
    ///
    /// # Panics
    /// If there is no such node.
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        self.siblings(node + 1..node + self.nodes[node].size)
    }

    /// The numbers of the roots, in order: one for each pass, restart and job.
    pub fn roots(&self) -> impl Iterator<Item = usize> + '_ {
        self.siblings(0..self.nodes.len())
    }

    fn siblings(&self, span: Range<usize>) -> impl Iterator<Item = usize> + '_ {
        let within = move |node: usize| (node < span.end).then_some(node);
        std::iter::successors(within(span.start), move |&node| within(node + self.nodes[node].size))
    }

    /// The events that it was read from.
    #[cfg(feature = "html")]
    pub(in crate::trace) fn events(&self) -> impl Iterator<Item = Event> + '_ {
        let of_node = |(id, node): (usize, &TraceNode)| {
            let &TraceNode { decision, is_refutation, is_assertion, .. } = node;
            let parent = node.parent.map(|parent| parent as u64);
            let opening = [
                node.follows_restart.then_some(Event::Restart),
                node.begins_pass.then_some(Event::Pass(node.pass)),
                node.tactic.map(Event::Tactic),
                Some(Event::Node(Visit {
                    id: id as u64,
                    parent,
                    decision,
                    is_refutation,
                    is_assertion,
                })),
            ];
            let closing = [
                node.failure.as_deref().cloned().map(Event::Failure),
                node.learnt.as_deref().cloned().map(Event::Learnt),
                node.solution.as_deref().map(|values| Event::Solution(values.to_vec())),
            ];
            let changes = self.changes(id).iter().cloned().map(Event::Change);
            opening.into_iter().flatten().chain(changes).chain(closing.into_iter().flatten())
        };
        self.nodes.iter().enumerate().flat_map(of_node).chain(self.end.map(Event::End))
    }

    /// The totals of the search, if the trace has its last line.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// Whether some of the search is missing.
    pub fn notice(&self) -> Option<Notice> {
        self.notice
    }

    /// A cursor that stands before any node, or `None` at [`Level::Decisions`], which has no domains.
    pub fn cursor(&self) -> Option<Cursor<'_>> {
        (self.header.level == Level::Removals).then(|| Cursor::new(self))
    }
}
