//! The [`Constraint`] trait, and the engine that runs constraints to their common fixpoint.

mod clauses;
mod constraint;
mod engine;
mod implications;
mod lists;
mod literals;
mod queue;
mod reason;
mod reflexes;
mod setup;
mod watchers;

pub use constraint::Constraint;
pub use reason::{Inference, Reason};
pub use setup::{Priority, Setup, Wake};

pub(crate) use engine::{Checkpoint, Engine, Propagation};
pub(crate) use implications::{Fact, Implications};
pub(crate) use literals::{Lit, Literals};
pub(crate) use reason::Pattern;
