//! `x = ±y + c` and `x ≠ ±y + c`, on whole domains.

use super::implication::Refutable;
use super::linear::{Comparison, Linear};
use crate::domain::{Atom, Conflict, Domains, Relation, Reversible, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};

/// Past this many values, a domain is followed only at its bounds.
const MOST_COMPARED: u64 = 1 << 14;

#[inline]
fn is_compared(var: Var, domains: &Domains) -> bool {
    domains.max(var).abs_diff(domains.min(var)) < MOST_COMPARED
        || domains.size(var) <= MOST_COMPARED
}

/// The one-to-one map `x = ±y + offset`. The hint of an inference is the side that it narrowed.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub vars: [Var; 2],
    pub mirrored: bool,
    /// At most 2⁶² from zero.
    pub offset: i64,
}

impl Link {
    /// The map that `linear` says holds, or does not, if it is of two variables with unit coefficients.
    pub fn of(linear: &Linear) -> Option<Self> {
        let [(a @ (1 | -1), x), (b @ (1 | -1), y)] = *linear.terms else { return None };
        // Lowering settles a comparison whose constant lies outside the bounds of its sum.
        let offset = a.wrapping_mul(linear.constant as i64);
        (linear.comparison != Comparison::AtMost).then_some(Self {
            vars: [x, y],
            mirrored: a == b,
            offset,
        })
    }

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
    pub fn translate(&self, side: usize, atom: Atom) -> Atom {
        let relation = match (self.mirrored, atom.relation()) {
            (true, Relation::AtMost) => Relation::AtLeast,
            (true, Relation::AtLeast) => Relation::AtMost,
            (_, relation) => relation,
        };
        Atom::new(self.vars[1 - side], relation, self.across(side, atom.value()))
    }

    /// Which of the 64 values of `side` from `origin` on have their match on the other side.
    #[inline]
    pub fn window(&self, side: usize, origin: i64, domains: &Domains) -> u64 {
        let (other, start) = (self.vars[1 - side], self.across(side, origin));
        if self.mirrored {
            domains.window(other, start - 63).reverse_bits()
        } else {
            domains.window(other, start)
        }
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
pub(crate) struct Equal {
    link: Link,
    /// How many holes two wide domains had been given when they last matched. Until they get another,
    /// their bounds are enough.
    matched_at: Reversible<u64>,
}

impl Equal {
    pub fn new(link: Link) -> Self {
        Self { link, matched_at: Reversible::default() }
    }

    #[inline]
    fn holes_punched(&self, domains: &Domains) -> Option<u64> {
        Some(domains.holes_punched(self.link.vars[0])? + domains.holes_punched(self.link.vars[1])?)
    }
}

impl Constraint for Equal {
    fn scope(&self) -> Vec<Var> {
        self.link.vars.to_vec()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.link.across(0, values[0]) == values[1]
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.matched_at = setup.reversible(u64::MAX);
        setup
            .wake(self.link.vars, Wake::Any)
            .priority(Priority::High)
            .checks_itself()
            .explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let link = self.link;
        let holes_match = self.holes_punched(domains) == Some(domains.get(self.matched_at));
        let mut is_exact = true;
        for (side, var) in link.vars.into_iter().enumerate() {
            let (min, max) = link.bounds_for(side, domains);
            domains.reserved_hint(side as u32);
            if min == max {
                domains.fix(var, min)?;
                domains.entailed();
                return Ok(());
            }
            domains.set_min(var, min)?;
            domains.set_max(var, max)?;
            if holes_match || domains.is_plainly_an_interval(link.vars[1 - side]) {
                continue;
            }
            let mut next = is_compared(var, domains).then(|| domains.min(var));
            is_exact &= next.is_some();
            while let Some(origin) = next {
                let unmatched = domains.window(var, origin) & !link.window(side, origin, domains);
                domains.remove_window(var, origin, unmatched)?;
                next = domains.next_value(var, origin + 64);
            }
        }
        if is_exact {
            domains.set(self.matched_at, self.holes_punched(domains).unwrap_or(u64::MAX));
            domains.at_fixpoint();
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let atom = inference.needed().expect("it fails only by narrowing");
        Reason::from([self.link.translate(inference.hint() as usize, atom)])
    }
}

impl Refutable for Equal {
    fn is_refuted(&self, domains: &Domains) -> bool {
        let link = self.link;
        let side = usize::from(!is_compared(link.vars[0], domains));
        let (var, (min, max)) = (link.vars[side], link.bounds_for(side, domains));
        let mut next = domains.next_value(var, min);
        while let Some(origin) = next.filter(|&origin| origin <= max) {
            if domains.window(var, origin) & link.window(side, origin, domains) != 0
                || !is_compared(var, domains)
            {
                return false;
            }
            next = domains.next_value(var, origin + 64);
        }
        true
    }

    fn explain_refutation(&self, inference: &Inference<'_>) -> Reason {
        let (link, past) = (self.link, inference.past());
        let from_one_value = (0..2).find_map(|side| {
            let fixed = Atom::equal(link.vars[side], past.value(link.vars[side])?);
            Some(Reason::from([fixed, !link.translate(side, fixed)]))
        });
        let ends = [
            Atom::at_most(link.vars[0], past.max(link.vars[0])),
            Atom::at_least(link.vars[0], past.min(link.vars[0])),
        ];
        let from_bounds = || {
            let mut apart = ends.into_iter().map(|end| [end, !link.translate(0, end)]);
            apart.find(|&[_, beyond]| past.is_true(beyond)).map(Reason::from)
        };
        from_one_value.or_else(from_bounds).unwrap_or_else(|| inference.domains_of(link.vars))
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
        let Self(link) = self;
        for side in 0..2 {
            let map = (if link.mirrored { -1 } else { 1 }, link.across(1 - side, 0));
            setup.exclude(link.vars[1 - side], link.vars[side], map, side as u32);
        }
        setup.priority(Priority::High).checks_itself().explains_itself();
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
    #[inline]
    fn is_certain(&self, domains: &Domains) -> bool {
        let Self(link) = self;
        (0..2).any(|side| {
            let value = domains.value(link.vars[side]);
            value.is_some_and(|value| {
                !domains.contains(link.vars[1 - side], link.across(side, value))
            })
        })
    }

    #[inline]
    fn is_refuted(&self, domains: &Domains) -> bool {
        let [first, second] = self.0.vars.map(|var| domains.value(var));
        first.is_some_and(|first| second == Some(self.0.across(0, first)))
    }

    fn explain_refutation(&self, inference: &Inference<'_>) -> Reason {
        inference.bounds_of(self.0.vars)
    }

    fn setup_conditional(&mut self, setup: &mut Setup<'_>) {
        setup
            .wake(self.0.vars, Wake::Fixed)
            .priority(Priority::High)
            .checks_itself()
            .explains_itself();
    }
}
