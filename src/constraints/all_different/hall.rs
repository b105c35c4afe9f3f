//! Full filtering for all-different: if some `k` terms have only `k` values between them, a *Hall
//! set*, no other term can have one of those values. A matching finds all such sets at once.
//!
//! It works beside a cheaper propagator, which deals with the fixed terms.

use std::collections::HashMap;

use super::matching::Matching;
use super::permutation::Permutation;
use super::window::Window;
use super::{AllDifferent, Term, means_its_rule};
use crate::domain::{Conflict, Domains};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup};

/// Up to this many values for each term, a value's number is its distance from the smallest.
const DENSE_VALUES_PER_TERM: u64 = 64;

/// Small numbers for values, which may be far apart.
#[derive(Clone)]
enum Numbering {
    Dense { smallest: i64 },
    Sparse { numbers: HashMap<i64, u32>, values: Vec<i64> },
}

impl Numbering {
    fn sparse() -> Self {
        Self::Sparse { numbers: HashMap::new(), values: Vec::new() }
    }

    #[inline]
    fn number(&mut self, value: i64) -> u32 {
        match self {
            Self::Dense { smallest } => (value - *smallest) as u32,
            Self::Sparse { numbers, values } => *numbers.entry(value).or_insert_with(|| {
                values.push(value);
                values.len() as u32 - 1
            }),
        }
    }

    fn value(&self, number: u32) -> i64 {
        match self {
            Self::Dense { smallest } => smallest + i64::from(number),
            Self::Sparse { values, .. } => values[number as usize],
        }
    }
}

#[derive(Clone)]
pub(super) struct HallSets {
    rule: AllDifferent,
    /// A quicker way to the same result, where it applies.
    permutation: Option<Box<Permutation>>,
    numbering: Numbering,
    matching: Matching,
    /// The positions of the open terms that are in the graph, and of those too roomy to matter.
    members: Vec<u32>,
    outsiders: Vec<u32>,
    /// A sum that any number of terms may have.
    shared: Option<i64>,
}

impl HallSets {
    pub fn new(rule: AllDifferent, declared: &Domains) -> Self {
        let smallest = rule.terms.iter().map(|t| declared.min(t.var) + t.offset).min().unwrap_or(0);
        let largest = rule.terms.iter().map(|t| declared.max(t.var) + t.offset).max().unwrap_or(0);
        let is_dense = largest.abs_diff(smallest) < DENSE_VALUES_PER_TERM * rule.terms.len() as u64;
        let numbering = if is_dense { Numbering::Dense { smallest } } else { Numbering::sparse() };
        let (matching, members, outsiders) = (Matching::default(), Vec::new(), Vec::new());
        let windows = rule.tight_values(declared).map(|v| Window::cover(&v, &rule.terms, declared));
        let permutation = match windows.as_deref() {
            Some(&[window]) => Some(Box::new(Permutation::new(window))),
            _ => None,
        };
        Self { rule, permutation, numbering, matching, members, outsiders, shared: None }
    }

    pub fn sharing(self, sum: i64) -> Self {
        Self { shared: Some(sum), permutation: None, ..self }
    }

    fn match_open_terms(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.matching.clear();
        self.members.clear();
        self.outsiders.clear();
        if let Numbering::Sparse { numbers, values } = &mut self.numbering {
            numbers.clear();
            values.clear();
        }
        let open = (0..).zip(&*self.rule.terms).filter(|(_, term)| !domains.is_fixed(term.var));
        let open_count = open.clone().count() as u64;
        let mut matched = true;
        for (position, &Term { var, offset }) in open {
            let can_share = self.shared.is_some_and(|sum| domains.contains(var, sum - offset));
            // With a value for every open term, it is in no Hall set that leaves a term outside.
            if can_share || domains.size(var) >= open_count {
                self.outsiders.push(position);
            } else if matched {
                self.members.push(position);
                let values = domains.values(var).map(|value| self.numbering.number(value + offset));
                matched = self.matching.add(values).is_ok();
            }
        }
        if matched { Ok(()) } else { domains.fail() }
    }

    fn remove(&self, position: u32, number: u32, domains: &mut Domains) -> Result<(), Conflict> {
        let Term { var, offset } = self.rule.terms[position as usize];
        domains.hint(position).remove(var, self.numbering.value(number) - offset)
    }
}

impl Constraint for HallSets {
    means_its_rule!();

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.priority(Priority::Low).checks_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        if let Some(permutation) = &mut self.permutation {
            permutation.filter(&self.rule.terms, domains)?;
            domains.at_fixpoint();
            return Ok(());
        }
        self.match_open_terms(domains)?;
        self.matching.analyse();
        for (term, &position) in (0..).zip(&self.members) {
            for &value in self.matching.values_of(term) {
                if self.matching.is_spoken_for(value, Some(term)) {
                    self.remove(position, value, domains)?;
                }
            }
        }
        for value in self.matching.vital_values() {
            for &position in &self.outsiders {
                self.remove(position, value, domains)?;
            }
        }
        Ok(())
    }

    /// Matches the other terms again without the removed value, and names those that run short.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let loser = inference.atom().map(|_| inference.hint() as usize);
        let lost =
            inference.atom().zip(loser).map(|(a, at)| a.value() + self.rule.terms[at].offset);
        let (mut numbering, mut matching) = (Numbering::sparse(), Matching::default());
        matching.clear();
        let mut members = Vec::new();
        for (position, term) in self.rule.terms.iter().enumerate() {
            let domain = inference.past().domain(term.var);
            let can_share = self.shared.is_some_and(|sum| domain.contains(sum - term.offset));
            if Some(position) == loser || can_share || domain.size() >= self.rule.terms.len() as u64
            {
                continue;
            }
            members.push(term.var);
            let sums = domain.values().map(|v| v + term.offset).filter(|&sum| Some(sum) != lost);
            if let Err(short) = matching.add(sums.map(|sum| numbering.number(sum))) {
                return inference.domains_of(short.iter().map(|&term| members[term as usize]));
            }
        }
        unreachable!("an inference of this propagator rests on terms that run short of values")
    }
}
