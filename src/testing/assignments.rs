//! Brute force: every way to give some variables values.

use crate::domain::{Atom, Domain, Relation, Var};
use crate::propagation::Constraint;
use crate::ranking::SortByRank;

/// A check that would have to try more assignments than this is skipped.
const MOST_TRIED: u64 = 4096;

/// The assignments of some distinct variables, each within a domain.
pub(super) struct Assignments {
    vars: Vec<Var>,
    domains: Vec<Domain>,
}

impl Assignments {
    pub fn new(vars: impl IntoIterator<Item = Var>, domain: impl Fn(Var) -> Domain) -> Self {
        let mut vars: Vec<Var> = vars.into_iter().collect();
        vars.sort_by_rank(|var| var.index() as u64);
        vars.dedup_by_key(|var| var.index());
        Self { domains: vars.iter().map(|&var| domain(var)).collect(), vars }
    }

    /// Keeps those of which `atom` is true.
    pub fn such_that(mut self, atom: Atom) -> Self {
        let value = atom.value();
        let accepted = match atom.relation() {
            Relation::Equal => vec![(value, value)],
            Relation::AtMost => vec![(i64::MIN, value)],
            Relation::AtLeast => vec![(value, i64::MAX)],
            Relation::NotEqual => {
                vec![(i64::MIN, value.saturating_sub(1)), (value.saturating_add(1), i64::MAX)]
            }
        };
        if let Some(place) = self.vars.iter().position(|var| var.index() == atom.var().index()) {
            let runs = self.domains[place].ranges().flat_map(|run| {
                accepted
                    .iter()
                    .map(move |&(low, high)| low.max(*run.start())..=high.min(*run.end()))
            });
            self.domains[place] = Domain::from_ranges(runs);
        }
        self
    }

    pub fn count(&self) -> u64 {
        self.domains.iter().map(Domain::size).fold(1, u64::saturating_mul)
    }

    pub fn are_few(&self) -> bool {
        self.count() <= MOST_TRIED
    }

    /// The first that is `wanted`, which is given the values by their variables' indices.
    pub fn find(&self, mut wanted: impl FnMut(&[i64]) -> bool) -> Option<Vec<Atom>> {
        if self.count() == 0 {
            return None;
        }
        let choices: Vec<Vec<i64>> = self.domains.iter().map(|d| d.values().collect()).collect();
        let mut values = vec![0; self.vars.last().map_or(0, |var| var.index() + 1)];
        let mut odometer = vec![0; self.vars.len()];
        let mut first_turned = 0;
        loop {
            for place in first_turned..odometer.len() {
                values[self.vars[place].index()] = choices[place][odometer[place]];
            }
            if wanted(&values) {
                return Some(as_atoms(&self.vars, &values));
            }
            first_turned = (0..odometer.len()).rfind(|&p| odometer[p] + 1 < choices[p].len())?;
            odometer[first_turned] += 1;
            odometer[first_turned + 1..].fill(0);
        }
    }

    /// One for which `constraint`'s `holds` says `holds`, unless there are too many to try.
    pub fn find_where(&self, constraint: &dyn Constraint, holds: bool) -> Option<Vec<Atom>> {
        if !self.are_few() {
            return None;
        }
        let (scope, mut arguments) = (constraint.scope(), Vec::new());
        self.find(|values| {
            arguments.clear();
            arguments.extend(scope.iter().map(|var| values[var.index()]));
            constraint.holds(&arguments) == holds
        })
    }
}

/// `values`, which go by their variables' indices, as statements about `vars`.
pub(super) fn as_atoms(vars: &[Var], values: &[i64]) -> Vec<Atom> {
    vars.iter().map(|&var| Atom::equal(var, values[var.index()])).collect()
}
