//! The conflict-weighted order for all-different rules that must use all their values. A value with two
//! places left in such a rule is as good to branch on as a variable with two values.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;
use std::sync::Arc;

use super::{Brancher, BrancherSetup, Choice};
use crate::domain::{Atom, Var, ones};

/// Variables that share out as many values, all within a word from `origin`.
pub(in crate::search) struct Permutation {
    pub vars: Vec<Var>,
    pub origin: i64,
}

#[derive(Clone)]
pub(in crate::search) struct TwoPlaces {
    rules: Arc<[Permutation]>,
    /// Each variable, with its places in `rules`.
    vars: Arc<[(Var, Vec<usize>)]>,
    /// Scratch: the square of each one's weight, or 0 if it is fixed, and each rule's values with two places.
    squares: Vec<f64>,
    known: Vec<Option<u64>>,
}

impl TwoPlaces {
    pub fn new(rules: Vec<Permutation>) -> Self {
        let mut vars = BTreeMap::new();
        for (index, rule) in rules.iter().enumerate() {
            for &var in &rule.vars {
                vars.entry(var.index()).or_insert((var, Vec::new())).1.push(index);
            }
        }
        Self {
            squares: vec![0.0; vars.len()],
            known: vec![None; rules.len()],
            rules: rules.into(),
            vars: vars.into_values().collect(),
        }
    }
}

impl Permutation {
    /// The values that just two of the variables have, as a window from the origin.
    fn values_with_two_places(&self, choice: &Choice<'_>) -> u64 {
        let (mut once, mut twice, mut thrice) = (0, 0, 0);
        for values in self.vars.iter().map(|&var| choice.window(var, self.origin)) {
            (once, twice, thrice) = (once | values, twice | once & values, thrice | twice & values);
        }
        twice & !thrice
    }
}

impl Brancher for TwoPlaces {
    fn setup(&mut self, setup: &mut BrancherSetup<'_>) {
        setup.reads_weights = true;
    }

    fn decide(&mut self, choice: &mut Choice<'_>) -> Option<Atom> {
        // Which variables are open is hard to predict, so all are scored alike. The bits of scores compare as they do.
        let (mut best, mut first) = (0, 0);
        for (place, (&(var, _), square)) in self.vars.iter().zip(&mut self.squares).enumerate() {
            let (size, weight) = (choice.size(var), choice.weight(var));
            *square = f64::from_bits((weight * weight).to_bits() * u64::from(size > 1));
            let score = (*square / size as i32 as f64).to_bits();
            (best, first) = (best.max(score), select_unpredictable(score > best, place, first));
        }
        let (mut best, var) = (f64::from_bits(best), self.vars.get(first).filter(|_| best > 0)?.0);
        let mut decision = Atom::equal(var, choice.min(var));
        self.known.fill(None);
        for (&(var, ref rules), square) in self.vars.iter().zip(&self.squares) {
            let value_in = |&rule: &usize| {
                let (own, origin) = (&self.rules[rule], self.rules[rule].origin);
                let values =
                    *self.known[rule].get_or_insert_with(|| own.values_with_two_places(choice));
                ones(values & choice.window(var, origin)).next().map(|bit| origin + bit as i64)
            };
            if square / 2.0 > best
                && let Some(value) = rules.iter().find_map(value_in)
            {
                (best, decision) = (square / 2.0, Atom::equal(var, value));
            }
        }
        Some(decision)
    }

    fn allows_learning(&self) -> bool {
        true
    }
}
