//! That a sum is at least the variable that reports it.
//!
//! A floor that was proved for the objective excludes no solution. Pressed on the sum's terms, it would only blur the
//! cores. So this waits until the terms are fixed, or the floor has been raised by a choice.

use crate::domain::{Conflict, Domains, Reversible, Source, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};

#[derive(Clone)]
pub(crate) struct Deferred {
    inequality: Box<dyn Constraint>,
    cost: Var,
    /// The variables that it waits for. Those before `first_open` are fixed, or no longer awaited.
    awaited: Vec<Var>,
    first_open: Reversible<usize>,
    /// The changes to the cost before this place on the trail have been seen.
    seen: Reversible<usize>,
}

impl Deferred {
    pub fn new(inequality: Box<dyn Constraint>, cost: Var) -> Self {
        let (mut awaited, (first_open, seen)) = (inequality.scope(), Default::default());
        awaited.retain(|var| var.index() != cost.index());
        Self { inequality, cost, awaited, first_open, seen }
    }

    fn has_a_chosen_floor(&self, domains: &mut Domains) -> bool {
        let seen = domains.get(self.seen);
        let is_chosen =
            domains.changes(self.cost).take_while(|own| own.0 >= seen).any(|(_, entry)| {
                entry.events.min_rose
                    && matches!(
                        entry.source,
                        Source::Decision | Source::Refutation | Source::Assumption
                    )
            });
        domains.set(self.seen, domains.last_change(self.cost));
        is_chosen
    }
}

impl Constraint for Deferred {
    fn scope(&self) -> Vec<Var> {
        self.inequality.scope()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.inequality.holds(values)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.inequality.setup(setup);
        setup.wake(&self.awaited, Wake::Fixed);
        (self.first_open, self.seen) = (setup.reversible(0), setup.reversible(0));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (start, is_pressed) = (domains.get(self.first_open), self.has_a_chosen_floor(domains));
        let open =
            self.awaited[start..].iter().position(|&var| !is_pressed && !domains.is_fixed(var));
        domains.set(self.first_open, open.map_or(self.awaited.len(), |fixed| start + fixed));
        if open.is_some() { Ok(()) } else { self.inequality.propagate(domains) }
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        self.inequality.explain(inference)
    }
}
