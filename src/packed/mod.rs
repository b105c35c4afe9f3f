//! A model made only of all-different rules, fused into vectors.
//!
//! A [`Network`] has two packed forms. [`registers`] is the quicker, for a small network on a processor
//! that can permute lanes, and [`planes`] serves the rest.
//!
//! Both make the inferences of [`Strength::Singles`](crate::Strength::Singles), to their fixpoint, and
//! their orders read only domains, so they search the same tree as the general store.
//!
//! A model with other rules too stays on the general store, where [`batches`] filters its small ones in vectors.

pub(crate) mod batches;
mod kernel;
mod network;
mod planes;
#[cfg(target_arch = "x86_64")]
mod registers;
mod vector;

pub use kernel::Kernel;

pub(crate) use network::Network;

use crate::domain::Atom;

/// A packed state of any form, size and kernel. It owns its domains, and undoes by keeping a copy.
pub(crate) trait Packed: Send {
    /// Returns to the declared domains.
    fn reset(&mut self);
    /// Keeps a copy of the current domains, and names it.
    fn save(&mut self) -> usize;
    /// Returns to a copy, using it up, and drops those made since.
    fn restore(&mut self, saved: usize);
    /// Narrows the domains by `atoms`; false if that is seen at once to fail.
    fn impose(&mut self, atoms: &[Atom]) -> bool;
    /// Propagates to the fixpoint; false on a conflict.
    fn propagate(&mut self) -> bool;
    /// At a fixpoint, the next decision; `None` if every variable has a value.
    fn choose(&mut self, order: PackedOrder) -> Option<Atom>;
    /// The values of all variables, at a solution.
    fn values(&self) -> Box<[i64]>;
}

/// The variable orders of a packed state. `search` has their twins on the general store.
///
/// Ties go to the lowest index, and the decision is always the variable's smallest value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PackedOrder {
    Input,
    FewestValues,
    /// The two-valued variable with the most peers that have one of its values; without such a
    /// variable, the fewest values.
    BusiestPair,
}

/// A two-valued peer counts this many times, since losing a value would fix it and start a chain.
pub(crate) const PAIR_WEIGHT: u32 = 3;
