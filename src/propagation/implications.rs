//! The trail as an implication graph: for each true atom, the earlier ones that it follows from.
//!
//! An entry states one request, but makes many atoms true. Some follow from the request alone, as
//! `x ≠ 1` from `x ≥ 3`. Others need earlier entries too, as when `x ≥ 3` lands on 5 past two holes.
//! Constraints explain only requests, and the steps from there to an atom are made here.

use std::collections::HashSet;

use super::{Engine, Inference};
use crate::domain::{Atom, Domains, Edit, Entry, Relation, Source};

/// No limit is looked at while a core is traced, so one that takes more steps than this is given up.
const MOST_STEPS_FOR_A_CORE: u64 = 1 << 22;

/// A true atom, with the place of the entry that made it so.
#[derive(Clone, Copy)]
pub(crate) struct Fact {
    pub place: usize,
    pub atom: Atom,
}

/// The entries from `start` on, each of which states one atom. What came before is taken as given.
#[derive(Clone, Copy)]
pub(crate) struct Implications<'a> {
    pub engine: &'a Engine,
    pub start: usize,
}

impl Implications<'_> {
    #[inline]
    fn domains(&self) -> &Domains {
        &self.engine.domains
    }

    /// What was asked at the place of `fact`.
    #[inline]
    pub fn request(&self, fact: Fact) -> Atom {
        let Edit::Atom(relation, value) = self.domains().trail()[fact.place].edit else {
            unreachable!("each entry states one atom")
        };
        Atom::new(fact.atom.var(), relation, value)
    }

    /// Roughly how many steps its antecedents take to find.
    #[inline]
    pub fn cost(&self, fact: Fact) -> u64 {
        self.engine.reason_cost(self.domains().trail()[fact.place].source)
    }

    /// Appends a true `atom`, unless it is given.
    #[inline]
    fn push(&self, atom: Atom, facts: &mut Vec<Fact>) {
        debug_assert!(self.domains().is_true(atom), "a reason is true");
        let Some(place) = self.made_true(atom) else { return };
        let mut fact = Fact { place, atom };
        // In a wide domain, one bound serves for many values that it has passed.
        if atom.relation() == Relation::NotEqual && !self.domains().is_word(atom.var()) {
            fact.atom = weakened(self.request(fact), atom);
        }
        facts.push(fact);
    }

    /// An atom of a one-word domain often has a literal, which spares a walk through its history.
    #[inline]
    fn made_true(&self, atom: Atom) -> Option<usize> {
        let (domains, literals) = (self.domains(), &self.engine.reflexes.literals);
        if domains.is_word(atom.var()) {
            if domains.past(self.start).is_true(atom) {
                return None;
            } else if let Some(lit) = literals.find(atom).filter(|&lit| literals.is_true(lit)) {
                return Some(literals.place(lit));
            }
        }
        domains.made_true(atom, self.start)
    }

    /// Appends facts that cannot all hold, after a failure. False if it was only a choice that failed.
    pub fn conflict(&self, facts: &mut Vec<Fact>) -> bool {
        let failure = self.domains().failure().expect("there was a failure");
        let (place, refused) = (self.domains().trail().len(), failure.refused);
        if let Some(refused) = refused.filter(|_| !matches!(failure.source, Source::Clause(_))) {
            self.push(!refused, facts);
        }
        let inference = Inference::new(self.domains(), place, refused, failure.hint);
        self.reason(failure.source, inference, refused, facts)
    }

    /// After a failure, the decisions before the place `end` that it follows from, each with the atom that
    /// was needed of it. `None` if it rests on any other choice, or takes too long to tell.
    pub fn core(&self, end: usize) -> Option<Vec<(Atom, Atom)>> {
        let (mut facts, mut core, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        if !self.conflict(&mut facts) {
            let failure =
                self.domains().failure().filter(|last| last.source == Source::Decision)?;
            core.extend(failure.refused.map(|refused| (refused, refused)));
        }
        let mut steps_left = MOST_STEPS_FOR_A_CORE;
        while let Some(fact) = facts.pop() {
            if !seen.insert((fact.place, fact.atom.key())) {
                continue;
            }
            steps_left = steps_left.checked_sub(self.cost(fact))?;
            if !self.antecedents(fact, &mut facts) {
                let request = self.request(fact);
                if fact.place >= end
                    || self.domains().trail()[fact.place].source != Source::Decision
                {
                    return None;
                }
                let is_implied = request.implies(fact.atom);
                core.push((
                    request,
                    if is_implied { weakened(request, fact.atom) } else { request },
                ));
            }
        }
        Some(core)
    }

    /// Appends earlier facts that imply `fact`. False if it rests on a choice.
    #[inline]
    pub fn antecedents(&self, fact: Fact, facts: &mut Vec<Fact>) -> bool {
        let (entry, request) = (&self.domains().trail()[fact.place], self.request(fact));
        let mut needed = request;
        if request.implies(fact.atom) {
            needed = weakened(request, fact.atom);
        } else if entry.previous as usize > self.start {
            self.push_remainder(fact, request, facts);
        }
        let inference = Inference::new(self.domains(), fact.place, Some(request), entry.hint);
        self.reason(entry.source, inference, Some(needed), facts)
    }

    #[inline]
    fn reason(
        &self,
        source: Source,
        inference: Inference<'_>,
        needed: Option<Atom>,
        facts: &mut Vec<Fact>,
    ) -> bool {
        match source {
            Source::Decision | Source::Refutation | Source::Assumption => return false,
            Source::Objective => {}
            Source::Clause(clause) => {
                let literals = &self.engine.reflexes.literals;
                for lit in self.engine.reflexes.clauses.lits(clause).map(|lit| !lit) {
                    if literals.is_true(lit)
                        && literals.place(lit) >= self.start
                        && lit.number() > 0
                    {
                        facts.push(Fact { place: literals.place(lit), atom: literals.atom(lit) });
                    }
                }
            }
            Source::Constraint(constraint) => {
                let inference = inference.relaxed(needed, self.domains().past(self.start));
                for &atom in &*self.engine.justify(constraint, &inference) {
                    self.push(atom, facts);
                }
            }
        }
        true
    }

    /// The earlier entries for the variable of `fact`, the latest first.
    #[inline]
    fn changes_before(&self, fact: Fact) -> impl Iterator<Item = (usize, &Entry)> {
        let changes = self.domains().changes_from(self.domains().trail()[fact.place].previous);
        changes.take_while(|&(place, _)| place >= self.start)
    }

    /// Appends what else was known of its variable, without which `request` does not imply `fact`.
    fn push_remainder(&self, fact: Fact, request: Atom, facts: &mut Vec<Fact>) {
        let (var, value, edge) = (fact.atom.var(), fact.atom.value(), request.value());
        let passed = match fact.atom.relation() {
            Relation::AtLeast => edge..value,
            Relation::AtMost => value + 1..edge + 1,
            _ => return self.push_requests(fact, request, facts),
        };
        if request.relation() == Relation::NotEqual {
            self.push(Atom::new(var, fact.atom.relation(), edge), facts);
        }
        // Most often a bound has moved by just the value that was asked.
        if passed.end - passed.start <= i64::from(request.relation() == Relation::NotEqual) {
            return;
        }
        for (place, entry) in self.changes_before(fact) {
            if let Edit::Atom(Relation::NotEqual, hole) = entry.edit
                && passed.contains(&hole)
            {
                facts.push(Fact { place, atom: Atom::not_equal(var, hole) });
            }
        }
    }

    /// Appends the earlier requests about the variable of `fact` that later ones do not imply.
    fn push_requests(&self, fact: Fact, request: Atom, facts: &mut Vec<Fact>) {
        let (mut low, mut high) = (i64::MIN, i64::MAX);
        let mut is_news = |atom: Atom| match atom.relation() {
            Relation::AtLeast if atom.value() > low => {
                low = atom.value();
                true
            }
            Relation::AtMost if atom.value() < high => {
                high = atom.value();
                true
            }
            relation => relation == Relation::NotEqual && (low..=high).contains(&atom.value()),
        };
        is_news(request);
        for (place, _) in self.changes_before(fact) {
            let atom = self.request(Fact { place, ..fact });
            facts.extend(is_news(atom).then_some(Fact { place, atom }));
        }
    }

    /// One atom that implies `fact` and `other`, which became true at the same place, and did so too.
    #[inline]
    pub fn merged(&self, fact: Fact, other: Atom) -> Atom {
        if fact.atom.implies(other) {
            return fact.atom;
        } else if other.implies(fact.atom) {
            return other;
        }
        let request = self.request(fact);
        let (a, b) = (weakened(request, fact.atom), weakened(request, other));
        if a.implies(b) { a } else { b }
    }
}

/// For a `request` that is a bound, the weakest bound on that side which implies `atom`.
#[inline]
fn weakened(request: Atom, atom: Atom) -> Atom {
    match (request.relation(), atom.relation()) {
        (Relation::AtLeast, Relation::NotEqual) => Atom::at_least(atom.var(), atom.value() + 1),
        (Relation::AtMost, Relation::NotEqual) => Atom::at_most(atom.var(), atom.value() - 1),
        (Relation::AtLeast | Relation::AtMost, _) => atom,
        _ => request,
    }
}
