//! Why an inference was made. Reasons are lazy: nothing is stored until somebody asks.

use std::ops::Deref;

use smallvec::SmallVec;

use crate::domain::{Atom, Domains, Past, Relation, Var};
use crate::ranking::SortByRank;

/// Something that a constraint concluded, which [`explain`](crate::Constraint::explain) is asked about.
pub struct Inference<'a> {
    pub(super) atom: Option<Atom>,
    pub(super) hint: u32,
    pub(super) past: Past<'a>,
    needed: Option<Atom>,
    given: Past<'a>,
}

impl<'a> Inference<'a> {
    /// The request for `atom`, or the failure, when the trail of `domains` reached as far as `place`.
    #[inline]
    pub(crate) fn new(domains: &'a Domains, place: usize, atom: Option<Atom>, hint: u32) -> Self {
        Self { atom, hint, past: domains.past(place), needed: atom, given: domains.past(0) }
    }

    /// The same, where it is enough to account for `needed`, and all that was true in `given` is free.
    #[inline]
    pub(crate) fn relaxed(self, needed: Option<Atom>, given: Past<'a>) -> Self {
        Self { needed, given, ..self }
    }

    /// What the reason must imply: the [`atom`](Self::atom), or a weaker bound on the same side that
    /// was not yet true. A reason for the atom will always do, but one for this may be shorter.
    pub fn needed(&self) -> Option<Atom> {
        self.needed
    }

    /// Domains from earlier still, whose atoms cost a reason nothing.
    pub(crate) fn given(&self) -> Past<'a> {
        self.given
    }

    /// What the constraint asked of a domain, or `None` if it failed outright.
    pub fn atom(&self) -> Option<Atom> {
        self.atom
    }

    /// The [hint](crate::Domains::hint) that was in force.
    pub fn hint(&self) -> u32 {
        self.hint
    }

    /// The domains just before the inference.
    pub fn past(&self) -> Past<'a> {
        self.past
    }

    /// The reason that names all that was known of `vars`.
    pub fn domains_of(&self, vars: impl IntoIterator<Item: Into<Var>>) -> Reason {
        // That a value had no support does not depend on which other values its variable had.
        let loser = self.atom.filter(|atom| atom.relation() == Relation::NotEqual).map(Atom::var);
        let vars = vars.into_iter().map(Into::into);
        let others = vars.filter(|var| loser.is_none_or(|loser| loser.index() != var.index()));
        others.flat_map(|var| self.past.describe(var)).collect()
    }

    /// The reason that names the bounds that `vars` had.
    pub fn bounds_of(&self, vars: impl IntoIterator<Item: Into<Var>>) -> Reason {
        let mut reason = Reason::default();
        for var in vars.into_iter().map(Into::into) {
            match (self.past.min(var), self.past.max(var)) {
                (min, max) if min == max => reason.push(Atom::equal(var, min)),
                (min, max) => reason.extend([Atom::at_least(var, min), Atom::at_most(var, max)]),
            }
        }
        reason
    }
}

/// A shape of reasoning that a trace has better words for than a list of atoms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    /// The one atom names the variable that has the value.
    Taken,
    /// The two atoms name variables that have the same value.
    TakenTwice,
    /// No other variable can take this value.
    OnlyPlace(i64),
    /// No variable can take this value.
    NoPlace(i64),
    /// The first rule can have this value only where it overlaps with the second.
    Confined(i64),
}

/// Atoms that together imply an inference. Collect one from an iterator; read it as a slice.
#[derive(Clone, Debug, Default)]
pub struct Reason {
    atoms: SmallVec<[Atom; 4]>,
    pattern: Option<Pattern>,
}

impl Reason {
    /// Adds an atom.
    pub fn push(&mut self, atom: Atom) {
        self.atoms.push(atom);
    }

    pub(crate) fn shaped(self, pattern: Pattern) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    pub(crate) fn sort(&mut self) {
        self.atoms.sort_by_rank(|atom| atom.key());
    }

    pub(crate) fn pattern(&self) -> Option<Pattern> {
        self.pattern
    }

    /// Drops repeats, and what the declared domains say already, unless a pattern speaks of it.
    pub(super) fn tidy(&mut self, past: Past<'_>) {
        if self.pattern.is_none() {
            self.atoms.retain(|atom| !past.was_always_true(*atom));
        }
        if self.pattern.is_none() && self.atoms.len() > 1 {
            let mut seen = std::collections::HashSet::new();
            self.atoms.retain(|atom| seen.insert(atom.key()));
        }
    }
}

impl Deref for Reason {
    type Target = [Atom];

    fn deref(&self) -> &[Atom] {
        &self.atoms
    }
}

impl FromIterator<Atom> for Reason {
    fn from_iter<I: IntoIterator<Item = Atom>>(atoms: I) -> Self {
        Self { atoms: atoms.into_iter().collect(), pattern: None }
    }
}

impl Extend<Atom> for Reason {
    fn extend<I: IntoIterator<Item = Atom>>(&mut self, atoms: I) {
        self.atoms.extend(atoms);
    }
}

impl<const N: usize> From<[Atom; N]> for Reason {
    fn from(atoms: [Atom; N]) -> Self {
        Self::from_iter(atoms)
    }
}
