//! A model made only of all-different rules, fused into vectors.
//!
//! There is one *plane* for each value, with a *lane* for each rule and a bit, a *slot*, for each
//! position in that rule's scope. A variable has a slot in each of its rules. Placing a value is then
//! a few and-nots with precomputed planes, and one sweep over the planes finds the naked and hidden
//! singles of every rule at once.
//!
//! It makes the inferences of [`Strength::Singles`](crate::Strength::Singles), to their fixpoint, and
//! its orders read only domains, so it searches the same tree as the general store.

mod choose;
mod kernel;
mod layout;
mod network;
mod plane;
mod propagate;
mod state;
mod vector;

pub use kernel::{Kernel, KernelError};

pub(crate) use choose::{PAIR_WEIGHT, PackedOrder};
pub(crate) use network::Network;
pub(crate) use state::Packed;
