//! Watching a search: each node with its changes, their causes, and on request their reasons.

use std::any::Any;

use super::Limit;
use super::general::General;
use super::tree::Tree;
use crate::domain::{Atom, Domains, Source};
use crate::model::{Label, Model};
use crate::propagation::Reason;

/// Is told what a search does. Give it to [`Search::observe`](crate::Search::observe), and get it
/// back with [`Search::take_observer`](crate::Search::take_observer).
///
/// ```
/// use backtrail::{Model, Node, Observer};
///
/// struct Deepest(usize);
///
/// impl Observer for Deepest {
///     fn node(&mut self, node: &Node) {
///         self.0 = self.0.max(node.depth());
///     }
/// }
///
/// let mut model = Model::new();
/// model.ints("x", 3, 0..=1);
/// let mut search = model.search();
/// assert_eq!(search.observe(Deepest(0)).count(), Ok(8));
/// assert_eq!(search.take_observer::<Deepest>().map(|deepest| deepest.0), Some(3));
/// ```
pub trait Observer: Any + Send {
    /// A node has been propagated.
    fn node(&mut self, node: &Node<'_>);

    /// The search is set up with these options, by name, and no node has been visited yet.
    fn options(&mut self, options: &[(&str, String)]) {
        let _ = options;
    }

    /// A pass over the problem begins, and the next node is a root.
    fn pass(&mut self, pass: Pass, model: &Model) {
        let _ = (pass, model);
    }

    /// The search has returned to the ancestor numbered `to`, and to its `domains`. That may be any
    /// ancestor, and the next decision need not be the negation of the one undone.
    fn backtrack(&mut self, to: u64, domains: &Domains) {
        let _ = (to, domains);
    }

    /// The search has given up its decisions, and the next node is a root.
    fn restart(&mut self) {}

    /// The search has hit `limit`, or with `None` has no node left to visit. More nodes may follow,
    /// if the limit is lifted or the question needs another search.
    fn halt(&mut self, limit: Option<Limit>) {
        let _ = limit;
    }
}

/// The question that a stretch of search is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pass {
    /// Listing solutions.
    #[default]
    Solutions,
    /// Finding the [smallest](crate::Search::smallest) solution.
    Smallest,
    /// Finding the [best](crate::Search::minimise) solution.
    Optimum,
    /// Finding what all solutions have in [common](crate::Search::common).
    Common,
    /// Trying the model without some of its rules, to find those that
    /// [conflict](crate::Search::conflicting_rules).
    Conflict,
}

/// How a node's propagation ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Variables are still open.
    Open,
    /// There was a conflict.
    Failed,
    /// Every variable has its value.
    Solved,
}

/// Who narrowed a domain, or failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause<'a> {
    /// The search chose it.
    Decision,
    /// The opposite decision has been searched.
    Refutation,
    /// It was [assumed](crate::Search::assume).
    Assumption,
    /// Only better solutions are wanted.
    Objective,
    /// A rule inferred it.
    Rule(&'a Label),
    /// Two rules inferred it together.
    Rules(&'a Label, &'a Label),
}

/// A node of the search tree, just after its propagation.
pub struct Node<'a> {
    pub(super) general: &'a General,
    pub(super) tree: &'a Tree,
    pub(super) id: u64,
    pub(super) outcome: Outcome,
}

impl<'a> Node<'a> {
    /// Its number: how many nodes were visited before it.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Its parent's number, unless it is a root.
    pub fn parent(&self) -> Option<u64> {
        self.tree.tip().map(|branch| branch.parent_id)
    }

    /// The decision or negated decision that led to it, unless it is a root.
    pub fn decision(&self) -> Option<Atom> {
        self.tree.tip().map(|branch| branch.decision)
    }

    /// Whether its decision is the negation of one that has been searched.
    pub fn is_refutation(&self) -> bool {
        self.tree.tip().is_some_and(|branch| branch.saved.is_none())
    }

    /// How many decisions are between it and its root.
    pub fn depth(&self) -> usize {
        self.tree.depth()
    }

    /// Those decisions, from the root down.
    pub fn path(&self) -> Vec<Atom> {
        self.tree.path()
    }

    /// How its propagation ended.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The model being searched.
    pub fn model(&self) -> &'a Model {
        self.general.model()
    }

    /// The domains now; after a conflict, as they were when it was found.
    pub fn domains(&self) -> &'a Domains {
        self.general.domains()
    }

    /// What changed at this node, in order, beginning with its decision or the assumptions.
    pub fn changes(&self) -> impl Iterator<Item = Change<'a>> + use<'a> {
        let (general, domains) = (self.general, self.domains());
        (general.node_start..domains.trail().len()).flat_map(move |place| {
            let entry = &domains.trail()[place];
            let origin = Origin { general, source: entry.source, hint: entry.hint, place };
            domains.atoms_at(place).map(move |atom| Change { atom, origin })
        })
    }

    /// Its conflict, if it failed.
    pub fn failure(&self) -> Option<Failure<'a>> {
        let failure = self.domains().failure().filter(|_| self.outcome == Outcome::Failed)?;
        let (general, place) = (self.general, self.domains().trail().len());
        let origin = Origin { general, source: failure.source, hint: failure.hint, place };
        Some(Failure { refused: failure.refused, origin })
    }
}

/// Who made an inference, and when.
#[derive(Clone, Copy)]
struct Origin<'a> {
    general: &'a General,
    source: Source,
    hint: u32,
    place: usize,
}

impl<'a> Origin<'a> {
    fn cause(self) -> Cause<'a> {
        match self.source {
            Source::Decision => Cause::Decision,
            Source::Refutation => Cause::Refutation,
            Source::Assumption => Cause::Assumption,
            Source::Objective => Cause::Objective,
            Source::Constraint(constraint) => match self.general.labels(constraint, self.hint) {
                (rule, None) => Cause::Rule(rule),
                (rule, Some(partner)) => Cause::Rules(rule, partner),
            },
        }
    }

    fn reason(self, atom: Option<Atom>) -> Reason {
        let Source::Constraint(constraint) = self.source else { return Reason::default() };
        self.general.engine.explain(constraint, self.hint, atom, self.place)
    }
}

/// One narrowing of one domain.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    atom: Atom,
    origin: Origin<'a>,
}

impl<'a> Change<'a> {
    /// What became true.
    pub fn atom(&self) -> Atom {
        self.atom
    }

    /// Who made it so.
    pub fn cause(&self) -> Cause<'a> {
        self.origin.cause()
    }

    /// The earlier atoms that its rule inferred it from, worked out now. Empty without a rule.
    pub fn reason(&self) -> Reason {
        self.origin.reason(Some(self.atom))
    }
}

/// The conflict that ended a node.
#[derive(Clone, Copy)]
pub struct Failure<'a> {
    refused: Option<Atom>,
    origin: Origin<'a>,
}

impl<'a> Failure<'a> {
    /// The atom that was called for but false, unless a rule failed outright.
    pub fn refused(&self) -> Option<Atom> {
        self.refused
    }

    /// Who found it.
    pub fn cause(&self) -> Cause<'a> {
        self.origin.cause()
    }

    /// The earlier atoms that called for the [refused](Self::refused) one, or that break the rule.
    pub fn reason(&self) -> Reason {
        self.origin.reason(self.refused)
    }
}
