//! Random decisions and assumptions, of all four relations.

use crate::domain::{Atom, Domains, Relation, Var};
use crate::random::Random;
use crate::search::{Brancher, Choice};

#[derive(Clone)]
pub(super) struct RandomDecisions {
    pub vars: Vec<Var>,
    pub random: Random,
}

impl RandomDecisions {
    /// An atom that is neither true nor false yet, unless every variable is fixed.
    fn atom(&mut self, domains: &Domains) -> Option<Atom> {
        let open: Vec<Var> = self.vars.iter().copied().filter(|&v| !domains.is_fixed(v)).collect();
        let var = *open.get(self.random.index(open.len()))?;
        let values: Vec<i64> = domains.values(var).collect();
        let atom = match self.random.one_in(2) {
            true => Atom::new(var, Relation::Equal, *self.random.pick(&values)),
            false => Atom::new(var, Relation::AtLeast, *self.random.pick(&values[1..])),
        };
        Some(if self.random.one_in(2) { atom } else { !atom })
    }

    /// A few atoms that are consistent with each other and with `domains`.
    pub fn assumptions(&mut self, mut domains: Domains) -> Vec<Atom> {
        let count = 1 + self.random.index(self.vars.len());
        let assume = |_| self.atom(&domains).filter(|&atom| domains.impose(atom).is_ok());
        (0..count).map_while(assume).collect()
    }
}

impl Brancher for RandomDecisions {
    fn decide(&mut self, choice: &mut Choice<'_>) -> Option<Atom> {
        self.atom(choice)
    }

    fn allows_learning(&self) -> bool {
        true
    }
}
