//! A linear equation on whole domains, by trying every assignment of all its variables but the one
//! with the most values. It goes beside the reasoning on bounds, which is cheaper.

use super::Linear;
use crate::constraints::equality::Link;
use crate::constraints::unsupported::Unsupported;
use crate::domain::{Conflict, Domains, Var};
use crate::propagation::{Constraint, Priority, Setup};
use crate::ranking::SortByRank;

/// It waits until there are no more assignments to try than this.
const MOST_TRIED: u64 = 1 << 12;

#[derive(Clone)]
pub(crate) struct Supports {
    equation: Linear,
    /// The open terms, the one with the most values last, and what each has yet to find support for.
    open: Vec<(i64, Var)>,
    unsupported: Vec<Unsupported>,
}

impl Supports {
    /// A variable may occur more than once in `equation`.
    pub fn new(equation: Linear) -> Self {
        let unsupported = vec![Unsupported::default(); equation.terms.len()];
        Self { equation, open: Vec::new(), unsupported }
    }
}

/// Whether `terms` can add up to `total`. It supports every value with which they do, and recurses no
/// deeper than the logarithm of [`MOST_TRIED`].
fn reach(
    total: i128,
    terms: &[(i64, Var)],
    unsupported: &mut [Unsupported],
    domains: &Domains,
) -> bool {
    let (&(coefficient, var), terms) = terms.split_first().expect("there is a term");
    let (own, others) = unsupported.split_first_mut().expect("each term has its values");
    if terms.is_empty() {
        let quotient = match coefficient {
            1 | -1 => Some(total * i128::from(coefficient)),
            _ => (total % i128::from(coefficient) == 0).then(|| total / i128::from(coefficient)),
        };
        let value = quotient.and_then(|value| i64::try_from(value).ok());
        let value = value.filter(|&value| domains.contains(var, value));
        return value.inspect(|&value| own.support(value)).is_some();
    }
    let mut is_reached = false;
    if let (1 | -1, &[(last_coefficient @ (1 | -1), last)]) = (coefficient, terms) {
        let Some(offset) = i64::try_from(total * i128::from(coefficient))
            .ok()
            .filter(|offset| offset.unsigned_abs() <= 1 << 62)
        else {
            return false;
        };
        let link = Link { vars: [var, last], mirrored: coefficient == last_coefficient, offset };
        let on_the_left = own.support_where(|origin| link.window(0, origin, domains));
        return on_the_left && others[0].support_where(|origin| link.window(1, origin, domains));
    }
    for value in domains.values(var) {
        if reach(total - super::times(coefficient, value), terms, others, domains) {
            own.support(value);
            is_reached = true;
        }
    }
    is_reached
}

impl Constraint for Supports {
    fn scope(&self) -> Vec<Var> {
        self.equation.scope()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.equation.holds(values)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.priority(Priority::Normal).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let mut total = self.equation.constant;
        self.open.clear();
        for &(coefficient, var) in &self.equation.terms {
            match domains.value(var) {
                Some(value) => total -= super::times(coefficient, value),
                None => self.open.push((coefficient, var)),
            }
        }
        // Two terms with a coefficient of ±1 are compared a word at a time, if they come last.
        let has_a_link = self.open.iter().filter(|term| term.0.abs() == 1).count() >= 2;
        self.open.sort_by_rank(|&(a, var)| {
            u64::from(has_a_link && a.abs() == 1) << 63 | domains.size(var)
        });
        let Some((_, tried)) = self.open.split_last() else {
            return if total == 0 { Ok(()) } else { domains.fail() };
        };
        let sizes = tried.iter().map(|&(_, var)| domains.size(var));
        let mut loads = self.open.iter().zip(&mut self.unsupported);
        if sizes.fold(1, u64::saturating_mul) > MOST_TRIED
            || !loads.all(|(&(_, var), unsupported)| unsupported.load(var, domains))
        {
            return Ok(());
        }
        if !reach(total, &self.open, &mut self.unsupported, domains) {
            return domains.fail();
        }
        for (&(_, var), unsupported) in self.open.iter().zip(&self.unsupported) {
            unsupported.remove_from(var, domains)?;
        }
        domains.at_fixpoint();
        Ok(())
    }
}
