//! How much the decisions on each variable shrink the search space. Refalo, "Impact-based search strategies for
//! constraint programming", 2004.

use std::cmp::Reverse;

use crate::domain::{Atom, Domains, Var};

/// The impact of a decision that fails, and so leaves nothing.
const WHOLE: u32 = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Impacts {
    /// By variable: a running mean of the share of the space that a decision took away.
    means: Vec<u32>,
    pub latest: Option<Atom>,
    /// The sizes of the domains when that was decided.
    sizes: Vec<u64>,
}

impl Impacts {
    /// Credits the latest decision with what has become of the domains of `vars` since.
    pub fn measure(&mut self, vars: &[Var], domains: &Domains) {
        self.means.resize(domains.vars().len(), WHOLE);
        if let Some(decision) = self.latest {
            let shares = vars
                .iter()
                .zip(&self.sizes)
                .map(|(&var, &before)| domains.size(var) as f64 / before as f64);
            let left =
                if domains.is_true(decision) { shares.product::<f64>().min(1.0) } else { 0.0 };
            let mean = &mut self.means[decision.var().index()];
            *mean = (3 * *mean + ((1.0 - left) * f64::from(WHOLE)) as u32) / 4;
        }
        self.sizes.clear();
        self.sizes.extend(vars.iter().map(|&var| domains.size(var)));
    }

    pub fn highest(&self, vars: impl Iterator<Item = Var>) -> Option<Var> {
        vars.min_by_key(|var| Reverse(self.means[var.index()]))
    }
}
