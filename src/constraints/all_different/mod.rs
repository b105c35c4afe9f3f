//! All-different: one meaning, and a propagator for each strength of filtering.

mod bounds;
mod check;
mod except_zero;
mod forward;
mod hall;
mod matching;
mod overlap;
mod permutation;
mod singles;
mod sparse;
mod window;

pub(crate) use except_zero::ExceptZero;
pub(crate) use overlap::{Meeting, Overlaps, meetings};

use std::sync::Arc;

use crate::domain::{Atom, Domain, Domains, Var};
use crate::propagation::{Constraint, Inference, Pattern, Reason};

/// A rule that names no strength is too long for singles and matching with more terms than this.
const MOST_TERMS_FOR_SINGLES: usize = 1024;

/// Such a rule is sparse if its terms have, on average, this many values for each term.
const SPARSENESS: u128 = 16;

/// How hard an all-different rule works to remove values before the search has to guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strength {
    /// Removes nothing, and fails once two fixed variables are equal.
    Check,
    /// Removes the value of a fixed variable from its peers.
    Forward,
    /// As `Forward`, and keeps each variable's smallest and largest value out of any interval that
    /// other variables fill. It suits wide domains that are narrowed from their ends.
    Bounds,
    /// As `Forward`. Where the rule has as many values as variables, it also places a value that has
    /// one place left, and takes a value confined to its overlap with another such rule, or any
    /// rule of at least this strength, from the rest of that rule.
    Singles,
    /// As `Singles`, and removes every value that is in no solution of the rule, by matching.
    Full,
}

impl Strength {
    pub(crate) fn finds_singles(self) -> bool {
        matches!(self, Self::Singles | Self::Full)
    }
}

/// A variable plus a constant, so that `x + 3` needs no variable of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    pub var: Var,
    pub offset: i64,
}

#[derive(Clone)]
pub(crate) struct AllDifferent {
    pub terms: Arc<[Term]>,
    /// `None` leaves it to the search's strategy.
    pub strength: Option<Strength>,
}

impl AllDifferent {
    pub fn scope(&self) -> Vec<Var> {
        self.terms.iter().map(|term| term.var).collect()
    }

    pub fn holds(&self, values: &[i64]) -> bool {
        let mut sums: Vec<i64> =
            values.iter().zip(&*self.terms).map(|(v, t)| v + t.offset).collect();
        sums.sort_unstable();
        sums.windows(2).all(|pair| pair[0] != pair[1])
    }

    /// Whether its terms are distinct variables with nothing added.
    pub fn is_plain(&self) -> bool {
        let mut indices: Vec<usize> = self.terms.iter().map(|term| term.var.index()).collect();
        indices.sort_unstable();
        self.terms.iter().all(|term| term.offset == 0) && indices.windows(2).all(|w| w[0] != w[1])
    }

    /// Its values, if it has as many as terms, so that each of them must be taken.
    pub fn tight_values(&self, declared: &Domains) -> Option<Domain> {
        let runs = self.terms.iter().flat_map(|&Term { var, offset }| {
            let domain = declared.domain(var);
            domain.ranges().map(|run| run.start() + offset..=run.end() + offset).collect::<Vec<_>>()
        });
        let values = Domain::from_ranges(runs);
        (!values.is_empty() && values.size() == self.terms.len() as u64).then_some(values)
    }

    pub fn is_too_long_for_singles(&self) -> bool {
        self.strength.is_none() && self.terms.len() > MOST_TERMS_FOR_SINGLES
    }

    /// One propagator that enforces it, and needs no knowledge of the declared domains.
    pub fn forward(self) -> Box<dyn Constraint> {
        Box::new(forward::Forward::new(self))
    }

    /// The propagators that enforce it at `strength`, apart from [`Overlaps`].
    pub fn propagators(&self, strength: Strength, declared: &Domains) -> Vec<Box<dyn Constraint>> {
        if strength.finds_singles() && self.is_too_long_for_singles() {
            let values: u128 =
                self.terms.iter().map(|term| u128::from(declared.size(term.var))).sum();
            return vec![match values >= SPARSENESS * (self.terms.len() as u128).pow(2) {
                true => Box::new(sparse::Sparse::new(self.clone())),
                false => self.clone().forward(),
            }];
        }
        let tight = strength.finds_singles().then(|| self.tight_values(declared)).flatten();
        let singles = tight.map(|values| singles::Singles::new(self.clone(), &values, declared));
        let mut propagators: Vec<Box<dyn Constraint>> = match (strength, singles) {
            (Strength::Check, _) => vec![Box::new(check::Check::new(self.clone()))],
            (_, Some(singles)) if singles.is_cheap() => vec![Box::new(singles)],
            (_, Some(singles)) => vec![self.clone().forward(), Box::new(singles)],
            (_, None) => vec![self.clone().forward()],
        };
        propagators.extend(self.matching(strength, declared));
        if strength == Strength::Bounds && self.terms.len() > 2 {
            propagators.push(Box::new(bounds::HallIntervals::new(self.clone())));
        }
        propagators
    }

    /// The one among them that finds more than singles by matching, if there is one.
    pub fn matching(&self, strength: Strength, declared: &Domains) -> Option<Box<dyn Constraint>> {
        (strength == Strength::Full && self.terms.len() > 2)
            .then(|| Box::new(hall::HallSets::new(self.clone(), declared)) as _)
    }

    /// The atom that said that a term other than the one at `except` had the sum `value`.
    fn holder(&self, inference: &Inference<'_>, value: i64, except: usize) -> Option<Atom> {
        let others = self.terms.iter().enumerate().filter(|&(position, _)| position != except);
        others
            .map(|(_, term)| Atom::equal(term.var, value - term.offset))
            .find(|&atom| inference.past().is_true(atom))
    }

    /// Why the term at the hinted position lost a value to a fixed peer.
    fn explain_taken(&self, inference: &Inference<'_>, removal: Atom) -> Reason {
        let position = inference.hint() as usize;
        let value = removal.value() + self.terms[position].offset;
        let holder = self.holder(inference, value, position).expect("a peer had the value");
        let reason = Reason::from([holder]);
        if holder.value() == removal.value() { reason.shaped(Pattern::Taken) } else { reason }
    }

    /// Two terms that were fixed to the same sum, if there were any.
    fn explain_clash(&self, inference: &Inference<'_>) -> Option<Reason> {
        self.terms.iter().enumerate().find_map(|(position, term)| {
            let value = inference.past().value(term.var)?;
            let holder = self.holder(inference, value + term.offset, position)?;
            let reason = Reason::from([Atom::equal(term.var, value), holder]);
            Some(if holder.value() == value { reason.shaped(Pattern::TakenTwice) } else { reason })
        })
    }
}

/// The `scope` and `holds` of a propagator whose field `rule` is the [`AllDifferent`] it enforces.
macro_rules! means_its_rule {
    () => {
        fn scope(&self) -> Vec<$crate::domain::Var> {
            self.rule.scope()
        }

        fn holds(&self, values: &[i64]) -> bool {
            self.rule.holds(values)
        }
    };
}
use means_its_rule;
