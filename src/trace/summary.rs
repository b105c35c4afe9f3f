//! What a search cost, and which rules and variables the work went to.

use std::collections::HashMap;
use std::fmt;

use super::repeats::Repeats;
use super::{End, Ending, Event, Grounds, Header, Level, live};
use crate::model::Model;
use crate::printable::printable;
use crate::ranking::SortByRank;
use crate::search::{Limit, Node, Observer, Pass, Search, Tactic};

/// How many variables the text lists.
const MOST_BRANCHED: usize = 10;

/// The totals of a search, and the work of each rule. It displays as a report.
///
/// ```
/// use backtrail::{Model, all_different};
///
/// let mut model = Model::new();
/// let x = model.ints("x", 3, 1..=3);
/// model.rule("no two alike", all_different(&x));
///
/// let (count, summary) = model.search().profile(|search| search.count());
/// assert_eq!((count, summary.totals().solutions), (Ok(6), 6));
/// assert!(summary.to_string().contains("no two alike"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub(super) header: Header,
    pub(super) totals: End,
    /// Whether the search is known to be over, so that `totals.ending` means something.
    pub(super) has_ended: bool,
    /// The nodes that the other counts are taken from: fewer than the total in a cut trace.
    pub(super) nodes_seen: u64,
    pub(super) passes: u64,
    pass: Pass,
    repeats: Repeats,
    /// The solved nodes that are no new solution.
    pub(super) repeated: u64,
    /// The objective of the latest solution.
    pub(super) best: Option<i64>,
    pub(super) restarts: u64,
    pub(super) work: Vec<Work>,
    /// For each variable, how often it was branched on.
    decisions: Vec<u64>,
    pub(super) learning: LearningWork,
    /// Each tactic of an optimisation that was tried, and the one in force.
    pub(super) tactics: Vec<TacticWork>,
    tactic: Option<usize>,
    /// The depth of the latest node.
    depth: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LearningWork {
    pub clauses: u64,
    pub atoms: u64,
    pub backjumps: u64,
    /// The nodes that backjumps went up past, beyond the one that a backtrack would.
    pub skipped: u64,
    /// What the clauses did.
    pub work: Work,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TacticWork {
    pub tactic: Tactic,
    pub turns: u64,
    pub nodes: u64,
    pub solutions: u64,
}

/// What a rule did, alone or with another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Work {
    pub failures: u64,
    pub removals: u64,
}

impl Work {
    pub fn is_idle(self) -> bool {
        self == Self::default()
    }
}

impl Search {
    /// Starts over, and sums up all that the search does for `question`, without keeping a trace.
    /// It takes the place of any observer.
    ///
    /// # Panics
    /// If `question` gives the search another observer.
    pub fn profile<T>(&mut self, question: impl FnOnce(&mut Self) -> T) -> (T, Summary) {
        let answer = question(self.observe(Profiler::new(self.model())));
        let Profiler(summary) = self.take_observer().expect("a profiled search keeps its observer");
        (answer, summary)
    }
}

pub(super) struct Profiler(pub Summary);

impl Profiler {
    pub fn new(model: &Model) -> Self {
        let mut summary = Summary { has_ended: true, ..Summary::default() };
        summary.describe(Header::of(model));
        Self(summary)
    }
}

impl Observer for Profiler {
    fn pass(&mut self, pass: Pass, model: &Model) {
        // An objective adds to the model.
        let Header { variables, rules, .. } = &self.0.header;
        if (model.all_vars().len(), model.rules().len()) != (variables.len(), rules.len()) {
            self.0.describe(Header::of(model));
        }
        self.0.count(&Event::Pass(pass), 0);
    }

    fn node(&mut self, node: &Node<'_>) {
        for event in live::events(node, live::Detail { changes: true, reasons: false }) {
            self.0.count(&event, node.depth());
        }
    }

    fn tactic(&mut self, tactic: Tactic) {
        self.0.count(&Event::Tactic(tactic), 0);
    }

    fn restart(&mut self) {
        self.0.count(&Event::Restart, 0);
    }

    fn halt(&mut self, limit: Option<Limit>) {
        self.0.totals.ending = limit.map_or(Ending::Exhausted, Ending::Stopped);
    }
}

impl Summary {
    /// The totals of the search; of a trace that breaks off, those up to there.
    pub fn totals(&self) -> End {
        self.totals
    }

    pub(super) fn describe(&mut self, header: Header) {
        self.work.resize(header.rules.len(), Work::default());
        self.decisions.resize(header.variables.len().max(self.decisions.len()), 0);
        self.header = header;
    }

    /// Takes in an event of a node at `depth`.
    pub(super) fn count(&mut self, event: &Event, depth: usize) {
        match event {
            &Event::Pass(pass) => {
                (self.passes, self.pass, self.tactic) = (self.passes + 1, pass, None)
            }
            Event::Node(visit) => {
                self.nodes_seen += 1;
                self.totals.nodes += 1;
                self.totals.max_depth = self.totals.max_depth.max(depth as u64);
                self.totals.ending = Ending::Answered;
                let left = std::mem::replace(&mut self.depth, depth);
                if visit.is_assertion {
                    self.learning.backjumps += 1;
                    self.learning.skipped += left.saturating_sub(depth) as u64;
                } else if let Some(decision) = visit.decision.filter(|_| !visit.is_refutation) {
                    self.decisions[decision.var().index()] += 1;
                }
                self.tactic.into_iter().for_each(|at| self.tactics[at].nodes += 1);
            }
            Event::Change(change) => self.credit(change.grounds, |work| work.removals += 1),
            Event::Failure(failure) => {
                self.totals.failures += 1;
                self.credit(failure.grounds, |work| work.failures += 1);
            }
            Event::Learnt(clause) => {
                self.learning.clauses += 1;
                self.learning.atoms += clause.atoms.len() as u64;
            }
            Event::Solution(values) => {
                self.repeated += u64::from(!self.repeats.is_new(&self.header, self.pass, values));
                self.best = self.header.objective(values);
                self.totals.solutions += 1;
                self.tactic.into_iter().for_each(|at| self.tactics[at].solutions += 1);
            }
            &Event::Tactic(tactic) => {
                let place = self.tactics.iter().position(|own| own.tactic == tactic);
                let place = *self.tactic.insert(place.unwrap_or(self.tactics.len()));
                if place == self.tactics.len() {
                    self.tactics.push(TacticWork { tactic, turns: 0, nodes: 0, solutions: 0 });
                }
                self.tactics[place].turns += 1;
            }
            Event::Restart => self.restarts += 1,
            Event::Cut => {}
            Event::End(end) => (self.totals, self.has_ended) = (*end, true),
        }
    }

