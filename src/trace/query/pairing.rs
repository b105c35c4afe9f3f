//! Lays two trees over each other, for as far as they make the same decisions.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use super::QueryError;
use crate::domain::Atom;
use crate::ranking::SortByRank;
use crate::trace::{Header, Trace, VarInfo};

/// A place where the trees stop being the same.
pub(super) struct Parting {
    /// The last node that they share there, in each; `None` for a root that only one has.
    pub shared: Option<[usize; 2]>,
    /// The nodes below it that each has to itself.
    pub own: [Range<usize>; 2],
}

impl Parting {
    /// How many more nodes the second has than the first.
    pub fn growth(&self) -> isize {
        self.own[1].len() as isize - self.own[0].len() as isize
    }
}

pub(super) struct Pairing<'a> {
    pub traces: [&'a Trace; 2],
    /// For each trace, the other's place for each of its variables. Helpers need not have one.
    twins: [Vec<Option<usize>>; 2],
    /// The nodes that the same decisions lead to, in order.
    pub pairs: Vec<[usize; 2]>,
    /// In order. Their nodes and the pairs are all the nodes that there are.
    pub partings: Vec<Parting>,
}

impl<'a> Pairing<'a> {
    pub fn new(traces @ [a, b]: [&'a Trace; 2]) -> Result<Self, QueryError> {
        let twins =
            [twins(a.header(), b.header(), "first")?, twins(b.header(), a.header(), "second")?];
        let mut pairing = Self { traces, twins, pairs: Vec::new(), partings: Vec::new() };
        let mut pending = pairing.pair_roots();
        while let Some(pair @ [x, y]) = pending.pop() {
            pairing.pairs.push(pair);
            let mut own = [x + 1..x + a.nodes()[x].size, y + 1..y + b.nodes()[y].size];
            while own.iter().all(|own| !own.is_empty()) {
                let next @ [x, y] = [own[0].start, own[1].start];
                let (one, other) = (&a.nodes()[x], &b.nodes()[y]);
                if one.decision.and_then(|atom| pairing.translate(0, atom)) != other.decision {
                    break;
                }
                pending.push(next);
                (own[0].start, own[1].start) = (x + one.size, y + other.size);
            }
            if own.iter().any(|own| !own.is_empty()) || !pairing.end_alike(pair) {
                pairing.partings.push(Parting { shared: Some(pair), own });
            }
        }
        pairing.pairs.sort_by_rank(|pair| pair[0] as u64);
        pairing.partings.sort_by_key(|parting| {
            (parting.own[0].start, parting.own[1].start, Reverse(parting.shared))
        });
        Ok(pairing)
    }

    /// An atom of the trace on `side`, as one of the other.
    pub fn translate(&self, side: usize, atom: Atom) -> Option<Atom> {
        let twin = self.traces[1 - side].header().var(self.twins[side][atom.var().index()]?);
        Some(Atom::new(twin, atom.relation(), atom.value()))
    }

    /// Pairs the roots of each kind of pass in order.
    fn pair_roots(&mut self) -> Vec<[usize; 2]> {
        let [a, b] = self.traces;
        let mut waiting = HashMap::<_, VecDeque<_>>::new();
        for root in b.roots() {
            waiting.entry(b.nodes()[root].pass as u8).or_default().push_back(root);
        }
        let subtree = |trace: &Trace, root: usize| root..root + trace.nodes()[root].size;
        let nothing = |trace: &Trace| trace.nodes().len()..trace.nodes().len();
        let mut pairs = Vec::new();
        for root in a.roots() {
            match waiting.get_mut(&(a.nodes()[root].pass as u8)).and_then(VecDeque::pop_front) {
                Some(twin) => pairs.push([root, twin]),
                None => self
                    .partings
                    .push(Parting { shared: None, own: [subtree(a, root), nothing(b)] }),
            }
        }
        for root in waiting.into_values().flatten() {
            self.partings.push(Parting { shared: None, own: [nothing(a), subtree(b, root)] });
        }
        pairs
    }

    fn end_alike(&self, [x, y]: [usize; 2]) -> bool {
        let (one, other) = (&self.traces[0].nodes()[x], &self.traces[1].nodes()[y]);
        match (&one.solution, &other.solution) {
            (Some(one), Some(other)) => (self.traces[0].header().variables.iter())
                .zip(one.iter().zip(&self.twins[0]))
                .filter(|(variable, _)| !variable.is_helper)
                .all(|(_, (&value, twin))| twin.is_some_and(|twin| other[twin] == value)),
            (None, None) => one.failure.is_some() == other.failure.is_some(),
            _ => false,
        }
    }
}

/// The place in `other` of each variable of `one`, which is the trace called `which`.
fn twins(one: &Header, other: &Header, which: &str) -> Result<Vec<Option<usize>>, QueryError> {
    fn key(variable: &VarInfo) -> (&str, bool, Option<&[String]>) {
        (
            &variable.name,
            variable.is_helper,
            (!variable.is_boolean).then_some(&variable.value_names),
        )
    }
    let mut places = HashMap::<_, VecDeque<_>>::new();
    for (place, variable) in other.variables.iter().enumerate() {
        places.entry(key(variable)).or_default().push_back(place);
    }
    let twin = |variable| match places.get_mut(&key(variable)).and_then(VecDeque::pop_front) {
        None if !variable.is_helper => Err(QueryError::Invalid(format!(
            "the traces are over different variables: {:?} of the {which} is not in the other",
            variable.name
        ))),
        twin => Ok(twin),
    };
    one.variables.iter().map(twin).collect()
}
