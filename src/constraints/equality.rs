//! `x = ±y + c` and `x ≠ ±y + c`, on whole domains.

use super::implication::Refutable;
use crate::domain::{Atom, Conflict, Domains, Relation, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};

/// Past this many values, a domain is followed only at its bounds.
const MOST_COMPARED: u64 = 1 << 14;

/// The one-to-one map `x = ±y + offset`. The hint of an inference is the side that it narrowed.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub vars: [Var; 2],
    pub mirrored: bool,
    /// At most 2⁶² from zero.
    pub offset: i64,
}

impl Link {
    /// The value of the other side that goes with `value` on `side`.
    #[inline]
    fn across(&self, side: usize, value: i64) -> i64 {
        match (self.mirrored, side) {
            (true, _) => self.offset - value,
            (false, 0) => value - self.offset,
            (false, _) => value + self.offset,
        }
    }

    /// The same statement as `atom`, which is about `side`, made of the other side.
    fn translate(&self, side: usize, atom: Atom) -> Atom {
        let relation = match (self.mirrored, atom.relation()) {
            (true, Relation::AtMost) => Relation::AtLeast,
            (true, Relation::AtLeast) => Relation::AtMost,
            (_, relation) => relation,
        };
        Atom::new(self.vars[1 - side], relation, self.across(side, atom.value()))
    }

    /// The bounds of the other side, as values of `side`.
    #[inline]
    fn bounds_for(&self, side: usize, domains: &Domains) -> (i64, i64) {
        let other = self.vars[1 - side];
        let (a, b) =
            (self.across(1 - side, domains.min(other)), self.across(1 - side, domains.max(other)));
        (a.min(b), a.max(b))
    }
}

#[derive(Clone)]
pub(crate) struct Equal(pub Link);

impl Constraint for Equal {
    fn scope(&self) -> Vec<Var> {
        self.0.vars.to_vec()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.0.across(0, values[0]) == values[1]
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.wake(self.0.vars, Wake::Any).priority(Priority::High).checks_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self(link) = *self;
        for (side, var) in link.vars.into_iter().enumerate() {
            let (other, (min, max)) = (link.vars[1 - side], link.bounds_for(side, domains));
            domains.hint(side as u32);
            if min == max {
                domains.fix(var, min)?;
                continue;
            }
            domains.set_min(var, min)?;
            domains.set_max(var, max)?;
            if domains.size(other) <= max.abs_diff(min) && domains.size(var) <= MOST_COMPARED {
                let mut next = Some(domains.min(var));
                while let Some(value) = next {
                    next = domains.next_value(var, value + 1);
                    if !domains.contains(other, link.across(side, value)) {
                        domains.remove(var, value)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let atom = inference.atom().expect("it fails only by narrowing");
        Reason::from([self.0.translate(inference.hint() as usize, atom)])
    }
}

impl Refutable for Equal {
    fn is_refuted(&self, domains: &Domains) -> bool {
        let Self(link) = self;
        let side = usize::from(domains.size(link.vars[1]) < domains.size(link.vars[0]));
        let (var, other, (min, max)) =
            (link.vars[side], link.vars[1 - side], link.bounds_for(side, domains));
        domains.next_value(var, min).is_none_or(|value| value > max)
            || domains.size(var) <= MOST_COMPARED
                && !domains
                    .values(var)
                    .any(|value| domains.contains(other, link.across(side, value)))
    }

    fn explain_refutation(&self, inference: &Inference<'_>) -> Reason {
        let (Self(link), past) = (self, inference.past());
        let from_one_value = (0..2).find_map(|side| {
            let fixed = Atom::equal(link.vars[side], past.value(link.vars[side])?);
            Some(Reason::from([fixed, !link.translate(side, fixed)]))
        });
        from_one_value.unwrap_or_else(|| inference.domains_of(link.vars))
    }
}

#[derive(Clone)]
pub(crate) struct NotEqual(pub Link);

impl Constraint for NotEqual {
    fn scope(&self) -> Vec<Var> {
        self.0.vars.to_vec()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.0.across(0, values[0]) != values[1]
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.wake(self.0.vars, Wake::Fixed).priority(Priority::High).checks_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self(link) = self;
        for side in 0..2 {
            if let Some(value) = domains.value(link.vars[1 - side]) {
                domains.hint(side as u32).remove(link.vars[side], link.across(1 - side, value))?;
                domains.entailed();
                break;
            }
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let removal = inference.atom().expect("it fails only by removing");
        Reason::from([!self.0.translate(inference.hint() as usize, removal)])
    }
}

impl Refutable for NotEqual {
    fn is_refuted(&self, domains: &Domains) -> bool {
        let [first, second] = self.0.vars.map(|var| domains.value(var));
        first.is_some_and(|first| second == Some(self.0.across(0, first)))
    }

    fn explain_refutation(&self, inference: &Inference<'_>) -> Reason {
        inference.bounds_of(self.0.vars)
    }
}
