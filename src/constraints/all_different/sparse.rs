//! All-different over very many terms, with many more values. Removing each value that is taken from
//! every peer would fill the memory, and hardly ever matter.
//!
//! So it keeps the taken values in a map, and moves a term's bounds past them only when that term has
//! changed, or is the first open one, which most orders would choose next.

use std::collections::BTreeMap;

use super::{AllDifferent, Term, means_its_rule};
use crate::domain::{Atom, Changes, Conflict, Domains, Relation, Reversible};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};

#[derive(Clone)]
pub(super) struct Sparse {
    rule: AllDifferent,
    changes: Changes,
    first_open: Reversible<usize>,
    /// The position of the term that last took each sum, which it may since have lost by backtracking.
    holders: BTreeMap<i64, usize>,
    /// The sum that each term last took.
    held: Vec<Option<i64>>,
}

impl Sparse {
    pub fn new(rule: AllDifferent) -> Self {
        let (changes, first_open, holders) = Default::default();
        Self { held: vec![None; rule.terms.len()], rule, changes, first_open, holders }
    }

    fn has(&self, position: usize, sum: i64, domains: &Domains) -> bool {
        let Term { var, offset } = self.rule.terms[position];
        domains.value(var) == Some(sum - offset)
    }

    /// How many of `sums` in a row the other terms have taken. `holders` go the same way.
    fn taken_run<'a>(
        &self,
        position: usize,
        sums: impl Iterator<Item = i64>,
        holders: impl Iterator<Item = (&'a i64, &'a usize)>,
        domains: &Domains,
    ) -> i64 {
        let is_taken = |&(sum, (&held, &holder)): &(i64, (&i64, &usize))| {
            held == sum && holder != position && self.has(holder, sum, domains)
        };
        sums.zip(holders).take_while(is_taken).count() as i64
    }

    fn update(&mut self, position: usize, domains: &mut Domains) -> Result<(), Conflict> {
        let Term { var, offset } = self.rule.terms[position];
        loop {
            let (low, high) = (domains.min(var) + offset, domains.max(var) + offset);
            let (sums, holders) = (low..=high, self.holders.range(low..=high));
            let above = self.taken_run(position, sums.clone(), holders.clone(), domains);
            let below = self.taken_run(position, sums.rev(), holders.rev(), domains);
            match (above, below) {
                (0, 0) => break,
                (0, _) => domains.hint(position as u32).set_max(var, high - offset - below)?,
                _ => domains.hint(position as u32).set_min(var, low - offset + above)?,
            }
        }
        if let Some(sum) = domains.value(var).map(|value| value + offset) {
            let old = self.held[position].replace(sum);
            if let Some(old) = old.filter(|old| self.holders.get(old) == Some(&position)) {
                self.holders.remove(&old);
            }
            self.holders.insert(sum, position);
        }
        Ok(())
    }
}

impl Constraint for Sparse {
    means_its_rule!();

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.changes = setup.track(self.scope(), Wake::Bounds);
        self.first_open = setup.reversible(0);
        setup.checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        while let Some(position) = domains.next_change(self.changes) {
            self.update(position, domains)?;
        }
        let mut rest = domains.get(self.first_open)..self.rule.terms.len();
        let Some(first) = rest.find(|&at| !domains.is_fixed(self.rule.terms[at].var)) else {
            return Ok(());
        };
        domains.set(self.first_open, first);
        self.update(first, domains)
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (past, bound) =
            (inference.past(), inference.atom().expect("it fails only by narrowing"));
        let position = inference.hint() as usize;
        let Term { var, offset } = self.rule.terms[position];
        let (start, passed) = match bound.relation() {
            Relation::AtLeast => (Atom::at_least(var, past.min(var)), past.min(var)..bound.value()),
            _ => (Atom::at_most(var, past.max(var)), bound.value() + 1..past.max(var) + 1),
        };
        let others = self.rule.terms.iter().enumerate().filter(|&(at, _)| at != position);
        let holders = others.filter_map(|(_, term)| {
            let value = past.value(term.var)?;
            passed.contains(&(value + term.offset - offset)).then(|| Atom::equal(term.var, value))
        });
        holders.chain([start]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Learning, Model};

    /// The kit would object that a new search can infer more, which is what makes this one cheap.
    #[test]
    fn it_has_the_solutions_of_the_plain_check() {
        for seed in 0..300 {
            let (mut random, mut model) = (fastrand::Rng::with_seed(seed), Model::new());
            let vars: Vec<_> =
                (0..5).map(|_| model.int("x", random.i64(0..=2)..=random.i64(2..=5))).collect();
            let terms = (0..random.usize(1..=5))
                .map(|_| Term { var: vars[random.usize(..5)], offset: random.i64(-1..=1) });
            let rule = AllDifferent { terms: terms.collect(), strength: None };
            let mut plain = model.clone();
            plain.require(crate::all_different(
                rule.terms.iter().map(|term| term.var + term.offset),
            ));
            model.require(Sparse::new(rule));
            let expected = plain.search().strategy(crate::Strategy::Naive).count();
            assert_eq!(model.search().learning(Learning::Off).count(), expected, "seed {seed}");
            let mut search = model.search();
            search.budgets(crate::testing::HASTY).learning(crate::Learning::On);
            assert_eq!(search.count(), expected, "seed {seed}");
        }
    }
}
