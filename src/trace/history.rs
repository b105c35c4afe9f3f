//! The atoms that were imposed from a root to a node, and which of them make an atom true.

use std::collections::HashMap;

use super::Header;
use crate::domain::{Atom, Domain, Domains, Mark, Relation};

/// A variable's bounds after one of its steps.
struct Bounds {
    step: usize,
    min: i64,
    max: i64,
}

pub(super) struct History {
    domains: Domains,
    /// Each with the moment before it.
    steps: Vec<(Atom, Mark)>,
    /// By variable. Bounds only tighten, so these can be bisected.
    bounds: Vec<Vec<Bounds>>,
    /// The step `x ≠ v`, by variable and value.
    removals: HashMap<(usize, i64), usize>,
}

impl History {
    pub fn new(header: &Header) -> Self {
        let bounds = header.variables.iter().map(|_| Vec::new()).collect();
        Self {
            domains: header.declared_domains(),
            steps: Vec::new(),
            bounds,
            removals: HashMap::new(),
        }
    }

    pub fn atom(&self, step: usize) -> Atom {
        self.steps[step].0
    }

    pub fn push(&mut self, atom: Atom) {
        let (var, step) = (atom.var(), self.steps.len());
        self.steps.push((atom, self.domains.mark()));
        self.domains.impose(atom).expect("a search or a replay has imposed it");
        let (min, max) = (self.domains.min(var), self.domains.max(var));
        self.bounds[var.index()].push(Bounds { step, min, max });
        if atom.relation() == Relation::NotEqual {
            self.removals.entry((var.index(), atom.value())).or_insert(step);
        }
    }

    /// Keeps only the first `count` steps.
    pub fn truncate(&mut self, count: usize) {
        let Some(&(_, mark)) = self.steps.get(count) else { return };
        self.domains.undo_to(mark);
        for (atom, _) in self.steps.drain(count..) {
            let key = (atom.var().index(), atom.value());
            self.bounds[key.0].pop();
            if self.removals.get(&key).is_some_and(|&step| step >= count) {
                self.removals.remove(&key);
            }
        }
    }

    /// The step after which `atom` was first true, if the declared domain does not say it already.
    pub fn completing(&self, atom: Atom) -> Option<usize> {
        let (history, value) = (&self.bounds[atom.var().index()], atom.value());
        let is_true = |&Bounds { min, max, .. }: &Bounds| match atom.relation() {
            Relation::NotEqual => value < min || max < value,
            _ => atom.accepts(min) && atom.accepts(max),
        };
        let by_bounds = history.get(history.partition_point(|bounds| !is_true(bounds)));
        let by_removal = self.removals.get(&(atom.var().index(), value));
        let by_removal = by_removal.filter(|_| atom.relation() == Relation::NotEqual);
        by_bounds.map(|bounds| bounds.step).into_iter().chain(by_removal.copied()).min()
    }

    /// What else must be true for `step`, which completes `atom`, to imply it.
    pub fn remainder(&self, header: &Header, atom: Atom, step: usize) -> Vec<Atom> {
        let (var, value, last) = (atom.var(), atom.value(), self.steps[step].0);
        // The bound came to rest past holes, which earlier steps had made.
        let holes = |low: i64, high: i64| {
            let declared = header.declared(atom).ranges();
            let within = declared.flat_map(move |run| low.max(*run.start())..=high.min(*run.end()));
            within.map(move |hole| Atom::not_equal(var, hole))
        };
        let edge = last.value();
        let mut remainder = match (atom.relation(), last.relation()) {
            (Relation::NotEqual, _) | (_, Relation::Equal) => vec![],
            (Relation::Equal, _) => vec![Atom::at_least(var, value), Atom::at_most(var, value)],
            (Relation::AtLeast, Relation::NotEqual) => {
                holes(edge + 1, value - 1).chain([Atom::at_least(var, edge)]).collect()
            }
            (Relation::AtMost, Relation::NotEqual) => {
                holes(value + 1, edge - 1).chain([Atom::at_most(var, edge)]).collect()
            }
            (Relation::AtLeast, _) => holes(edge, value - 1).collect(),
            (Relation::AtMost, _) => holes(value + 1, edge).collect(),
        };
        remainder.retain(|&part| !header.declares(part));
        remainder
    }
}

impl Header {
    pub(super) fn declared(&self, atom: Atom) -> &Domain {
        &self.variables[atom.var().index()].domain
    }

    /// Whether `atom` is true of all the values that its variable was declared with.
    pub(super) fn declares(&self, atom: Atom) -> bool {
        let domain = self.declared(atom);
        match atom.relation() {
            Relation::NotEqual => !domain.contains(atom.value()),
            _ => domain.bounds().is_some_and(|(min, max)| atom.accepts(min) && atom.accepts(max)),
        }
    }
}
