//! The values of the branch that went furthest without a conflict, for a search to return to (Biere and Fleury's target
//! phases, 2020).

use crate::domain::{Past, Var};

/// A branch must go further than the record by one part in this many, since to note it takes a pass over all variables.
const MARGIN: usize = 256;

/// At each restart the record falls by one part in this many, so that it does not hold a search to a dead end.
const DECAY: usize = 50;

#[derive(Default)]
pub(in crate::search) struct Furthest {
    values: Vec<i64>,
    /// How many literals that branch had decided.
    record: usize,
}

impl Furthest {
    /// Hears of a branch that decided this many literals, and of its last `fixpoint`.
    pub fn hear(&mut self, decided: usize, vars: &[Var], fixpoint: Past<'_>) {
        if decided > self.record + self.record / MARGIN {
            self.record = decided;
            self.values.resize(vars.len(), i64::MIN);
            for (&var, value) in vars.iter().zip(&mut self.values) {
                *value = fixpoint.max(var).min(fixpoint.min(var).max(*value));
            }
        }
    }

    pub fn relent(&mut self) {
        self.record -= self.record / DECAY;
    }

    pub fn value(&self, var: Var) -> Option<i64> {
        self.values.get(var.index()).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::{Domain, Domains, Source};

    #[test]
    fn only_a_longer_branch_moves_the_values_and_an_open_variable_keeps_its_own() {
        let (vars, values) = ([0, 1].map(|index| Var::stamped(index, 0)), Domain::from(0..=9));
        let mut furthest = Furthest::default();
        let mut after = |decided, fixed: &[(usize, i64)]| {
            let mut domains = Domains::new(vars.map(|var| (var, &values)));
            fixed.iter().for_each(|&(at, value)| {
                domains.act_as(Source::Decision).fix(vars[at], value).unwrap()
            });
            furthest.hear(decided, &vars, domains.past(fixed.len()));
            vars.map(|var| furthest.value(var).unwrap())
        };
        assert_eq!(after(5, &[(0, 3), (1, 4)]), [3, 4]);
        assert_eq!(after(5, &[(0, 7)]), [3, 4]);
        assert_eq!(after(6, &[(0, 7)]), [7, 4]);
    }
}
