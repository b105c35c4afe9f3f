//! Which tasks take place.

use std::sync::Arc;

use super::bounds::Bounds;
use crate::domain::{Atom, Var};
use crate::propagation::Setup;

/// An atom for each task, or none at all if every task must run.
#[derive(Clone, Default)]
pub(super) struct Presence(Arc<[Atom]>);

impl Presence {
    pub fn new(flags: &[Atom]) -> Self {
        Self(flags.into())
    }

    #[inline]
    pub fn of(&self, task: usize) -> Option<Atom> {
        self.0.get(task).copied()
    }

    /// Whether the task runs, if that is settled.
    #[inline]
    pub fn settled(&self, task: usize, bounds: impl Bounds) -> Option<bool> {
        match self.of(task) {
            Some(flag) if !bounds.is_true(flag) => bounds.is_true(!flag).then_some(false),
            _ => Some(true),
        }
    }

    /// The variables of the atoms, and then `vars`.
    pub fn scope(&self, vars: &[Var]) -> Vec<Var> {
        self.0.iter().map(|flag| flag.var()).chain(vars.iter().copied()).collect()
    }

    pub fn watch(&self, setup: &mut Setup<'_>) {
        self.0.iter().for_each(|&flag| _ = setup.wake_when_true(flag));
    }
}
