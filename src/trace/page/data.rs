//! As much of a trace as fits in a page, in the form that `script/trace.js` describes.

use std::collections::BTreeMap;
use std::io::BufRead;

use serde::Serialize;

use super::ending;
use super::model::PageModel;
use super::tables::{NUMBER_BYTES, Tables};
use crate::domain::{Atom, Relation};
use crate::model::Goal;
use crate::search::Pass;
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
    /// The inferences that changed a domain, node after node.
    changes: Vec<usize>,
    /// What to say of a root: its tactic, or else that it begins a further pass or follows a restart.
    roots: BTreeMap<usize, &'static str>,
    /// For each node that follows a backjump, the inference of its atom, if the trace has that.
    assertions: BTreeMap<usize, Option<usize>>,
    /// For each node at which a clause was learnt, its words and the negations of its atoms.
    clauses: BTreeMap<usize, (usize, Vec<usize>)>,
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

/// Its parent, decision, whether that is a refutation, how many changes it has, and how it ended.
#[derive(Serialize)]
struct NodeRow(Option<u64>, Option<usize>, bool, usize, Option<Outcome>);

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Solved,
    #[serde(untagged)]
    Failed(usize),
}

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
    /// Calls `is_full` if the trace is too large. It then reads on only to learn how the search ended.
    pub fn read(
        mut reader: Reader<impl BufRead>,
        is_full: impl FnOnce(),
    ) -> Result<(Self, Option<Notice>), ReadError> {
        let (mut data, mut replay) = (Self::default(), Replay::new(reader.header()));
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
        let mut data = Self::default();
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
            self.ending =
                Some(words::printable(&ending::words(header, end, pass, solutions, best)));
            self.totals = notice.map(|_| [end.nodes, end.failures, solutions]);
        }
        self.model = Some(PageModel::new(header));
        self.notice = notice.as_ref().map(Notice::to_string);
        notice
    }

    fn has_room_for(&self, event: &Event) -> bool {
        let bytes = self.tables.bytes + NUMBER_BYTES * (self.changes.len() + 5 * self.nodes.len());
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
                self.assertions.extend(visit.is_assertion.then_some((self.nodes.len(), None)));
                self.nodes.push(NodeRow(visit.parent, decision, visit.is_refutation, 0, None));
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
                self.add_change(header, &change, header.why(&change));
            }
            Event::Failure(mut failure) => {
                let words = header.describe_failure(&failure);
                // It also rests on whatever made its atom false.
                let refusal =
                    failure.atom.filter(|_| header.level == Level::Removals).map(|atom| !atom);
                failure.reason = failure.reason.iter().copied().chain(refusal).collect();
                let failure = self.tables.inference(header, &failure, words);
                self.latest().4 = Some(Outcome::Failed(failure));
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
                let facts =
                    clause.atoms.iter().map(|&atom| self.tables.atom(header, !atom)).collect();
                self.tables.bytes += NUMBER_BYTES * clause.atoms.len();
                self.clauses.insert(self.nodes.len() - 1, (words, facts));
            }
            Event::Cut => {}
        }
    }

    fn add_change(&mut self, header: &Header, change: &Inferred, words: String) {
        let inference = self.tables.inference(header, change, words);
        match self.assertions.get_mut(&(self.nodes.len() - 1)) {
            Some(own @ None) if header.level == Level::Removals => *own = Some(inference),
            _ => {
                self.changes.push(inference);
                self.latest().3 += 1;
            }
        }
    }

    /// Puts on the board what no change in the trace does.
    fn state(&mut self, header: &Header, atom: Atom, grounds: Grounds, words: &str) {
        let change = Inferred::new(Some(atom), grounds);
        self.add_change(header, &change, words.to_owned());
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
        self.latest().4 = Some(Outcome::Solved);
        self.progress.best = header.objective(values);
        self.solutions.push(Solution {
            node: self.nodes.len() - 1,
            is_new: self.progress.repeats.is_new(header, self.progress.pass, values),
            objective: self.progress.best.map(|best| best.to_string()),
            horizon: header.picture.horizon(values),
        });
    }

    fn latest(&mut self) -> &mut NodeRow {
        self.nodes.last_mut().expect("the reader refuses an event that belongs to no node")
    }
}
