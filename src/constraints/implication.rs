//! `atom → constraint`: half-reification. A full reification is two of these, one for each way.

use crate::domain::{Atom, Conflict, Domains, Literal, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};

/// A constraint that can tell, without narrowing anything, when it cannot hold.
pub(crate) trait Refutable: Constraint + Clone {
    /// It must be exact once the scope is fixed, and change only on the constraint's own wake-ups.
    fn is_refuted(&self, domains: &Domains) -> bool;

    /// Whether it is cheap to see that it holds, whatever happens.
    fn is_certain(&self, domains: &Domains) -> bool {
        let _ = domains;
        false
    }

    fn explain_refutation(&self, inference: &Inference<'_>) -> Reason;

    /// Its [`setup`](Constraint::setup) under a premise, where the engine must not enforce it.
    fn setup_conditional(&mut self, setup: &mut Setup<'_>) {
        self.setup(setup);
    }
}

/// The hint of concluding that the premise is false.
const REFUTED: u32 = u32::MAX - 1;

#[derive(Clone)]
pub(crate) struct Implication<C> {
    premise: Literal,
    conclusion: C,
}

impl<C> Implication<C> {
    pub fn new(premise: Atom, conclusion: C) -> Self {
        Self { premise: premise.into(), conclusion }
    }
}

impl<C: Refutable> Constraint for Implication<C> {
    fn scope(&self) -> Vec<Var> {
        let mut scope = self.conclusion.scope();
        scope.push(self.premise.atom.var());
        scope
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (&premise, values) = values.split_last().expect("the premise is in the scope");
        !self.premise.atom.accepts(premise) || self.conclusion.holds(values)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.premise = Literal::new(self.premise.atom, setup.domains());
        self.conclusion.setup_conditional(setup);
        setup.wake_when_true(self.premise.atom);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        if self.premise.is_true(domains) {
            return self.conclusion.propagate(domains);
        }
        if self.premise.is_false(domains) || self.conclusion.is_certain(domains) {
            domains.entailed();
        } else if self.conclusion.is_refuted(domains) {
            domains.reserved_hint(REFUTED).impose(!self.premise.atom)?;
            domains.entailed();
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        if inference.hint() == REFUTED {
            return self.conclusion.explain_refutation(inference);
        }
        self.conclusion.explain(inference).iter().copied().chain([self.premise.atom]).collect()
    }
}

/// Any constraint, or its negation, as something refutable: by `holds`, once its scope is fixed.
/// The constraint prunes as usual; its negation only checks.
#[derive(Clone)]
pub(crate) struct Opaque {
    constraint: Box<dyn Constraint>,
    scope: Vec<Var>,
    negated: bool,
}

impl Opaque {
    pub fn new(constraint: Box<dyn Constraint>, negated: bool) -> Self {
        Self { scope: constraint.scope(), constraint, negated }
    }
}

impl Constraint for Opaque {
    fn scope(&self) -> Vec<Var> {
        self.scope.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.constraint.holds(values) != self.negated
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        if !self.negated {
            self.constraint.setup(setup);
        }
        setup.wake(&self.scope, if self.negated { Wake::Fixed } else { Wake::Any });
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        if self.negated { Ok(()) } else { self.constraint.propagate(domains) }
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        self.constraint.explain(inference)
    }
}

impl Refutable for Opaque {
    fn is_refuted(&self, domains: &Domains) -> bool {
        let values: Option<Vec<i64>> = self.scope.iter().map(|&var| domains.value(var)).collect();
        values.is_some_and(|values| !self.holds(&values))
    }

    fn explain_refutation(&self, inference: &Inference<'_>) -> Reason {
        inference.bounds_of(&self.scope)
    }
}
