//! What a search does, as a sequence of phases. A [`Schedule`] gives each phase and hears how it ended,
//! and the [`Driver`] only runs them.
//!
//! This file has all that the default strategy does to list solutions, and `optimiser` all that it
//! does to find the best. Every choice goes by counts of work, never by the clock.

mod driver;
mod neighbourhood;
mod optimiser;
mod payoff;
mod phase;
mod restarts;
mod stores;
mod tactic;

pub use restarts::Restarts;
pub use tactic::Tactic;

pub(super) use driver::Driver;
pub(super) use phase::Phase;

use self::optimiser::{Optimiser, Situation};
use self::payoff::Payoff;
use self::phase::{Ending, Filtering, Report, Start};
use super::Learning;
use super::branching::Guide;
use super::walk::Steering;

/// After a solution, others may be near, and are listed fastest without learning or restarts. This many
/// failures say that they are not.
const PATIENCE: u64 = 1000;

/// This many failures in a row say that a problem is hard: on a network, whose nodes are cheap, and on
/// any other model.
const QUICK_NETWORK_FAILURES: u64 = 1000;
const QUICK_FAILURES: u64 = 200;

/// A network with at most this many values in all its domains visits packed nodes dozens of times as
/// fast as others. So every few restarts it has another turn, with the budget multiplied.
const MOST_VALUES_FOR_TURNS: u64 = 1024;
const RESTARTS_BETWEEN_TURNS: u64 = 4;
const TURN_FACTOR: u64 = 400;

/// What a schedule needs to know of the options and the model.
#[derive(Clone, Copy, Debug, Default)]
struct Terms {
    /// Decisions and restarts are left to the strategy.
    is_free: bool,
    learning: Learning,
    restarts: Option<Restarts>,
    has_suggestions: bool,
    seat: usize,
    /// The failures of the shortest run between two restarts of a search that learns.
    restart_unit: u64,
    /// If the model is made only of all-different rules and can be packed, the values in its domains.
    network_values: Option<u64>,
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
        let patience = if optimises || terms.learning == Learning::On { 0 } else { PATIENCE };
        if !terms.is_free {
            let followed =
                Followed { terms, patience, restarts: 0, payoff: Payoff::new(terms.learning) };
            let first = followed.phase(Start::Restart);
            (Self::Followed(followed), first)
        } else if optimises {
            let mut optimiser = Box::new(Optimiser::new(terms));
            let first = optimiser.first();
            (Self::Optimiser(optimiser), first)
        } else {
            let skips_quick = terms.learning == Learning::On || terms.seat > 0;
            let mut free = Free { terms, patience, phases: u64::from(skips_quick) };
            let first = free.next();
            (Self::Free(free), first)
        }
    }

    /// The next phase, or `None` to go on with this one.
    fn next(&mut self, report: &Report, situation: Option<Situation<'_>>) -> Option<Phase> {
        match self {
            Self::Followed(followed) => followed.next(report),
            Self::Free(free) => Some(free.next()),
            Self::Optimiser(optimiser) => Some(optimiser.next(report, situation?)),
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
        Phase { start, learns: self.payoff.learns, steering, ..Phase::default() }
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
            (false, true) if self.payoff.is_first_trial() => Start::Restart,
            (false, true) | (true, false) => Start::Resume,
            _ => Start::Onward,
        };
        Some(self.phase(start))
    }
}

/// Tries the quickest search first. If that gets stuck, restarts again and again with stronger
/// filtering and learning, and lets the guides take turns.
struct Free {
    terms: Terms,
    patience: u64,
    phases: u64,
}

impl Free {
    #[inline]
    fn next(&mut self) -> Phase {
        let (Terms { learning, network_values, has_suggestions, seat, .. }, number) =
            (self.terms, self.phases);
        self.phases += 1;
        let phase = |filtering, learns, guide, budget| {
            let steering = Steering {
                guide,
                budget: Some(budget),
                patience: self.patience,
                ..Steering::default()
            };
            Phase { start: Start::Restart, filtering, learns, steering }
        };
        let Some(restarts) = number.checked_sub(1) else {
            let budget = if network_values.is_some() || learning == Learning::Off {
                QUICK_NETWORK_FAILURES
            } else {
                QUICK_FAILURES
            };
            return phase(Filtering::Quick, false, Guide::Suggestions, budget);
        };
        if learning == Learning::Off || crate::knob("NETOFF", 0) == 1 && network_values.is_some() {
            let budget = Restarts::geometric(100, 1.5).budget(restarts);
            let takes_turns = network_values.is_some_and(|values| values <= MOST_VALUES_FOR_TURNS);
            if takes_turns && restarts > 0 && restarts.is_multiple_of(RESTARTS_BETWEEN_TURNS) {
                return phase(
                    Filtering::Quick,
                    false,
                    Guide::Order,
                    budget.saturating_mul(TURN_FACTOR),
                );
            }
            let guide = if restarts % 2 == 0 { Guide::Order } else { Guide::Suggestions };
            return phase(Filtering::Strong, false, guide, budget);
        }
        let guides: &[Guide] = match (has_suggestions, crate::knob("FG", 0)) {
            (_, 1) => &[Guide::Activity],
            (_, 2) => &[Guide::Order],
            (true, _) => &[Guide::Activity, Guide::Suggestions, Guide::Activity, Guide::Order],
            (false, _) => &[Guide::Activity, Guide::Order],
        };
        let (round, turn) = (restarts / guides.len() as u64, restarts as usize + seat);
        let budget = Restarts::luby(self.terms.restart_unit).budget(round);
        phase(Filtering::Strong, true, guides[turn % guides.len()], budget)
    }
}
