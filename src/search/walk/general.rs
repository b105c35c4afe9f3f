//! The general store: any model's constraints on the trail, with branchers to choose among them, and
//! perhaps a learner.
//!
//! The trail begins with the *root*: all that follows from the model, the assumptions, the bound and
//! the learnt units. It is kept from one job to the next, and a job's own atoms come after it.

use std::sync::Arc;
use std::task::{Poll, ready};

use super::propagators::Propagators;
use super::{Job, Joint, Origins, Question, Store};
use crate::constraints::all_different::{AllDifferent, Strength};
use crate::constraints::linear::Inbox;
use crate::constraints::scheduling::{Orders, Precedence};
use crate::domain::{Atom, Domains, Past, Source, Var};
use crate::model::Model;
use crate::propagation::{Checkpoint, Engine, Implications, Propagation};
use crate::relaxation::{Ledger, Relaxation, Turn};
use crate::search::branching::{Branchers, Chooser, FewestOptions, Guide};
use crate::search::learning::{Learner, Lesson, Levels, SharedClause, Yield};
use crate::search::observer::Scene;
use crate::search::options::Options;

/// How many entries one node may put on the trail before it is shortened. Bounds that chase each
/// other, as in `x < y` and `y < x`, would otherwise fill the memory.
const LONGEST_NODE: usize = 1 << 16;

/// Learning needs the whole trail, so it allows this many more for each variable.
const ENTRIES_FOR_A_VARIABLE: usize = 16;

pub(in crate::search) struct General {
    model: Arc<Model>,
    /// The model that an observer sees.
    shown: Arc<Model>,
    /// How many of its variables every store has.
    common_vars: usize,
    /// The steps of one slice.
    slice: u64,
    engine: Engine,
    origins: Origins,
    chooser: Chooser,
    /// The way to restate its objective.
    inbox: Option<Inbox>,
    learner: Option<Box<Learner>>,
    relaxation: Option<Box<Relaxation>>,
    /// The current phase is the relaxation's.
    has_turn: bool,
    /// The assumptions are choices, so that what is learnt holds without them.
    assumptions_are_choices: bool,
    root: Option<Checkpoint>,
    /// A choice has been made that no saved domains undo, so the root can grow no further.
    is_past_root: bool,
    /// The choices to make once the root is at its fixpoint.
    deferred: Vec<(Atom, Source)>,
    saved: Vec<Checkpoint>,
    /// Where the current node's changes begin on the trail.
    node_start: usize,
    longest_node: usize,
    /// Where a node of this branch begins that is too long to be analysed, observed or not.
    opaque_from: Option<usize>,
    /// The domains are as the latest failure left them.
    has_failed: bool,
}

impl General {
    pub fn new(
        model: &Arc<Model>,
        strength: &dyn Fn(&AllDifferent) -> Strength,
        mut branchers: Branchers,
        learner: Option<Box<Learner>>,
        options: &Options,
        joint: Option<Joint>,
    ) -> Self {
        let mut domains = model.declared_domains();
        domains.logs_each_removal = learner.is_some();
        let inbox = if let Some(Joint::Sums(inbox)) = &joint { Some(inbox.clone()) } else { None };
        let ledger = (learner.is_some() && options.is_free() && model.goal().is_some())
            .then(Ledger::default);
        let orders = model.detour_counter().filter(|_| learner.is_some()).map(Orders::new);
        let Propagators { list, origins, cover } =
            Propagators::new(model, strength, &mut domains, (joint, ledger, orders));
        if let Some(cover) = cover {
            branchers.given = vec![Box::new(FewestOptions(cover))];
        }
        let mut chooser = Chooser::new(model, &mut domains, branchers);
        let engine = Engine::new(domains, list);
        chooser.start_over(&engine);
        Self {
            model: Arc::clone(model),
            shown: Arc::clone(model),
            common_vars: model.common_vars(),
            slice: options.budgets.slice,
            engine,
            origins,
            chooser,
            inbox,
            assumptions_are_choices: learner.is_some() && options.keeps_learnt,
            learner,
            relaxation: None,
            has_turn: false,
            root: None,
            is_past_root: false,
            deferred: Vec::new(),
            saved: Vec::new(),
            node_start: 0,
            longest_node: LONGEST_NODE,
            opaque_from: None,
            has_failed: false,
        }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    #[inline]
    pub fn domains(&self) -> &Domains {
        &self.engine.domains
    }

    /// The domains at the root, as far as that has been propagated.
    pub fn root(&self) -> Past<'_> {
        self.domains().past(self.root_end())
    }

