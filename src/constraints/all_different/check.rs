//! All-different as the textbook backtracker has it: a check, and no filtering.

use super::{AllDifferent, means_its_rule};
use crate::domain::{Conflict, Domains};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};

#[derive(Clone)]
pub(super) struct Check {
    rule: AllDifferent,
    taken: Vec<i64>,
}

impl Check {
    pub fn new(rule: AllDifferent) -> Self {
        Self { rule, taken: Vec::new() }
    }
}

impl Constraint for Check {
    means_its_rule!();

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.wake(self.scope(), Wake::Fixed).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let fixed = self.rule.terms.iter().filter_map(|t| Some(domains.value(t.var)? + t.offset));
        self.taken.clear();
        self.taken.extend(fixed);
        self.taken.sort_unstable();
        if self.taken.windows(2).any(|pair| pair[0] == pair[1]) { domains.fail() } else { Ok(()) }
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        self.rule.explain_clash(inference).expect("it fails only on a clash")
    }
}
