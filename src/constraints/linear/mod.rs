//! `Σ aᵢxᵢ ≤ c`, `= c` and `≠ c`. The general form is here, summed in 128 bits; a sum that fits in 64
//! has faster ones.
//!
//! The *slack* of `≤` is how far the least possible sum is below `c`, and no term may rise by more
//! than that. `=` is `≤` both ways. `≠` waits until one variable is left.

mod explain;
mod growing;
mod long;
mod short;
mod slack;
mod sum;
mod supports;

pub(crate) use growing::{GrowingSums, Inbox};
pub(crate) use long::LongSum;
pub(crate) use short::ShortSum;
pub(crate) use sum::{Comparison, Linear, Sum, fits_in_64_bits, reach};
pub(crate) use supports::Supports;

use self::explain::Excess;
use self::slack::Slack;
use super::implication::Refutable;
use crate::domain::{Atom, Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};

/// The hints: which way round the terms were taken, or that all but one of them were fixed.
const AS_WRITTEN: u32 = 0;
const NEGATED: u32 = 1;
const LAST_VARIABLE: u32 = 2;

/// What the fixed variables leave for the others.
enum Remainder {
    /// All are fixed: whether the sum equals the constant.
    Settled(bool),
    /// One is open: the atom that makes the sum equal the constant, if a whole number does.
    Last(Option<Atom>),
    Open,
}

impl Linear {
    pub fn negation(&self) -> Self {
        let mut negation = self.clone();
        match self.comparison {
            Comparison::Equal => negation.comparison = Comparison::NotEqual,
            Comparison::NotEqual => negation.comparison = Comparison::Equal,
            Comparison::AtMost => {
                negation.terms.iter_mut().for_each(|(coefficient, _)| *coefficient = -*coefficient);
                negation.constant = -self.constant - 1;
            }
        }
        negation
    }

    fn sum(&self, values: &[i64]) -> i128 {
        self.terms.iter().zip(values).map(|(&(factor, _), &value)| times(factor, value)).sum()
    }

    /// The slack of `≤` and of `≥`, and the most by which one term can vary.
    #[inline]
    fn slacks(&self, domains: &Domains) -> (i128, i128, i128) {
        let (mut least, mut most, mut widest) = (0, 0, 0);
        for &(coefficient, var) in &self.terms {
            let (min, max) = (domains.min(var), domains.max(var));
            let (low, high) = if coefficient > 0 { (min, max) } else { (max, min) };
            let (low, high) = (times(coefficient, low), times(coefficient, high));
            (least, most, widest) = (least + low, most + high, widest.max(high - low));
        }
        (self.constant - least, most - self.constant, widest)
    }

    /// Keeps each term, taken as `side` says, from rising by more than `slack`.
    #[inline]
    fn narrow(&self, side: u32, slack: i128, domains: &mut Domains) -> Result<(), Conflict> {
        domains.hint(side);
        if slack < 0 {
            return domains.fail();
        }
        for &(coefficient, var) in &self.terms {
            let (min, max, size) = (domains.min(var), domains.max(var), coefficient.abs());
            if times(size, max - min) > slack {
                let room = if size == 1 { slack as i64 } else { (slack / i128::from(size)) as i64 };
                if (coefficient > 0) == (side == AS_WRITTEN) {
                    domains.set_max(var, min + room)?;
                } else {
                    domains.set_min(var, max - room)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn remainder(&self, domains: &Domains) -> Remainder {
        let (mut rest, mut open) = (self.constant, None);
        for &(coefficient, var) in &self.terms {
            match domains.value(var) {
                Some(value) => rest -= times(coefficient, value),
                None if open.is_some() => return Remainder::Open,
                None => open = Some((i128::from(coefficient), var)),
            }
        }
        let Some((coefficient, var)) = open else { return Remainder::Settled(rest == 0) };
        let value = i64::try_from(rest / coefficient).ok().filter(|_| rest % coefficient == 0);
        Remainder::Last(value.map(|value| Atom::equal(var, value)))
    }

    fn excess<'a>(
        &self,
        inference: &'a Inference<'a>,
        side: u32,
        narrowed: Option<Atom>,
    ) -> Excess<'a> {
        let mut excess = Excess::new(inference, side, self.constant);
        excess.add_terms(&self.terms, narrowed);
        excess
    }

    fn explain_fixed(&self, inference: &Inference<'_>) -> Reason {
        let fixed = |&(_, var): &(i64, Var)| Some(Atom::equal(var, inference.past().value(var)?));
        self.terms.iter().filter_map(fixed).collect()
    }
}

#[inline]
fn times(coefficient: i64, value: i64) -> i128 {
    i128::from(coefficient) * i128::from(value)
}

impl Constraint for Linear {
    fn scope(&self) -> Vec<Var> {
        self.terms.iter().map(|&(_, var)| var).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.comparison.accepts(self.sum(values), self.constant)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        for &(coefficient, var) in &self.terms {
            let wake = match self.comparison {
                Comparison::AtMost if coefficient > 0 => Wake::Min,
                Comparison::AtMost => Wake::Max,
                Comparison::Equal => Wake::Bounds,
                Comparison::NotEqual => Wake::Fixed,
            };
            setup.wake([var], wake);
        }
        let priority = if self.terms.len() <= 3 { Priority::High } else { Priority::Normal };
        setup.priority(priority).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        if self.comparison == Comparison::NotEqual {
            match self.remainder(domains.hint(LAST_VARIABLE)) {
                Remainder::Open => return Ok(()),
                Remainder::Settled(true) => return domains.fail(),
                Remainder::Last(Some(atom)) => domains.impose(!atom)?,
                Remainder::Settled(false) | Remainder::Last(None) => {}
            }
            domains.entailed();
            return Ok(());
        }
        let (slack, negated_slack, widest) = self.slacks(domains);
        if widest > slack {
            self.narrow(AS_WRITTEN, slack, domains)?;
        }
        match self.comparison {
            Comparison::AtMost if negated_slack <= 0 => domains.entailed(),
            Comparison::AtMost => domains.at_fixpoint(),
            // Narrowing one way takes from the slack of the other.
            _ if widest > slack => self.narrow(NEGATED, self.slacks(domains).1, domains)?,
            _ if widest > negated_slack => self.narrow(NEGATED, negated_slack, domains)?,
            _ => {}
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        match inference.hint() {
            LAST_VARIABLE => self.explain_fixed(inference),
            side => self.excess(inference, side, inference.needed()).into_reason(),
        }
    }
}

impl Refutable for Linear {
    fn is_refuted(&self, domains: &Domains) -> bool {
        if self.comparison == Comparison::NotEqual {
            return matches!(self.remainder(domains), Remainder::Settled(true));
        }
        let (slack, negated_slack, _) = self.slacks(domains);
        slack < 0 || self.comparison == Comparison::Equal && negated_slack < 0
    }

    fn explain_refutation(&self, inference: &Inference<'_>) -> Reason {
        if self.comparison == Comparison::NotEqual {
            return self.explain_fixed(inference);
        }
        explain_either_side(|side| self.excess(inference, side, None))
    }
}

/// Why a sum was too large, or else too small.
fn explain_either_side<'a>(excess: impl Fn(u32) -> Excess<'a>) -> Reason {
    Some(excess(AS_WRITTEN))
        .filter(Excess::is_positive)
        .unwrap_or_else(|| excess(NEGATED))
        .into_reason()
}
