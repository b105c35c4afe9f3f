//! What a constraint is to the engine.

use super::{Inference, Reason, Setup};
use crate::domain::{Conflict, Domains, Var};

/// A condition on some variables. [`scope`](Self::scope) and [`holds`](Self::holds) are enough to be
/// correct; the other methods make a search faster and its trace clearer.
///
/// Implement it for a type that is `Clone`. Each search works on a clone of its own, so plain fields
/// may hold scratch that stays valid after any backtrack. State that must backtrack goes in
/// [`Reversible`](crate::Reversible) cells: a constraint never undoes anything.
///
/// ```
/// use backtrail::{Conflict, Constraint, Domains, Model, Var};
///
/// #[derive(Clone)]
/// struct Below(Var, Var);
///
/// impl Constraint for Below {
///     fn scope(&self) -> Vec<Var> {
///         vec![self.0, self.1]
///     }
///
///     fn holds(&self, values: &[i64]) -> bool {
///         values[0] < values[1]
///     }
///
///     fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
///         domains.set_max(self.0, domains.max(self.1) - 1)?;
///         domains.set_min(self.1, domains.min(self.0) + 1)
///     }
/// }
///
/// let mut model = Model::new();
/// let (x, y) = (model.int("x", 1..=3), model.int("y", 1..=3));
/// model.rule("x is below y", Below(x, y));
/// assert_eq!(model.search().count(), Ok(3));
/// ```
pub trait Constraint: CloneConstraint + Send + Sync + 'static {
    /// Every variable that it reads or narrows. One may occur more than once.
    fn scope(&self) -> Vec<Var>;

    /// Its meaning: whether it is satisfied when the scope takes `values`, in the same order.
    fn holds(&self, values: &[i64]) -> bool;

    /// Called once, before a search starts, to choose wake-ups and a priority and to make cells.
    /// By default, any change to a variable of the scope wakes it.
    fn setup(&mut self, setup: &mut Setup<'_>) {
        let _ = setup;
    }

    /// Removes values that can be in no assignment that satisfies it. It runs once at the start,
    /// and again whenever it is woken, by its own changes too.
    ///
    /// # Errors
    /// A [`Conflict`], from `domains`, when it cannot be satisfied.
    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let _ = domains;
        Ok(())
    }

    /// Says afterwards why it made an inference: atoms that were true beforehand and that, with
    /// this constraint and the declared domains, imply it. Scratch and cells have moved on since,
    /// so it may rely only on `inference`. By default it names the whole scope as it stood.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        inference.domains_of(self.scope())
    }

    /// Which of its ways of reasoning made an inference, in words for a trace, if it has several.
    fn argument(&self, inference: &Inference<'_>) -> Option<&'static str> {
        let _ = inference;
        None
    }
}

/// Lets a boxed [`Constraint`] be cloned. Every constraint that is `Clone` has it.
pub trait CloneConstraint {
    /// A boxed clone.
    fn clone_boxed(&self) -> Box<dyn Constraint>;
}

impl<C: Constraint + Clone> CloneConstraint for C {
    fn clone_boxed(&self) -> Box<dyn Constraint> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Constraint> {
    fn clone(&self) -> Self {
        (**self).clone_boxed()
    }
}
