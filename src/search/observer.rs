//! Watching a search: each node with its changes, their causes, and on request their reasons.

use std::any::Any;

use super::learning::Learner;
use super::walk::{Arrival, Origins, Tree};
use super::{Limit, Tactic};
use crate::domain::{Atom, Domains, Source};
use crate::model::{Label, Model, RuleSet};
use crate::propagation::{Engine, Inference, Reason};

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

    /// An optimisation turns to `tactic`, and the next node is a root.
    fn tactic(&mut self, tactic: Tactic) {
        let _ = tactic;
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
    /// The clause inferred it that was [learnt](Node::learnt) at the node with this number.
    Learnt(u64),
}

/// All of a store that an observer can ask about.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub model: &'a Model,
    pub engine: &'a Engine,
    pub origins: &'a Origins,
    pub learner: Option<&'a Learner>,
    /// Where the current node's changes begin on the trail.
    pub node_start: usize,
}

/// A node of the search tree, just after its propagation.
pub struct Node<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) tree: &'a Tree,
    pub(super) id: u64,
    pub(super) outcome: Outcome,
    pub(super) has_learnt: bool,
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

    /// The decision, negated decision or [asserted](Self::is_assertion) atom that led to it, unless it is a root.
    pub fn decision(&self) -> Option<Atom> {
        self.tree.tip().map(|branch| branch.decision)
    }

    /// Whether its decision is the negation of one that has been searched.
    pub fn is_refutation(&self) -> bool {
        self.tree.tip().is_some_and(|branch| branch.arrival == Arrival::Refutation)
    }

    /// Whether it follows a backjump, and its decision is the atom that the newest learnt clause
    /// had left. Its first [change](Self::changes) then has that clause as its cause.
    pub fn is_assertion(&self) -> bool {
        self.tree.tip().is_some_and(|branch| branch.arrival == Arrival::Assertion)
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
        self.scene.model
    }

    /// The domains now; after a conflict, as they were when it was found.
    pub fn domains(&self) -> &'a Domains {
        &self.scene.engine.domains
    }

    /// What changed at this node, in order, beginning with its decision or the assumptions.
    pub fn changes(&self) -> impl Iterator<Item = Change<'a>> + use<'a> {
        let (scene, domains) = (self.scene, self.domains());
        (scene.node_start..domains.trail().len()).flat_map(move |place| {
            let origin = Origin::of_entry(scene, place);
            domains.atoms_at(place).map(move |atom| Change { atom, origin })
        })
    }

    /// Its conflict, if it failed.
    pub fn failure(&self) -> Option<Failure<'a>> {
        let failure = self.domains().failure().filter(|_| self.outcome == Outcome::Failed)?;
        let (scene, place) = (self.scene, self.domains().trail().len());
        let origin = Origin { scene, source: failure.source, hint: failure.hint, place };
        Some(Failure { refused: failure.refused, origin })
    }

    /// The clause that was learnt from its conflict, if one was.
    pub fn learnt(&self) -> Option<Learnt<'a>> {
        let (learner, failure) =
            self.scene.learner.filter(|_| self.has_learnt).zip(self.failure())?;
        Some(Learnt { learner, conflict: failure.origin })
    }
}

/// A clause that a conflict has shown to hold. It goes by the number of the node that failed.
#[derive(Clone, Copy)]
pub struct Learnt<'a> {
    learner: &'a Learner,
    conflict: Origin<'a>,
}

impl<'a> Learnt<'a> {
    /// Its atoms, at least one of which is true in every solution that is still wanted. All are false
    /// now, and the first is the one that a backjump asserts.
    pub fn atoms(&self) -> impl Iterator<Item = Atom> + use<'a> {
        self.learner.latest(self.conflict.scene.engine)
    }

    /// The rules, earlier clauses and bounds from which it follows, given what was known at the
    /// root. The conflict's own cause comes first, and none comes twice.
    pub fn causes(&self) -> Vec<Cause<'a>> {
        let steps = self.learner.derivation().map(|at| Origin::of_entry(self.conflict.scene, at));
        let mut causes = Vec::new();
        for cause in [self.conflict].into_iter().chain(steps).map(Origin::cause) {
            let is_choice =
                matches!(cause, Cause::Decision | Cause::Refutation | Cause::Assumption);
            if !is_choice && !causes.contains(&cause) {
                causes.push(cause);
            }
        }
        causes
    }

    /// The rules that were combined with those of its causes, some more than once.
    pub(crate) fn other_rules(&self) -> impl Iterator<Item = usize> {
        let steps = self.learner.derivation().map(|at| Origin::of_entry(self.conflict.scene, at));
        steps.chain([self.conflict]).flat_map(Origin::other_rules)
    }
}

