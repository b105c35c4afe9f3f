//! What is known of the answer, and what may yet be shown.

use std::collections::HashSet;

use crate::domain::{Atom, Domain, Domains, Relation, Var};
use crate::model::{Model, Solution};

/// A variable with up to this many values is spoken of value by value, and any other by its bounds.
const MOST_LISTED: u64 = 16;

/// Of a variable with more values than this, only the bounds are doubted.
const MOST_DOUBTED: u64 = 64;

pub(super) struct Position {
    /// The answer's variables.
    pub vars: Vec<Var>,
    pub domains: Domains,
    /// By variable, its values in the solutions that have been seen.
    seen: Vec<Domain>,
}

impl Position {
    pub fn new(model: &Model) -> Self {
        let vars = model.all_vars().iter().copied().filter(|&var| model.is_asked(var)).collect();
        let seen = vec![Domain::from_ranges([]); model.all_vars().len()];
        Self { vars, domains: model.declared_domains(), seen }
    }

    pub fn facts_about(&self, vars: impl IntoIterator<Item = Var>) -> impl Iterator<Item = Atom> {
        let now = self.domains.past(self.domains.trail().len());
        vars.into_iter().flat_map(move |var| now.describe(var))
    }

    pub fn facts(&self) -> Vec<Atom> {
        self.facts_about(self.vars.iter().copied()).collect()
    }

    pub fn is_settled(&self) -> bool {
        self.vars.iter().all(|&var| self.domains.is_fixed(var))
    }

    pub fn is_seen_always(&self, fact: Atom) -> bool {
        self.seen[fact.var().index()].values().all(|value| fact.accepts(value))
    }

    pub fn forget_solutions(&mut self) {
        self.seen.fill(Domain::from_ranges([]));
    }

    pub fn see(&mut self, solution: &Solution) {
        for &var in &self.vars {
            let (seen, value) = (&mut self.seen[var.index()], solution.get(var));
            *seen = Domain::from_ranges(seen.ranges().chain([value..=value]));
        }
    }

    /// The open atoms about `var` that no solution has yet been seen to satisfy.
    pub fn doubts_about(&self, var: Var) -> Vec<Atom> {
        let (seen, size) = (&self.seen[var.index()], self.domains.size(var));
        let only = seen.bounds().filter(|(min, max)| min == max).map(|own| own.0);
        let mut doubts =
            Vec::from_iter(only.filter(|_| size > 2).map(|own| Atom::not_equal(var, own)));
        if size > MOST_LISTED {
            doubts.extend(
                only.iter()
                    .flat_map(|own| [Atom::at_most(var, own - 1), Atom::at_least(var, own + 1)]),
            );
        }
        if size <= MOST_LISTED || size <= MOST_DOUBTED && only.is_none() {
            let unseen = self.domains.values(var).filter(|&value| !seen.contains(value));
            doubts.extend(unseen.map(|value| Atom::equal(var, value)));
        }
        doubts.retain(|&doubt| !self.domains.is_false(doubt));
        doubts
    }

    pub fn doubts(&self) -> Vec<Atom> {
        self.vars.iter().flat_map(|&var| self.doubts_about(var)).collect()
    }

    /// Atoms that together say what `atom` does, as a person would put it.
    pub fn plainly(&self, atom: Atom) -> Vec<Atom> {
        let (var, declared) = (atom.var(), self.domains.past(0));
        let values = declared.domain(var);
        if atom.relation() == Relation::Equal || values.size() > MOST_LISTED {
            return vec![atom];
        }
        match values.values().partition::<Vec<i64>, _>(|&value| atom.accepts(value)) {
            (only, _) if only.len() == 1 => vec![Atom::equal(var, only[0])],
            (_, others) => others.into_iter().map(|value| Atom::not_equal(var, value)).collect(),
        }
    }

    /// Puts each of `facts` plainly, and only once.
    pub fn reword(&self, facts: &mut Vec<Atom>) {
        let mut seen = HashSet::new();
        let plain = facts.iter().flat_map(|&fact| self.plainly(fact));
        *facts = plain.filter(|fact| seen.insert(fact.key())).collect();
    }

    /// What `atom` says that is not yet known.
    pub fn news(&self, atom: Atom) -> impl Iterator<Item = Atom> {
        self.plainly(atom).into_iter().filter(|&part| !self.domains.is_true(part))
    }
}