    #[inline]
    fn is_at_root(&self) -> bool {
        self.saved.is_empty() && !self.is_past_root
    }

    fn root_end(&self) -> usize {
        self.root.map_or(0, Checkpoint::place)
    }

    /// Has an observer see it as a store of `model`, which has the same variables and then more.
    pub fn show_as(&mut self, model: &Arc<Model>) {
        self.shown = Arc::clone(model);
    }

    pub fn exchange(&mut self, clauses: Vec<SharedClause>) -> Vec<SharedClause> {
        let sent = self.learner.as_mut().map(|learner| learner.mail.exchange(clauses));
        let mut sent = sent.unwrap_or_default();
        // Only this store knows what its spare variables stand for.
        sent.retain(|clause| !clause.atoms.iter().any(|atom| self.model.is_spare(atom.var())));
        sent
    }

    pub fn inbox(&self) -> Option<&Inbox> {
        self.inbox.as_ref()
    }

    /// From the next root on, has just these `precedences` hold under the atom that it gives.
    pub fn keep_order(&mut self, precedences: Vec<Precedence>) -> Option<Atom> {
        self.origins.orders.as_ref()?.1.replace(precedences)
    }

    /// Makes the relaxation of `model`, which has no decompositions, unless it has been made.
    pub fn relax(&mut self, model: &Model, is_observed: bool) {
        if let (None, Some((_, ledger))) = (&self.relaxation, &self.origins.ledger) {
            self.relaxation = Relaxation::new(model, ledger.clone(), is_observed).map(Box::new);
        }
    }

    pub fn relaxation(&self) -> Option<&Relaxation> {
        self.relaxation.as_deref()
    }

    /// Gives the relaxation a turn, or has it rest.
    pub fn give_turn(&mut self, turn: Option<Turn>) {
        self.relaxation
            .iter_mut()
            .for_each(|own| own.begin(turn.unwrap_or_default(), self.engine.work()));
        self.has_turn = turn.is_some();
    }

    #[inline(never)]
    fn tighten(&mut self) -> Propagation {
        let is_at_root = self.is_at_root();
        let Some((relaxation, (number, _))) =
            self.relaxation.as_mut().zip(self.origins.ledger.as_ref())
        else {
            return Propagation::Fixpoint;
        };
        let ending =
            relaxation.tighten(self.engine.domains.act_as(Source::Constraint(*number)), is_at_root);
        self.engine.charge(relaxation.take_work());
        relaxation.spend_until(self.engine.work());
        ending
    }

    /// Once a job has been refuted, the atoms of it that were to blame, if it can tell.
    pub fn core(&mut self) -> Option<Vec<(Atom, Atom)>> {
        if self.opaque_from.is_some() || !self.has_failed {
            return None;
        } else if self.is_at_root() {
            return Some(Vec::new());
        }
        self.engine.reflexes.literals.catch_up(&self.engine.domains);
        let end = self.saved.first().map_or(usize::MAX, |first| first.place());
        Implications { engine: &self.engine, start: self.root_end() }.core(end)
    }

