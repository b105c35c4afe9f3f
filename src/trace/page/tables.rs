//! The distinct atoms and inferences of a trace, each put into words once. A search repeats itself,
//! so steps are small as places in these tables, and the script needs no grammar of its own.

use std::collections::HashMap;
use std::hash::Hash;

use serde::Serialize;

use crate::domain::Atom;
use crate::printable::printable;
use crate::trace::{Grounds, Header, Inferred, Level};

/// About how many bytes of JSON a place in a table takes, with its comma.
pub(super) const NUMBER_BYTES: usize = 6;

#[derive(Default, Serialize)]
pub(super) struct Tables {
    atoms: Table<i128, AtomRow>,
    inferences: Table<InferenceRow, InferenceRow>,
    texts: Table<String, String>,
    /// About how large they are as JSON.
    #[serde(skip)]
    pub bytes: usize,
}

/// Its variable, relation, value and words.
#[derive(Serialize)]
struct AtomRow(usize, String, String, String);

/// Its atom, words, source, rules and reason, the node of its learnt clause, and how many of those rules are at
/// work over their whole scope. The reason alone shows an argument.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct InferenceRow(
    Option<usize>,
    usize,
    Option<Source>,
    Vec<usize>,
    Vec<usize>,
    Option<u64>,
    usize,
);

/// Where a change comes from that is not inferred.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
enum Source {
    Given,
    Choice,
    Objective,
}

impl Tables {
    pub fn atom(&mut self, header: &Header, atom: Atom) -> usize {
        self.atoms.place(atom.key(), |_| {
            let (value, words) = (atom.value().to_string(), printable(&header.describe(atom)));
            self.bytes += 3 * NUMBER_BYTES + value.len() + words.len();
            AtomRow(atom.var().index(), atom.relation().to_string(), value, words)
        })
    }

    pub fn text(&mut self, words: String) -> usize {
        self.texts.place(words, |words| {
            self.bytes += NUMBER_BYTES + words.len();
            printable(words)
        })
    }

    pub fn change(&mut self, header: &Header, change: &Inferred) -> usize {
        self.inference(header, change, header.why(change))
    }

    pub fn failure(&mut self, header: &Header, failure: &Inferred) -> usize {
        // It also rests on whatever made its atom false.
        let refusal = failure.atom.filter(|_| header.level == Level::Removals).map(|atom| !atom);
        let reason = failure.reason.iter().copied().chain(refusal).collect();
        self.inference(
            header,
            &Inferred { reason, ..failure.clone() },
            header.describe_failure(failure),
        )
    }

    pub fn inference(&mut self, header: &Header, inferred: &Inferred, words: String) -> usize {
        let source = match inferred.grounds {
            Grounds::Decision | Grounds::Refutation => Some(Source::Choice),
            Grounds::Objective => Some(Source::Objective),
            _ => header.is_given(inferred).then_some(Source::Given),
        };
        let row = InferenceRow(
            inferred.atom.map(|atom| self.atom(header, atom)),
            self.text(words),
            source,
            inferred.grounds.rules().chain(inferred.other_rules.iter().copied()).collect(),
            inferred.reason.iter().map(|&atom| self.atom(header, atom)).collect(),
            if let Grounds::Learnt(node) = inferred.grounds { Some(node) } else { None },
            if inferred.argument.is_some() { 0 } else { inferred.grounds.rules().count() },
        );
        self.inferences.place(row, |row| {
            self.bytes += NUMBER_BYTES * (6 + inferred.reason.len() + inferred.other_rules.len());
            row.clone()
        })
    }
}

/// A row for each distinct key, in the order of their first use.
#[derive(Serialize)]
#[serde(transparent)]
struct Table<K, R> {
    rows: Vec<R>,
    #[serde(skip)]
    places: HashMap<K, usize>,
}

impl<K, R> Default for Table<K, R> {
    fn default() -> Self {
        Self { rows: Vec::new(), places: HashMap::new() }
    }
}

impl<K: Eq + Hash, R> Table<K, R> {
    fn place(&mut self, key: K, row: impl FnOnce(&K) -> R) -> usize {
        *self.places.entry(key).or_insert_with_key(|key| {
            self.rows.push(row(key));
            self.rows.len() - 1
        })
    }
}
