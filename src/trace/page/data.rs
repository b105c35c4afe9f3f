//! As much of a trace as fits in a page, in the form that `script/trace.js` describes.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::BufRead;

use serde::Serialize;

use super::ending;
use super::model::PageModel;
use super::steps::{Outcome, Steps};
use super::tables::{NUMBER_BYTES, Tables};
use crate::domain::{Atom, Relation};
use crate::model::Goal;
use crate::search::Pass;
use crate::trace::fold::Folding;
use crate::trace::json::Replay;
use crate::trace::repeats::Repeats;
use crate::trace::{
    End, Event, Grounds, Header, Inferred, Level, Notice, ReadError, Reader, Trace, words,
};

const MOST_NODES: usize = 200_000;
const MOST_BYTES: usize = 64_000_000;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Data {
    model: Option<PageModel>,
    tables: Tables,
    nodes: Vec<NodeRow>,
    steps: Steps,
    /// The same with the changes of auxiliary variables, if the model has any.
    raw_steps: Option<Steps>,
    /// What to say of a root: its tactic, or else that it begins a further pass or follows a restart.
    roots: BTreeMap<usize, &'static str>,
    /// For each node at which a clause was learnt, its words and the negations of its atoms. Each of those comes
    /// with the facts that stand for it when auxiliary variables are folded.
    clauses: BTreeMap<usize, (usize, Vec<Fact>)>,
    solutions: Vec<Solution>,
    /// Each node that proves a better bound on the objective, and that bound.
    bounds: Vec<(usize, String)>,
    ending: Option<String>,
    /// The totals of a search that the page holds only a part of.
    totals: Option<[u64; 3]>,
    notice: Option<String>,
    side: Option<Side>,
    #[serde(skip)]
    progress: Progress,
}

/// Its parent, its decision, and whether that is a refutation.
#[derive(Serialize)]
struct NodeRow(Option<u64>, Option<usize>, bool);

#[derive(Serialize)]
struct Fact(usize, Vec<usize>);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Solution {
    node: usize,
    is_new: bool,
    objective: Option<String>,
    /// When its last task ends.
    horizon: Option<i64>,
}

/// Which of two searches it is, and the node at which it parts from the other.
#[derive(Serialize)]
struct Side {
    name: &'static str,
    parting: Option<usize>,
}

#[derive(Default)]
struct Progress {
    pass: Pass,
    folding: Folding,
    /// The nodes of the branch, from the root down.
    path: Vec<u64>,
    /// How an optimisation is looking for a better solution. It lasts across restarts.
    tactic: Option<&'static str>,
    repeats: Repeats,
    best: Option<i64>,
    /// No solution costs less.
    floor: Option<i64>,
    /// Whether the latest change rests on no choice.
    is_at_root: bool,
    is_full: bool,
    end: Option<End>,
}

impl Data {
    fn new(header: &Header, offers_raw_steps: bool) -> Self {
        let has_raw_steps =
            offers_raw_steps && header.level == Level::Removals && header.hides_any();
        let progress = Progress { folding: Folding::new(header, false), ..Progress::default() };
        Self { raw_steps: has_raw_steps.then(Steps::default), progress, ..Self::default() }
    }

    fn each_view(&mut self, change: impl FnMut(&mut Steps)) {
        std::iter::once(&mut self.steps).chain(&mut self.raw_steps).for_each(change);
    }

    /// Calls `is_full` if the trace is too large. It then reads on only to learn how the search ended.
    pub fn read(
        mut reader: Reader<impl BufRead>,
        is_full: impl FnOnce(),
    ) -> Result<(Self, Option<Notice>), ReadError> {
        let (mut data, mut replay) =
            (Self::new(reader.header(), true), Replay::new(reader.header()));
        while !data.progress.is_full
            && let Some(event) = replay.next(&mut reader)?
        {
            data.add(reader.header(), event);
        }
        if data.progress.is_full {
            is_full();
            if let Some(Ok(Event::End(end))) = reader.by_ref().last() {
                data.progress.end = Some(end);
            }
        }
        let notice = data.finish(reader.header(), reader.notice());
        Ok((data, notice))
    }

    /// One of two searches that are compared.
    pub fn beside(trace: &Trace, name: &'static str, parting: Option<usize>) -> Self {
        let mut data = Self::new(trace.header(), false);
        trace.events().for_each(|event| data.add(trace.header(), event));
        data.finish(trace.header(), trace.notice());
        data.side = Some(Side { name, parting: parting.filter(|&node| node < data.nodes.len()) });
        data
    }

    fn finish(&mut self, header: &Header, notice: Option<Notice>) -> Option<Notice> {
        let Progress { is_full, end, pass, best, .. } = self.progress;
        let notice = is_full.then_some(Notice::TooLarge { nodes: self.nodes.len() }).or(notice);
        let repeated = self.solutions.iter().filter(|solution| !solution.is_new).count() as u64;
        if let Some(end) = end {
            let solutions = end.solutions.saturating_sub(repeated);
            let best = best.filter(|_| end.solutions == self.solutions.len() as u64);
            self.ending = Some(crate::printable::printable(&ending::words(
                header, end, pass, solutions, best,
            )));
            self.totals = notice.map(|_| [end.nodes, end.failures, solutions]);
        }
        self.model = Some(PageModel::new(header));
        self.notice = notice.as_ref().map(Notice::to_string);
        notice
    }

    fn has_room_for(&self, event: &Event) -> bool {
        let steps = self.steps.numbers() + self.raw_steps.as_ref().map_or(0, Steps::numbers);
        let bytes = self.tables.bytes + NUMBER_BYTES * (steps + 3 * self.nodes.len());
        match event {
            Event::Node(_) => bytes < MOST_BYTES && self.nodes.len() < MOST_NODES,
            Event::Change(_) => bytes < MOST_BYTES,
            _ => true,
        }
    }