    /// The share of the tree that this branch and the untried ones hold, if each value of a variable held as much.
    pub fn unsearched(&self) -> f64 {
        let (mut share, mut untried) = (1.0, 0.0);
        for entry in &self.domains().trail()[self.root_end()..] {
            if entry.source == Source::Decision {
                untried += share * (1.0 - entry.kept());
            }
            if matches!(entry.source, Source::Decision | Source::Refutation) {
                share *= entry.kept();
            }
        }
        share + untried
    }

    pub fn learnt(&self) -> Yield {
        self.learner.as_ref().map(|learner| learner.totals).unwrap_or_default()
    }

    /// For a store that does not learn: forgets the root, conflicts and random choices.
    pub fn start_over(&mut self) {
        self.root = None;
        self.chooser.start_over(&self.engine);
    }

    #[inline]
    fn return_to(&mut self, checkpoint: Checkpoint) {
        match &mut self.learner {
            Some(learner) => learner.restore(checkpoint, &mut self.engine),
            None => self.engine.restore(checkpoint),
        }
        self.opaque_from.take_if(|start| *start >= checkpoint.place());
        self.has_failed = false;
    }

    /// Takes the current fixpoint as the root, and makes the choices that waited for that.
    #[cold]
    fn leave_root(&mut self) -> Propagation {
        (self.root, self.opaque_from) = (Some(self.engine.checkpoint()), None);
        if self.learner.is_some() {
            self.engine.domains.keep_present();
        }
        if self.deferred.is_empty() {
            return Propagation::Fixpoint;
        }
        self.is_past_root = true;
        let domains = &mut self.engine.domains;
        match self
            .deferred
            .drain(..)
            .try_for_each(|(atom, source)| domains.act_as(source).impose(atom))
        {
            Ok(()) => Propagation::Unfinished,
            Err(_) => Propagation::Failed,
        }
    }

    /// Where the changes begin that have been made since the latest checkpoint.
    fn unsaved_start(&self) -> usize {
        self.node_start.max(self.root_end())
    }
}

impl Store for General {
    const CLOCK_INTERVAL: u32 = 4;

    fn enter(&mut self, question: &Question, job: &Job) -> bool {
        self.saved.clear();
        self.chooser.furthest.relent();
        self.deferred.clear();
        self.return_to(self.root.unwrap_or_default());
        (self.node_start, self.is_past_root) = (0, false);
        match (self.root, &mut self.learner) {
            (None, _) => self.engine.reset(),
            (Some(root), Some(learner)) => {
                learner.tidy(&mut self.engine, root.place());
                learner.import(&mut self.engine);
                if self.inbox.is_some() {
                    self.engine.wake(0);
                }
                self.origins.orders.iter().for_each(|&(number, _)| self.engine.wake(number));
            }
            (Some(_), None) => {}
        }
        let (given, chosen): (&[Atom], &[Atom]) = match self.assumptions_are_choices {
            true => (&[], &question.assumptions),
            false => (&question.assumptions, &[]),
        };
        self.deferred.extend(chosen.iter().map(|&atom| (atom, Source::Assumption)));
        self.deferred.extend(job.atoms().map(|atom| (atom, Source::Decision)));
        self.impose(given, Source::Assumption)
            && self.impose(question.imposed(), Source::Objective)
            && self
                .learner
                .as_mut()
                .is_none_or(|learner| learner.impose_units(&mut self.engine).is_ok())
    }

    #[inline]
    fn save(&mut self) -> usize {
        self.saved.push(self.engine.checkpoint());
        self.node_start = self.domains().trail().len();
        self.saved.len() - 1
    }

    #[inline]
    fn restore(&mut self, saved: usize) {
        self.return_to(self.saved[saved]);
        self.saved.truncate(saved);
        self.node_start = self.domains().trail().len();
    }

    #[inline]
    fn impose(&mut self, atoms: &[Atom], source: Source) -> bool {
        self.is_past_root |= source == Source::Refutation && self.saved.is_empty();
        let domains = self.engine.domains.act_as(source);
        atoms.iter().all(|&atom| domains.impose(atom).is_ok())
    }

