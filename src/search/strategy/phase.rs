//! What a strategy asks for, and what it hears back.

use std::sync::Arc;

use crate::constraints::scheduling::Precedence;
use crate::domain::Atom;
use crate::search::branching::Guide;
use crate::search::learning::Yield;
use crate::search::walk::Steering;

/// A stretch of search under one set of choices. It lasts until its budget is used up or, when
/// optimising, until it finds a solution.
#[derive(Clone, Debug, Default)]
pub(in crate::search) struct Phase {
    pub start: Start,
    pub store: StoreKind,
    pub steering: Steering,
}

impl Phase {
    /// From the root, on the quick store.
    pub fn plain(guide: Guide, budget: u64) -> Self {
        let steering = Steering { guide, budget: Some(budget), ..Steering::default() };
        Self { start: Start::Restart, steering, ..Self::default() }
    }
}

/// Where a phase takes the search up.
#[derive(Clone, Debug, Default)]
pub(in crate::search) enum Start {
    /// Where the last one stopped. The store must be the same.
    #[default]
    Onward,
    /// At a root, to search only what the last one left untried.
    Resume,
    /// At the root, afresh.
    Restart,
    /// At the root, but only within this, and only for this phase.
    Detour(Detour),
}

/// A part of the problem: where some atoms are true, and some tasks are in order.
#[derive(Clone, Debug, Default)]
pub(in crate::search) struct Detour {
    pub atoms: Vec<Atom>,
    pub precedences: Vec<Precedence>,
}

impl From<Vec<Atom>> for Detour {
    fn from(atoms: Vec<Atom>) -> Self {
        Self { atoms, precedences: Vec::new() }
    }
}

/// Which store a phase runs on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::search) enum StoreKind {
    /// The one with the cheapest nodes: packed, if the model allows it.
    #[default]
    Quick,
    /// The general store, with matching in all-different rules that name no strength.
    Strong,
    /// The general store with a learner, on the model with its [decompositions](crate::Model::decomposed).
    Learning,
    /// The same, but never given the objective's bound, so that it can visit solutions that are no better.
    Roaming,
}

/// How a phase ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::search) enum Ending {
    #[default]
    Stuck,
    Improved,
    /// Its detour has no better solution.
    Refuted,
    /// It has come to a solution that is no better than the best.
    Roamed,
}

#[derive(Clone, Debug, Default)]
pub(in crate::search) struct Report {
    pub ending: Ending,
    pub failures: u64,
    pub solutions: u64,
    /// A count that grows roughly as its time did.
    pub work: u64,
    /// Roughly, the share of its tree that is left, if it ran on the quick store.
    pub unsearched: f64,
    /// The totals of its store so far.
    pub learnt: Yield,
    /// The atoms of a refuted detour that were to blame, each with what was needed of it.
    pub core: Option<Vec<(Atom, Atom)>>,
    /// The values of the solution that it roamed to.
    pub reached: Option<Arc<[i64]>>,
}
