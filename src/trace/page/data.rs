//! As much of a trace as fits in a page, in the form that `script/trace.js` describes.

use std::collections::BTreeMap;
use std::io::BufRead;

use serde::Serialize;

use super::model::PageModel;
use super::tables::{NUMBER_BYTES, Tables};
use crate::domain::Atom;
use crate::propagation::Reason;
use crate::trace::json::Replay;
use crate::trace::{Event, Grounds, Header, Inferred, Level, Notice, ReadError, Reader, words};

const MOST_NODES: usize = 200_000;
const MOST_BYTES: usize = 64_000_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Data {
    model: PageModel,
    tables: Tables,
    nodes: Vec<NodeRow>,
    /// The inferences that changed a domain, node after node.
    changes: Vec<usize>,
    /// What to say before a root that follows a restart or begins a further pass.
    marks: BTreeMap<usize, &'static str>,
    /// For each node that follows a backjump, the inference of its atom, if the trace has that.
    assertions: BTreeMap<usize, Option<usize>>,
    /// For each node at which a clause was learnt, its words.
    clauses: BTreeMap<usize, usize>,
    /// The words of the notice, if there is one.
    notice: Option<String>,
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

impl Data {
    pub fn read(mut reader: Reader<impl BufRead>) -> Result<(Self, Option<Notice>), ReadError> {
        let mut data = Self {
            model: PageModel::new(reader.header()),
            tables: Tables::default(),
            nodes: Vec::new(),
            changes: Vec::new(),
            marks: BTreeMap::new(),
            assertions: BTreeMap::new(),
            clauses: BTreeMap::new(),
            notice: None,
        };
        let mut replay = Replay::new(reader.header());
        let notice = loop {
            match replay.next(&mut reader)? {
                None => break reader.notice(),
                Some(event) if data.has_room_for(&event) => data.add(reader.header(), event),
                Some(_) => break Some(Notice::TooLarge { nodes: data.nodes.len() }),
            }
        };
        data.notice = notice.as_ref().map(Notice::to_string);
        Ok((data, notice))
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
        match event {
            Event::Node(visit) => {
                let decision = visit.decision.map(|atom| self.tables.atom(header, atom));
                self.assertions.extend(visit.is_assertion.then_some((self.nodes.len(), None)));
                self.nodes.push(NodeRow(visit.parent, decision, visit.is_refutation, 0, None));
            }
            Event::Change(change) => self.add_change(header, &change, header.why(&change)),
            Event::Failure(failure) => {
                let words = header.describe_failure(&failure);
                let failure = self.tables.inference(header, &failure, words);
                self.latest().4 = Some(Outcome::Failed(failure));
            }
            Event::Solution(values) => {
                if header.level == Level::Decisions {
                    self.spell_out(header, &values);
                }
                self.latest().4 = Some(Outcome::Solved);
            }
            Event::Pass(pass) => {
                self.marks.extend(words::pass(pass).map(|words| (self.nodes.len(), words)));
            }
            Event::Restart => {
                self.marks.entry(self.nodes.len()).or_insert("restart");
            }
            Event::Tactic(tactic) => _ = self.marks.insert(self.nodes.len(), tactic.name()),
            Event::Learnt(clause) => {
                let words = self.tables.text(header.describe_clause(&clause));
                self.clauses.insert(self.nodes.len() - 1, words);
            }
            Event::Cut | Event::End(_) => {}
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

    /// Puts a solution on the board where no removals lead to it.
    fn spell_out(&mut self, header: &Header, values: &[i64]) {
        for (index, (info, &value)) in header.variables.iter().zip(values).enumerate() {
            if !info.is_helper {
                let atom = Some(Atom::equal(header.var(index), value));
                let change =
                    Inferred { atom, grounds: Grounds::Decision, reason: Reason::default() };
                self.add_change(header, &change, "in this solution".to_owned());
            }
        }
    }

    fn latest(&mut self) -> &mut NodeRow {
        self.nodes.last_mut().expect("the reader refuses an event that belongs to no node")
    }
}
