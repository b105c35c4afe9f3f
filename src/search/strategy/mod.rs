//! What a search does, as a sequence of phases. A [`Schedule`] gives each phase and hears how it ended,
//! and the [`Driver`] only runs them.
//!
//! This file has all that the default strategy does to list solutions, and `optimiser` all that it
//! does to find the best. Every choice goes by counts of work, never by the clock.

mod cores;
mod driver;
mod neighbourhood;
mod optimiser;
mod payoff;
mod phase;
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

use self::optimiser::{Optimiser, Situation};
use self::payoff::{Payoff, pays_when_free};
use self::phase::{Detour, Ending, Report, Start, StoreKind};
use super::branching::Guide;
use super::learning::Yield;
use super::walk::Steering;
use super::{Budgets, Learning};

/// A small network visits packed nodes dozens of times as fast as others. So every few restarts it has
/// another turn, with the budget multiplied.
const RESTARTS_BETWEEN_TURNS: u64 = 4;
const TURN_FACTOR: u64 = 400;

/// How much longer each plain run is than the last. A restart throws a proof away, which on another small
/// model is most of the work.
const GROWTH: f64 = 1.5;
const GROWTH_WITH_CHEAP_NODES: f64 = 30.0;

/// Matching settles most hard networks within this many restarts, before learning is worth setting up.
const PLAIN_NETWORK_RESTARTS: u64 = 3;

/// Learning gets this many times the work of the plain search while it pays, and otherwise this
/// percentage of it.
const PAYING_SHARE: u64 = 8;
const TRIAL_PERCENTAGE: u64 = 15;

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
    /// The model is made only of all-different rules, and can be packed.
    is_network: bool,
    /// It is small, and a network or else interlocked as a Latin square is.
    has_cheap_nodes: bool,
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
            let mut free = Free { terms, ..Free::default() };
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

/// Tries the quickest search first. If that gets stuck, two searches take turns, each with restarts: one
/// that learns, and a plain one with cheaper nodes. They share the work by whether learning pays.
#[derive(Default)]
struct Free {
    terms: Terms,
    /// Whether the current phase learns.
    learns: bool,
    /// The phases, the work and the solutions of the plain search, and of the one that learns.
    phases: [u64; 2],
    work: [u64; 2],
    solutions: [u64; 2],
    learnt: Yield,
}

impl Free {
    fn next(&mut self, report: &Report) -> Phase {
        self.work[usize::from(self.learns)] += report.work;
        self.solutions[usize::from(self.learns)] += report.solutions;
        if self.learns {
            self.learnt = report.learnt;
        }
        self.phase()
    }

    #[inline]
    fn phase(&mut self) -> Phase {
        self.learns = match self.terms.learning {
            Learning::Auto if self.terms.seat.unwrap_or(0) == 0 => self.is_learning_due(),
            learning => learning != Learning::Off,
        };
        let number = self.phases[usize::from(self.learns)];
        self.phases[usize::from(self.learns)] += 1;
        let (store, guide, budget) =
            if self.learns { self.learning(number) } else { self.plain(number) };
        let steering = Steering {
            guide,
            budget: Some(budget),
            // The plain search may list faster, and must get its turn.
            is_budget_final: self.learns && self.terms.learning == Learning::Auto,
            patience: if self.learns { 0 } else { self.terms.budgets.patience },
            ..Steering::default()
        };
        Phase { start: Start::Restart, store, steering }
    }

    #[inline]
    fn is_learning_due(&self) -> bool {
        let ([plain, learning], is_network) = (self.work, self.terms.is_network);
        if self.phases[0] <= if is_network { PLAIN_NETWORK_RESTARTS } else { 0 } {
            false
        } else if self.learning_pays() {
            let next = self.plain(self.phases[0]).2.saturating_mul(LEAST_WORK_OF_A_FAILURE);
            learning / PAYING_SHARE <= plain.saturating_add(next)
        } else {
            learning * 100 <= plain * TRIAL_PERCENTAGE
        }
    }

    /// Once there are several solutions, the search pays that has had more of them for its work.
    fn learning_pays(&self) -> bool {
        let rate = |at: usize| (1 + self.solutions[at]) as f64 / (1 + self.work[at]) as f64;
        match self.solutions[0] + self.solutions[1] {
            0 | 1 if self.terms.has_cheap_nodes && !self.terms.is_network => false,
            0 | 1 => pays_when_free(self.learnt),
            _ => rate(1) > rate(0),
        }
    }

    #[inline]
    fn plain(&self, number: u64) -> (StoreKind, Guide, u64) {
        let Terms { is_network, has_cheap_nodes, budgets, .. } = self.terms;
        let Some(restarts) = number.checked_sub(1) else {
            let is_patient = is_network || self.terms.learning == Learning::Off;
            let budget =
                if is_patient { budgets.quick_network_failures } else { budgets.quick_failures };
            return (StoreKind::Quick, Guide::Suggestions, budget);
        };
        let growth = if has_cheap_nodes && !is_network { GROWTH_WITH_CHEAP_NODES } else { GROWTH };
        let budget = Restarts::geometric(budgets.restart_unit, growth).budget(restarts);
        let takes_turns = has_cheap_nodes && is_network;
        if takes_turns && restarts > 0 && restarts.is_multiple_of(RESTARTS_BETWEEN_TURNS) {
            return (StoreKind::Quick, Guide::Order, budget.saturating_mul(TURN_FACTOR));
        }
        (
            StoreKind::Strong,
            if restarts % 2 == 0 { Guide::Order } else { Guide::Suggestions },
            budget,
        )
    }

    fn learning(&self, number: u64) -> (StoreKind, Guide, u64) {
        // With nothing suggested, the order in which the author declared the variables is the best hint.
        let guides: &[Guide] = match (self.terms.has_suggestions, self.terms.is_network) {
            (true, _) => &[Guide::Activity, Guide::Suggestions, Guide::Activity, Guide::Order],
            (false, false) => &[Guide::Activity, Guide::Input, Guide::Activity, Guide::Order],
            (false, true) => &[Guide::Activity, Guide::Order],
        };
        let (round, turn) =
            (number / guides.len() as u64, number as usize + self.terms.seat.unwrap_or(0));
        (
            StoreKind::Learning,
            guides[turn % guides.len()],
            Restarts::luby(self.terms.budgets.restart_unit).budget(round),
        )
    }
}
