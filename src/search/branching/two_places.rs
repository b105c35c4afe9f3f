//! The conflict-weighted order for all-different rules that must use all their values. A value with two
//! places left in such a rule is as good to branch on as a variable with two values.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Brancher, BrancherSetup, Choice};
use crate::domain::{Atom, Var};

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
}

impl TwoPlaces {
    pub fn new(rules: Vec<Permutation>) -> Self {
        let mut vars = BTreeMap::new();
        for (index, rule) in rules.iter().enumerate() {
            for &var in &rule.vars {
                vars.entry(var.index()).or_insert((var, Vec::new())).1.push(index);
            }
        }
        Self { rules: rules.into(), vars: vars.into_values().collect() }
    }
}

impl Permutation {
    /// The smallest value of `var` that just one other variable has.
    fn value_with_two_places(&self, var: Var, choice: &Choice<'_>) -> Option<i64> {
        let (mut once, mut twice, mut thrice) = (0, 0, 0);
        for values in self.vars.iter().map(|&var| choice.window(var, self.origin)) {
            (once, twice, thrice) = (once | values, twice | once & values, thrice | twice & values);
        }
        let values = choice.window(var, self.origin) & twice & !thrice;
        (values != 0).then(|| self.origin + i64::from(values.trailing_zeros()))
    }
}

impl Brancher for TwoPlaces {
    fn setup(&mut self, setup: &mut BrancherSetup<'_>) {
        setup.reads_weights = true;
    }

    fn decide(&mut self, choice: &mut Choice<'_>) -> Option<Atom> {
        let score =
            |var: Var, branches: u64| choice.weight(var) * choice.weight(var) / branches as f64;
        let (mut best, mut decision) = (-1.0, None);
        for &(var, _) in self.vars.iter() {
            if score(var, 2) > best && !choice.is_fixed(var) && score(var, choice.size(var)) > best
            {
                (best, decision) =
                    (score(var, choice.size(var)), Some(Atom::equal(var, choice.min(var))));
            }
        }
        for &(var, ref rules) in self.vars.iter() {
            if score(var, 2) > best
                && !choice.is_fixed(var)
                && let Some(value) = rules
                    .iter()
                    .find_map(|&rule| self.rules[rule].value_with_two_places(var, choice))
            {
                (best, decision) = (score(var, 2), Some(Atom::equal(var, value)));
            }
        }
        decision
    }

    fn allows_learning(&self) -> bool {
        true
    }
}