    #[inline]
    fn propagate(&mut self) -> Propagation {
        let mut ending = self.engine.propagate(self.slice);
        if self.relaxation.is_some() && ending == Propagation::Fixpoint {
            ending = self.tighten();
        }
        match ending {
            Propagation::Fixpoint if self.is_at_root() => self.leave_root(),
            Propagation::Unfinished => {
                let (start, domains) = (self.unsaved_start(), self.domains());
                let longest = LONGEST_NODE + ENTRIES_FOR_A_VARIABLE * domains.vars().len();
                if domains.trail().len() - start > longest {
                    self.opaque_from.get_or_insert(start);
                }
                Propagation::Unfinished
            }
            ending => ending,
        }
    }

    fn economise(&mut self) {
        let start = self.unsaved_start();
        let is_needed = self.learner.is_some() && self.opaque_from.is_none();
        if self.domains().trail().len() - start > self.longest_node && !is_needed {
            self.engine
                .shorten_trail(start, self.saved.last().copied().or(self.root).unwrap_or_default());
            self.longest_node = self.longest_node.max(2 * (self.domains().trail().len() - start));
        }
    }

    #[inline]
    fn fail(&mut self, node: u64, may_learn: bool) -> Poll<Option<Lesson>> {
        self.has_failed = true;
        if let Some(relaxation) = &mut self.relaxation {
            relaxation.hear_failure();
            relaxation.spend_until(self.engine.work());
        }
        let (root, learns) = (self.root_end(), may_learn && !self.is_at_root());
        let mut learner = self.learner.as_mut().filter(|_| learns && self.opaque_from.is_none());
        let levels = Levels(&self.saved);
        let lesson = match &mut learner {
            Some(own) => ready!(own.learn(&mut self.engine, levels, root, node)),
            None => None,
        };
        self.chooser.note_progress(&self.engine, self.node_start);
        self.chooser.blame(learner.map(|own| own.involved()), &self.engine, self.node_start);
        Poll::Ready(lesson)
    }

    fn assert_learnt(&mut self) -> Atom {
        let root = self.root_end();
        self.learner.as_mut().expect("it gave a lesson").assert_newest(&mut self.engine, root)
    }

    #[inline]
    fn choose(&mut self, guide: Guide, target: Option<&[i64]>) -> Option<Atom> {
        let relaxation = self
            .relaxation
            .as_mut()
            .filter(|own| own.turn.allowance > 0 && guide == Guide::Activity);
        if let Some(decision) = relaxation.and_then(|own| own.decide()) {
            return Some(decision);
        }
        let activity = self.learner.as_mut().map(|learner| &mut learner.activity);
        self.chooser.choose(guide, target, activity, &mut self.engine, &self.model)
    }

    #[inline]
    fn is_spent(&self) -> bool {
        self.has_turn && self.relaxation.as_ref().is_none_or(|own| own.turn.allowance == 0)
    }

    fn values(&self) -> Box<[i64]> {
        self.domains().vars().iter().map(|&var| self.domains().min(var)).collect()
    }

    fn fixed_since(&self, vars: &[Var]) -> Option<usize> {
        let domains = self.domains();
        let place = |var: Var| domains.is_fixed(var).then(|| domains.last_change(var));
        let latest = vars.iter().try_fold(0, |latest, &var| Some(place(var)?.max(latest)))?;
        Some(self.saved.partition_point(|checkpoint| checkpoint.place() < latest))
    }

    #[inline]
    fn common_vars(&self) -> Option<&[Var]> {
        let vars = self.domains().vars();
        (self.common_vars < vars.len()).then(|| &vars[..self.common_vars])
    }

    #[inline]
    fn scene(&self) -> Option<Scene<'_>> {
        let Self { shown: model, engine, origins, node_start, .. } = self;
        Some(Scene {
            model,
            engine,
            origins,
            learner: self.learner.as_deref(),
            node_start: *node_start,
        })
    }
}
