//! `x ∈ S`, for a constant set.

use super::implication::Refutable;
use crate::domain::{Atom, Conflict, Domain, Domains, Relation, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};

/// A gap that holds more of the variable's values than this is left until a bound reaches it.
const MOST_REMOVED: usize = 1 << 14;

#[derive(Clone)]
pub(crate) struct Membership {
    var: Var,
    /// The values that are not in the set.
    excluded: Domain,
}

impl Membership {
    pub fn new(var: Var, set: &Domain) -> Self {
        Self { var, excluded: set.complement() }
    }
}

impl Constraint for Membership {
    fn scope(&self) -> Vec<Var> {
        vec![self.var]
    }

    fn holds(&self, values: &[i64]) -> bool {
        !self.excluded.contains(values[0])
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup
            .wake([self.var], Wake::Any)
            .priority(Priority::High)
            .checks_itself()
            .explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (var, mut all_removed) = (self.var, true);
        for gap in self.excluded.ranges() {
            let first_from = |domains: &Domains, value| {
                domains.next_value(var, value).filter(|v| gap.contains(v))
            };
            let inside = std::iter::successors(first_from(domains, *gap.start()), |v| {
                first_from(domains, v + 1)
            });
            if gap.contains(&domains.min(var)) {
                domains.set_min(var, gap.end() + 1)?;
            } else if gap.contains(&domains.max(var)) {
                domains.set_max(var, gap.start() - 1)?;
            } else if inside.take(MOST_REMOVED + 1).count() > MOST_REMOVED {
                all_removed = false;
            } else {
                while let Some(value) = first_from(domains, *gap.start()) {
                    domains.remove(var, value)?;
                }
            }
        }
        if all_removed {
            domains.entailed();
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (var, past) = (self.var, inference.past());
        match inference.atom().map(Atom::relation) {
            Some(Relation::AtLeast) => Reason::from([Atom::at_least(var, past.min(var))]),
            Some(Relation::AtMost) => Reason::from([Atom::at_most(var, past.max(var))]),
            _ => Reason::default(),
        }
    }
}

impl Refutable for Membership {
    fn is_refuted(&self, domains: &Domains) -> bool {
        // Hop from each excluded run to the variable's next value, until one is in no run.
        let mut next = Some(domains.min(self.var));
        for gap in self.excluded.ranges() {
            if next.is_some_and(|value| gap.contains(&value)) {
                next = domains.next_value(self.var, gap.end() + 1);
            }
        }
        next.is_none()
    }

    fn explain_refutation(&self, inference: &Inference<'_>) -> Reason {
        inference.domains_of([self.var])
    }
}
