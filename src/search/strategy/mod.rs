//! What a search does, as a sequence of phases. A [`Schedule`] gives each phase and hears how it ended,
//! and the [`Driver`] only runs them.
//!
//! `free` has all that the default strategy does to list solutions, and `optimiser` all that it
//! does to find the best. Every choice goes by counts of work, never by the clock.

mod cores;
mod driver;
mod free;
mod neighbourhood;
mod optimiser;
mod payoff;
mod phase;
mod plain;
mod relaxed;
mod rerouting;
mod restarts;
mod roaming;
mod rota;
mod stores;
mod tactic;

pub use restarts::Restarts;
pub use tactic::Tactic;

pub(super) use driver::Driver;
pub(super) use phase::Phase;
pub(super) use tactic::Tactics;

use self::free::Free;
use self::optimiser::{Optimiser, Situation};
use self::payoff::Payoff;
use self::phase::{Detour, Ending, Report, Start, StoreKind};
use super::walk::Steering;
use super::{Budgets, Learning};

/// What a failure of a packed network counts as, in the steps of a general store.
const LEAST_WORK_OF_A_FAILURE: u64 = 25;

/// What a schedule needs to know of the options and the model.
#[derive(Clone, Copy, Debug, Default)]
struct Terms {
    /// Decisions and restarts are left to the strategy.
    is_free: bool,
    learning: Learning,
    restarts: Option<Restarts>,
    has_suggestions: bool,
    /// Which of a portfolio's searches it is, from 0, if it is in one.
    seat: Option<usize>,
    budgets: Budgets,
    seed: u64,
    without: Tactics,
    nodes: Nodes,
}

/// What a node without learning costs, beside one with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Nodes {
    #[default]
    Ordinary,
    /// A fraction: the model is small, and most of its propagation is between permutations, which the strong store batches.
    Batched,
    /// The quick store is packed.
    Packed,
    /// And the model is so small that its nodes are dozens of times as fast as any others.
    SmallPacked,
}

impl Terms {
    /// The seed of this search's random choices. Each seat of a portfolio has its own.
    fn own_seed(&self) -> u64 {
        self.seed.rotate_left(16) ^ self.seat.unwrap_or(0) as u64
    }
}

enum Schedule {
    Followed(Followed),
    Free(Free),
    Optimiser(Box<Optimiser>),
}

impl Schedule {
    /// A schedule, and its first phase.
    #[inline]
    fn new(terms: Terms, optimises: bool) -> (Self, Phase) {
        let is_patient = !optimises && terms.learning != Learning::On;
        let patience = if is_patient { terms.budgets.patience } else { 0 };
        if !terms.is_free {
            let followed = Followed { terms, patience, restarts: 0, payoff: Payoff::new(&terms) };
            let first = followed.phase(Start::Restart);
            (Self::Followed(followed), first)
        } else if optimises {
            let (optimiser, first) = Optimiser::new(terms);
            (Self::Optimiser(optimiser), first)
        } else {
            let mut free = Free::new(terms);
            let first = free.phase();
            (Self::Free(free), first)
        }
    }

    /// The next phase, or `None` to go on with this one.
    fn next(&mut self, report: &Report, situation: Option<Situation<'_>>) -> Option<Phase> {
        match self {
            Self::Followed(followed) => followed.next(report),
            Self::Free(free) => Some(free.next(report)),
            Self::Optimiser(optimiser) => Some(optimiser.next(report, &situation?)),
        }
    }
}

/// Follows the order and the restarts that were given, and learns while that [pays](Payoff).
struct Followed {
    terms: Terms,
    patience: u64,
    restarts: u64,
    payoff: Payoff,
}

impl Followed {
    fn phase(&self, start: Start) -> Phase {
        let budget = self.terms.restarts.map(|restarts| restarts.budget(self.restarts));
        let budget = budget.or(self.payoff.failures_left);
        let steering = Steering { budget, patience: self.patience, ..Steering::default() };
        let store = if self.payoff.learns { StoreKind::Learning } else { StoreKind::Quick };
        Phase { start, store, steering }
    }

    fn next(&mut self, report: &Report) -> Option<Phase> {
        let learnt = self.payoff.learns;
        self.payoff.hear(report);
        let is_due = self.terms.restarts.is_some() && report.ending == Ending::Stuck;
        self.restarts += u64::from(is_due);
        let start = match (learnt, self.payoff.learns) {
            _ if is_due => Start::Restart,
            // The clauses lead straight back, and the new bound becomes a fact of the root.
            (true, true) if report.ending == Ending::Improved => Start::Restart,
            (false, true) if self.payoff.is_first_trial => Start::Restart,
            (false, true) | (true, false) => Start::Resume,
            _ => Start::Onward,
        };
        Some(self.phase(start))
    }
}
