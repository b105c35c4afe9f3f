//! Full filtering for all-different: if some `k` terms have only `k` values between them, a *Hall
//! set*, no other term can have one of those values. A matching finds all such sets at once.
//!
//! It works beside a cheaper propagator, which deals with the fixed terms.

use std::collections::HashMap;

use super::matching::Matching;
use super::permutation::Permutation;
use super::window::Window;
use super::{AllDifferent, Term, means_its_rule};
use crate::domain::{Atom, Conflict, Domain, Domains, Relation};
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
        setup.reasons_cost(self.rule.terms.len().pow(2) / 2);
        setup.priority(Priority::Low).checks_itself().explains_itself();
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

    /// Matches the other terms again without the removed value, and names those that run short: that
    /// they had no value beyond the few that they share.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (past, terms) = (inference.past(), &*self.rule.terms);
        let loser = inference.atom().map(|_| inference.hint() as usize);
        let lost = inference.atom().zip(loser).map(|(atom, at)| atom.value() + terms[at].offset);
        let mut numbering = match self.numbering {
            Numbering::Dense { smallest } => Numbering::Dense { smallest },
            Numbering::Sparse { .. } => Numbering::sparse(),
        };
        let (mut matching, mut members, mut sums) = (Matching::default(), Vec::new(), Vec::new());
        matching.clear();
        for (_, &term) in terms.iter().enumerate().filter(|&(position, _)| Some(position) != loser)
        {
            sums.clear();
            sums.extend(past.values(term.var).take(terms.len()).map(|value| value + term.offset));
            if sums.len() == terms.len() || self.shared.is_some_and(|sum| sums.contains(&sum)) {
                continue;
            }
            members.push(term);
            let others = sums.iter().filter(|&&sum| Some(sum) != lost);
            if let Err(short) = matching.add(others.map(|&sum| numbering.number(sum))) {
                let short = short.to_vec();
                let shared = short.iter().flat_map(|&member| matching.values_of(member));
                let shared: Domain =
                    shared.map(|&number| numbering.value(number)).chain(lost).collect();
                let within = |&member: &u32| confined(members[member as usize], &shared, inference);
                return short.iter().flat_map(within).collect();
            }
        }
        unreachable!("an inference of this propagator rests on terms that run short of values")
    }
}

/// Why `term` had no sum outside `sums`.
fn confined(Term { var, offset }: Term, sums: &Domain, inference: &Inference<'_>) -> Vec<Atom> {
    let (past, given) = (inference.past(), inference.given());
    if let Some(value) = past.value(var) {
        return vec![Atom::equal(var, value)];
    }
    if past.extent(var).is_word() {
        let outside = given.values(var).filter(|value| !sums.contains(value + offset));
        return outside.map(|value| Atom::not_equal(var, value)).collect();
    }
    // A bound may be relaxed as far as the run of sums that it lies in.
    let run = |bound: i64| sums.ranges().find(|run| run.contains(&(bound + offset)));
    let relaxed = |atom: Atom| match atom.relation() {
        Relation::AtLeast => run(atom.value()).map(|run| Atom::at_least(var, run.start() - offset)),
        Relation::AtMost => run(atom.value()).map(|run| Atom::at_most(var, run.end() - offset)),
        _ => (!sums.contains(atom.value() + offset)).then_some(atom),
    };
    past.describe(var).filter_map(relaxed).collect()
}