/// Who made an inference, and when.
#[derive(Clone, Copy)]
struct Origin<'a> {
    scene: Scene<'a>,
    source: Source,
    hint: u32,
    place: usize,
}

impl<'a> Origin<'a> {
    fn of_entry(scene: Scene<'a>, place: usize) -> Self {
        let entry = &scene.engine.domains.trail()[place];
        Self { scene, source: entry.source, hint: entry.hint, place }
    }

    fn cause(self) -> Cause<'a> {
        let Scene { model, engine, origins, learner, .. } = self.scene;
        match (self.source, engine.constraint_behind(self.source)) {
            (_, Some(constraint)) => match origins.credits(constraint, self.hint) {
                (own, None) => Cause::Rule(model.label(own.rule)),
                (own, Some(partner)) => {
                    Cause::Rules(model.label(own.rule), model.label(partner.rule))
                }
            },
            (Source::Decision, _) => Cause::Decision,
            (Source::Refutation, _) => Cause::Refutation,
            (Source::Assumption, _) => Cause::Assumption,
            (Source::Objective, _) => Cause::Objective,
            (clause, _) => {
                let node = learner.and_then(|learner| learner.origin(clause, engine));
                Cause::Learnt(node.expect("any other clause was learnt"))
            }
        }
    }

    /// The rules behind an inference, other than those of its cause.
    fn other_rules(self) -> Vec<usize> {
        let Scene { model, engine, origins, .. } = self.scene;
        let Some(constraint) = engine.constraint_behind(self.source) else { return Vec::new() };
        let rules = origins.other_rules(constraint, self.hint, model);
        rules.into_iter().map(|rule| rule as usize).collect()
    }

    fn rules(self) -> Vec<&'a Label> {
        let mut rules = match self.cause() {
            Cause::Rule(rule) => vec![rule],
            Cause::Rules(rule, partner) => vec![rule, partner],
            _ => Vec::new(),
        };
        rules
            .extend(self.other_rules().into_iter().map(|rule| self.scene.model.label(rule as u32)));
        rules
    }

    fn rule_set(self) -> Option<RuleSet> {
        let constraint = self.scene.engine.constraint_behind(self.source)?;
        Some(self.scene.origins.credits(constraint, self.hint).0.rules)
    }

    fn is_definition(self) -> bool {
        matches!(self.rule_set(), Some(RuleSet::Defining(_)))
    }

    /// The model's words go before a propagator's.
    fn argument(self, atom: Option<Atom>) -> Option<&'a str> {
        let Scene { model, engine, .. } = self.scene;
        model.argument_in(self.rule_set()?).or_else(|| {
            engine.argument(
                self.source,
                &Inference::new(&engine.domains, self.place, atom, self.hint),
            )
        })
    }

    fn reason(self, atom: Option<Atom>) -> Reason {
        let engine = self.scene.engine;
        engine.explain(self.source, &Inference::new(&engine.domains, self.place, atom, self.hint))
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

    /// Every rule that it rests on: those of its [cause](Self::cause), and then any that were combined with them.
    /// With its reason and the declared domains, they imply it.
    pub fn rules(&self) -> Vec<&'a Label> {
        self.origin.rules()
    }

    pub(crate) fn other_rules(&self) -> Vec<usize> {
        self.origin.other_rules()
    }

    /// Whether it only ties an auxiliary variable to the part of a rule that it stands for.
    pub(crate) fn is_definition(&self) -> bool {
        self.origin.is_definition()
    }

    /// Which argument of its rule it used, if the rule [names](crate::Rule::because) several.
    pub fn argument(&self) -> Option<&'a str> {
        self.origin.argument(Some(self.atom))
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

    /// Every rule that it rests on: those of its [cause](Self::cause), and then any that were combined with them.
    /// With its reason and the declared domains, they imply it.
    pub fn rules(&self) -> Vec<&'a Label> {
        self.origin.rules()
    }

    pub(crate) fn other_rules(&self) -> Vec<usize> {
        self.origin.other_rules()
    }

    /// Whether it only ties an auxiliary variable to the part of a rule that it stands for.
    pub(crate) fn is_definition(&self) -> bool {
        self.origin.is_definition()
    }

    /// Which argument of its rule it used, if the rule [names](crate::Rule::because) several.
    pub fn argument(&self) -> Option<&'a str> {
        self.origin.argument(self.refused)
    }

    /// The earlier atoms that called for the [refused](Self::refused) one, or that break the rule.
    pub fn reason(&self) -> Reason {
        self.origin.reason(self.refused)
    }
}
