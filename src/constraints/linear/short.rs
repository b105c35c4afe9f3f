//! `≤` and `=` over two or three terms whose sums fit in 64 bits: the commonest constraints of all.

use super::{AS_WRITTEN, Comparison, Linear, NEGATED, Slack};
use crate::constraints::implication::Refutable;
use crate::domain::{Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup};

#[derive(Clone)]
pub(crate) struct ShortSum<const N: usize, const IS_EQUATION: bool> {
    terms: [(i64, Var); N],
    constant: i64,
}

impl<const N: usize, const IS_EQUATION: bool> ShortSum<N, IS_EQUATION> {
    pub fn new(linear: &Linear) -> Self {
        Self { terms: std::array::from_fn(|at| linear.terms[at]), constant: linear.constant as i64 }
    }

    /// The same in its general form, for all that need not be fast.
    fn general(&self) -> Linear {
        let comparison = if IS_EQUATION { Comparison::Equal } else { Comparison::AtMost };
        Linear { terms: self.terms[..].into(), comparison, constant: self.constant.into() }
    }

    #[inline(always)]
    fn slack(&self, domains: &Domains) -> Slack {
        let mut slack = Slack { up: self.constant, down: -self.constant, widest: 0 };
        self.terms.iter().for_each(|&term| slack.add(term, domains));
        slack
    }
}

impl<const N: usize, const IS_EQUATION: bool> Constraint for ShortSum<N, IS_EQUATION> {
    fn scope(&self) -> Vec<Var> {
        self.general().scope()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.general().holds(values)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.general().setup(setup);
    }

    #[inline]
    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let slack = self.slack(domains);
        if slack.up < 0 {
            return domains.hint(AS_WRITTEN).fail();
        } else if IS_EQUATION && slack.down < 0 {
            return domains.hint(NEGATED).fail();
        }
        let mut is_exact = true;
        for term in self.terms {
            is_exact &= slack.narrow(term, IS_EQUATION, domains)?;
        }
        if !IS_EQUATION && slack.down <= 0 {
            domains.entailed();
        } else if !IS_EQUATION || is_exact {
            domains.at_fixpoint();
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        self.general().explain(inference)
    }
}

impl<const N: usize, const IS_EQUATION: bool> Refutable for ShortSum<N, IS_EQUATION> {
    #[inline]
    fn is_refuted(&self, domains: &Domains) -> bool {
        let slack = self.slack(domains);
        slack.up < 0 || IS_EQUATION && slack.down < 0
    }

    #[inline]
    fn is_certain(&self, domains: &Domains) -> bool {
        !IS_EQUATION && self.slack(domains).down <= 0
    }

    fn explain_refutation(&self, inference: &Inference<'_>) -> Reason {
        self.general().explain_refutation(inference)
    }
}
