//! `x · y = z`, by multiplying and dividing intervals. `x · x` is pruned as a square.

use super::interval::Interval;
use super::operands::{self, X, Y, Z, ZEROS, confine, confine_to_either};
use super::power::roots;
use crate::domain::{Atom, Conflict, Domains, Relation, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};

#[derive(Clone)]
pub(crate) struct Product([Var; 3]);

impl Product {
    pub fn new(x: Var, y: Var, z: Var) -> Self {
        Self([x, y, z])
    }

    fn propagate_square(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let [x, _, z] = self.0;
        let magnitudes = Interval::of(x, domains).magnitudes();
        confine(z, products(magnitudes, magnitudes), X, domains)?;
        let magnitudes = roots(Interval::of(z, domains), 2);
        confine_to_either(x, [-magnitudes, magnitudes], Z, domains)
    }

    /// The usual case, in which most runs need no division.
    #[inline]
    fn propagate_non_negative(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let [x, y, z] = self.0;
        let (of_x, of_y) = (Interval::of(x, domains), Interval::of(y, domains));
        let allowed =
            Interval::new(of_x.min.saturating_mul(of_y.min), of_x.max.saturating_mul(of_y.max));
        confine(z, allowed, X | Y, domains)?;
        let product = Interval::of(z, domains);
        for (factor, own, other, read) in [(x, of_x, of_y, Y), (y, of_y, of_x, X)] {
            if own.max.saturating_mul(other.min) > product.max {
                domains.hint(read | Z).set_max(factor, product.max / other.min)?;
            }
            if own.min.saturating_mul(other.max) < product.min {
                domains.hint(read | Z).set_min(factor, (product.min - 1) / other.max + 1)?;
            }
        }
        if allowed.min == allowed.max {
            domains.entailed();
        } else if (of_x, of_y) == (Interval::of(x, domains), Interval::of(y, domains)) {
            domains.at_fixpoint();
        }
        Ok(())
    }

    /// Bounds that would imply the inference if nothing is negative.
    fn shorter_reason(&self, inference: &Inference<'_>) -> Option<Reason> {
        let ([x, y, z], past, bound) = (self.0, inference.past(), inference.needed()?);
        let (at_least, at_most, value) = (Atom::at_least, Atom::at_most, bound.value());
        let other = match inference.hint() & (X | Y | Z) {
            read if read == Y | Z || read == X | Y => y,
            read if read == X | Z => x,
            _ => return None,
        };
        let (least, most) = (past.min(other), past.max(other));
        Some(match (inference.hint() & Z == 0, bound.relation()) {
            _ if least < 0 || value < 0 => return None,
            (true, Relation::AtLeast) if least > 0 => {
                [at_least(y, least), at_least(x, (value - 1).div_euclid(least) + 1)].into()
            }
            (true, Relation::AtMost) if most == 0 => [at_most(y, 0), at_least(y, 0)].into(),
            (true, Relation::AtMost) if past.max(x) == 0 => [at_most(x, 0), at_least(y, 0)].into(),
            (true, Relation::AtMost) => {
                [at_most(x, value / most), at_most(y, most), at_least(y, 0)].into()
            }
            (false, Relation::AtMost) if least > 0 => {
                [at_least(other, least), at_most(z, value.checked_add(1)?.checked_mul(least)? - 1)]
                    .into()
            }
            (false, Relation::AtLeast) if value > 0 => {
                let product = at_least(z, (value - 1).checked_mul(most)?.checked_add(1)?);
                let cap = if value > 1 { most } else { i64::MAX };
                [product, at_most(other, cap), at_least(other, 0)].into()
            }
            _ => return None,
        })
    }

    /// Narrows `factor` to the product over the `other` factor, whose bit in a hint is `read`.
    fn divide(
        &self,
        factor: Var,
        other: Var,
        read: u32,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let z = self.0[2];
        if !domains.contains(z, 0) {
            domains.hint(Z | ZEROS).remove(factor, 0)?;
        } else if domains.contains(other, 0) {
            return Ok(());
        }
        let (product, other) = (Interval::of(z, domains), Interval::of(other, domains));
        let parts = [factors(product, other.positive()), factors(-product, (-other).positive())];
        confine_to_either(factor, parts, read | Z | ZEROS, domains)
    }
}

fn products(x: Interval, y: Interval) -> Interval {
    let times = |x: i64| Interval::between(x.saturating_mul(y.min), x.saturating_mul(y.max));
    times(x.min) | times(x.max)
}

/// The integers that some real number in `positive` multiplies into `product`.
fn factors(product: Interval, positive: Interval) -> Interval {
    positive.map(|Interval { min, max }| {
        let largest = |product: i64| product.div_euclid(if product < 0 { max } else { min });
        Interval::new(-largest(-product.min), largest(product.max))
    })
}

impl Constraint for Product {
    fn scope(&self) -> Vec<Var> {
        self.0.into()
    }

    fn holds(&self, values: &[i64]) -> bool {
        values[0].checked_mul(values[1]) == Some(values[2])
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        for var in self.0 {
            // Losing zero matters, and is no change of bounds if there are values on both sides.
            let straddles = setup.domains().min(var) < 0 && setup.domains().max(var) > 0;
            setup.wake([var], if straddles { Wake::Any } else { Wake::Bounds });
        }
        setup.priority(Priority::High).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let [x, y, z] = self.0;
        if x.index() == y.index() {
            return self.propagate_square(domains);
        } else if domains.min(x) >= 0 && domains.min(y) >= 0 {
            return self.propagate_non_negative(domains);
        }
        let allowed = products(Interval::of(x, domains), Interval::of(y, domains));
        confine(z, allowed, X | Y, domains)?;
        if allowed.min == allowed.max {
            domains.entailed();
            return Ok(());
        }
        self.divide(x, y, Y, domains)?;
        self.divide(y, x, X, domains)
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        operands::explain_by(self.shorter_reason(inference), &self.0, inference)
    }
}
