//! A comparison of a sum, as plain data: what a search may know of a constraint beyond its propagator.

use smallvec::SmallVec;

use crate::domain::{Atom, Var};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    AtMost,
    Equal,
    NotEqual,
}

impl Comparison {
    pub fn accepts(self, left: i128, right: i128) -> bool {
        match self {
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::NotEqual => left != right,
        }
    }
}

/// Its variables are distinct, no coefficient is 0 or `i64::MIN`, and no sum leaves `i128`.
#[derive(Clone)]
pub(crate) struct Linear {
    pub terms: SmallVec<[(i64, Var); 3]>,
    pub comparison: Comparison,
    pub constant: i128,
}

/// A `Linear`, with positive weights that are added where atoms are true. It is not exported.
#[derive(Clone)]
pub struct Sum {
    pub(crate) linear: Linear,
    pub(crate) flags: Vec<(i64, Atom)>,
}

impl Sum {
    pub(crate) fn vars(&self) -> impl Iterator<Item = Var> {
        let flagged = self.flags.iter().map(|flag| flag.1.var());
        self.linear.terms.iter().map(|term| term.1).chain(flagged)
    }
}