    fn credit(&mut self, grounds: Grounds, add: impl Fn(&mut Work)) {
        match grounds {
            Grounds::Learnt(_) => add(&mut self.learning.work),
            _ => grounds.rules().for_each(|rule| add(&mut self.work[rule])),
        }
    }

    /// The variables that were branched on, and how often, the most often first.
    pub(super) fn branched(&self) -> Vec<(String, u64)> {
        let counted = self.header.variables.iter().zip(self.decisions.iter().copied());
        let mut branched =
            Vec::from_iter(counted.filter(|own| own.1 > 0).map(|(variable, decisions)| {
                (self.header.placed(variable.name.clone(), variable), decisions)
            }));
        branched.sort_by_rank(|&(_, decisions)| !decisions);
        branched
    }

    /// The busiest rules first. Those of one name, as from `require` in a loop, count as one.
    fn work_by_name(&self) -> Vec<(&str, Work)> {
        let (mut places, mut named) = (HashMap::new(), Vec::new());
        for (rule, work) in self.header.rules.iter().zip(&self.work) {
            let place = *places.entry(&rule.name).or_insert_with(|| {
                named.push((&*rule.name, Work::default()));
                named.len() - 1
            });
            named[place].1.failures += work.failures;
            named[place].1.removals += work.removals;
        }
        named.extend(
            (self.learning.clauses > 0).then_some(("(learnt clauses)", self.learning.work)),
        );
        named.sort_by_rank(|&(_, work)| !work.removals);
        named.sort_by_rank(|&(_, work)| !work.failures);
        named
    }

    fn write_totals(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let End { nodes, failures, solutions, max_depth, ending } = self.totals;
        writeln!(f, "nodes      {nodes}\nfailures   {failures}")?;
        writeln!(f, "solutions  {}", solutions.saturating_sub(self.repeated))?;
        writeln!(f, "max depth  {max_depth}")?;
        if let Some(best) = self.best.filter(|_| self.nodes_seen == nodes) {
            writeln!(f, "objective  {best}")?;
        }
        if self.restarts > 0 {
            writeln!(f, "restarts   {}", self.restarts)?;
        }
        if let LearningWork { clauses: clauses @ 1.., atoms, backjumps, skipped, .. } =
            self.learning
        {
            writeln!(
                f,
                "learnt     {clauses}, of {:.1} atoms on average",
                atoms as f64 / clauses as f64
            )?;
            writeln!(f, "backjumps  {backjumps}, which skipped {skipped} levels in all")?;
        }
        if self.passes > 1 {
            writeln!(f, "passes     {}, counted together", self.passes)?;
        }
        match ending {
            _ if !self.has_ended => writeln!(f, "end        not recorded"),
            Ending::Answered => writeln!(f, "end        the question was answered"),
            Ending::Exhausted => writeln!(f, "end        no node was left to visit"),
            Ending::Stopped(limit) => writeln!(f, "end        {limit}"),
        }
    }

    fn write_rules(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_removals = self.header.level == Level::Removals;
        let named = self.work_by_name();
        let (busy, idle) = named.split_at(named.partition_point(|rule| !rule.1.is_idle()));
        if !busy.is_empty() {
            writeln!(f, "\n failures   removals  rule")?;
        }
        for (name, Work { failures, removals }) in busy {
            let removals = if has_removals { removals.to_string() } else { "?".to_owned() };
            writeln!(f, "{failures:>9}  {removals:>9}  {}", printable(name))?;
        }
        if !has_removals {
            return writeln!(f, "\nThe trace holds only decisions, so removals are not known.");
        }
        if !idle.is_empty() {
            writeln!(f, "\nnever pruned or failed")?;
        }
        idle.iter().try_for_each(|(name, _)| writeln!(f, "  {}", printable(name)))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_totals(f)?;
        if self.nodes_seen < self.totals.nodes {
            writeln!(f, "\nThe rest counts only the {} recorded nodes.", self.nodes_seen)?;
        }
        self.write_rules(f)?;
        if !self.tactics.is_empty() {
            writeln!(f, "\nsolutions      turns      nodes  tactic")?;
        }
        for TacticWork { tactic, turns, nodes, solutions } in &self.tactics {
            writeln!(f, "{solutions:>9}  {turns:>9}  {nodes:>9}  {tactic}")?;
        }
        let branched = self.branched();
        if !branched.is_empty() {
            writeln!(f, "\ndecisions  variable")?;
        }
        for (name, decisions) in branched.iter().take(MOST_BRANCHED) {
            writeln!(f, "{decisions:>9}  {}", printable(name))?;
        }
        Ok(())
    }
}