    fn add(&mut self, header: &Header, event: Event) {
        self.progress.is_full |= !self.has_room_for(&event);
        match event {
            Event::End(end) => self.progress.end = Some(end),
            _ if self.progress.is_full => {}
            Event::Node(visit) => {
                let decision = visit.decision.map(|atom| self.tables.atom(header, atom));
                self.nodes.push(NodeRow(visit.parent, decision, visit.is_refutation));
                self.each_view(|steps| steps.begin_node(visit.is_assertion));
                let Progress { folding, path, .. } = &mut self.progress;
                path.truncate(path.partition_point(|&above| Some(above) <= visit.parent));
                folding.enter(header, path.len(), visit.decision, visit.is_assertion);
                path.push(visit.id);
                self.progress.is_at_root = visit.parent.is_none();
                if let Some(goal) = header.goal.filter(|_| visit.id == 0) {
                    let least = header.variables[goal.cost.index()].domain.values().next();
                    least.into_iter().for_each(|least| self.raise_floor(goal, least));
                }
                if self.progress.is_at_root {
                    self.roots
                        .extend(self.progress.tactic.map(|name| (self.nodes.len() - 1, name)));
                    for &given in &header.givens {
                        self.state(header, given, Grounds::Assumption, "given");
                    }
                }
            }
            Event::Change(change) => {
                self.follow_bound(header, &change);
                let folded = self.progress.folding.change(header, &change);
                for (steps, change) in views(&mut self.steps, folded, &mut self.raw_steps, &change)
                {
                    steps.add_change(self.tables.change(header, &change));
                }
            }
            Event::Failure(failure) => {
                let folded = Some(self.progress.folding.failure(header, &failure));
                for (steps, failure) in
                    views(&mut self.steps, folded, &mut self.raw_steps, &failure)
                {
                    steps.end_node(Outcome::Failed(self.tables.failure(header, &failure)));
                }
            }
            Event::Solution(values) => self.add_solution(header, &values),
            Event::Pass(pass) => {
                self.progress.pass = pass;
                self.progress.tactic = (pass == Pass::Optimum).then_some("branch and bound");
                self.roots.extend(words::pass(pass).map(|words| (self.nodes.len(), words)));
            }
            Event::Restart => _ = self.roots.entry(self.nodes.len()).or_insert("restart"),
            Event::Tactic(tactic) => self.progress.tactic = Some(tactic.name()),
            Event::Learnt(clause) => {
                let words = self.tables.text(header.describe_clause(&clause));
                let fact = |&atom: &Atom| {
                    let shown = self.progress.folding.facts_behind(header, !atom);
                    self.tables.bytes += NUMBER_BYTES * (1 + shown.len());
                    let shown = shown.iter().map(|&own| self.tables.atom(header, own)).collect();
                    Fact(self.tables.atom(header, !atom), shown)
                };
                let facts = clause.atoms.iter().map(fact).collect();
                self.clauses.insert(self.nodes.len() - 1, (words, facts));
            }
            Event::Cut => {}
        }
    }

    /// Puts on the board what no change in the trace does.
    fn state(&mut self, header: &Header, atom: Atom, grounds: Grounds, words: &str) {
        let change = Inferred::new(Some(atom), grounds);
        self.steps.add_statement(self.tables.inference(header, &change, words.to_owned()));
    }

    /// A root's changes before any choice hold in every solution that is still wanted.
    fn follow_bound(&mut self, header: &Header, change: &Inferred) {
        let progress = &mut self.progress;
        progress.is_at_root &= !matches!(change.grounds, Grounds::Decision | Grounds::Refutation);
        if let (true, Some(goal), Some(atom)) = (progress.is_at_root, header.goal, change.atom)
            && atom.var().index() == goal.cost.index()
            && matches!(atom.relation(), Relation::AtLeast | Relation::Equal)
        {
            self.raise_floor(goal, atom.value());
        }
    }

    fn raise_floor(&mut self, goal: Goal, floor: i64) {
        if self.progress.floor < Some(floor) {
            self.progress.floor = Some(floor);
            let bound = if goal.maximises { floor.saturating_neg() } else { floor };
            self.bounds.push((self.nodes.len() - 1, bound.to_string()));
        }
    }

    fn add_solution(&mut self, header: &Header, values: &[i64]) {
        if header.level == Level::Decisions {
            for (index, (info, &value)) in header.variables.iter().zip(values).enumerate() {
                let atom = Atom::equal(header.var(index), value);
                if !info.is_helper && !header.givens.contains(&atom) {
                    self.state(header, atom, Grounds::Decision, "in this solution");
                }
            }
        }
        self.each_view(|steps| steps.end_node(Outcome::Solved));
        self.progress.best = header.objective(values);
        self.solutions.push(Solution {
            node: self.nodes.len() - 1,
            is_new: self.progress.repeats.is_new(header, self.progress.pass, values),
            objective: self.progress.best.map(|best| best.to_string()),
            horizon: header.picture.horizon(values),
        });
    }
}

/// The lists of steps that an inference goes in, each with the inference as it is shown there.
fn views<'a, 'b>(
    steps: &'a mut Steps,
    folded: Option<Cow<'b, Inferred>>,
    raw_steps: &'a mut Option<Steps>,
    raw: &'b Inferred,
) -> impl Iterator<Item = (&'a mut Steps, Cow<'b, Inferred>)> {
    let raw = raw_steps.as_mut().map(|steps| (steps, Cow::Borrowed(raw)));
    folded.map(|folded| (steps, folded)).into_iter().chain(raw)
}
