//! The default strategy for listing solutions.
//!
//! It tries the quickest search first. If that gets stuck, two searches take turns, each with restarts: one that learns, and
//! a plain one with cheaper nodes. They share the work by whether learning pays.

use super::payoff::pays_when_free;
use super::{LEAST_WORK_OF_A_FAILURE, Nodes, Phase, Report, Restarts, Start, StoreKind, Terms};
use crate::search::Learning;
use crate::search::branching::Guide;
use crate::search::learning::Yield;
use crate::search::walk::Steering;

/// Learning gets this many times the work of the plain search while it pays.
const PAYING_SHARE: u64 = 8;

/// After the first few rounds, a run by activity is this many times as long as one by another guide.
const SHORT_ROUNDS: u64 = 3;
const FURTHEST_LENGTH: u64 = 3;

/// Where the quick store has further turns, it has one at every so many restarts, with the budget multiplied.
const RESTARTS_BETWEEN_TURNS: u64 = 4;
const TURN_FACTOR: u64 = 400;

/// All that depends on what the plain nodes cost.
#[derive(Clone, Copy)]
struct Plan {
    /// How much longer each plain run is than the last. A restart throws a proof away.
    growth: f64,
    /// How many runs the strong store has before learning is set up.
    head_start: u64,
    /// The percentage of the plain search's work that learning gets while it does not pay.
    trial: u64,
    /// Short clauses count as paying. Otherwise only solutions do.
    trusts_clauses: bool,
    /// After [much](crate::search::Budgets::plain_work) plain work, any clauses count as paying.
    gives_way: bool,
    /// The quick store is so quick that it gets a longer first turn.
    is_packed: bool,
}

impl Plan {
    const fn of(nodes: Nodes) -> Self {
        let ordinary = Self {
            growth: 1.5,
            head_start: 0,
            trial: 15,
            trusts_clauses: true,
            gives_way: false,
            is_packed: false,
        };
        match nodes {
            Nodes::Ordinary => ordinary,
            Nodes::Batched => Self { growth: 100.0, trial: 4, trusts_clauses: false, ..ordinary },
            Nodes::SmallPacked => Self { head_start: 3, is_packed: true, ..ordinary },
            Nodes::Packed => Self { gives_way: true, ..Self::of(Nodes::SmallPacked) },
        }
    }
}

#[derive(Default)]
pub(super) struct Free {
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
    #[inline]
    pub fn new(terms: Terms) -> Self {
        Self { terms, ..Self::default() }
    }

    pub fn next(&mut self, report: &Report) -> Phase {
        self.work[usize::from(self.learns)] += report.work;
        self.solutions[usize::from(self.learns)] += report.solutions;
        if self.learns {
            self.learnt = report.learnt;
        }
        self.phase()
    }

    #[inline]
    pub fn phase(&mut self) -> Phase {
        self.learns = match self.terms.learning {
            Learning::Auto if self.terms.seat.unwrap_or(0) == 0 => self.is_learning_due(),
            learning => learning != Learning::Off,
        };
        let number = self.phases[usize::from(self.learns)];
        self.phases[usize::from(self.learns)] += 1;
        let (store, guide, budget) =
            if self.learns { self.learning(number) } else { self.plain(number) };
        // Another store may list solutions faster, and must get its turn.
        let is_budget_final = match store {
            StoreKind::Quick => self.terms.nodes == Nodes::Batched,
            _ => self.learns && self.terms.learning == Learning::Auto,
        };
        let patience = if self.learns { 0 } else { self.terms.budgets.patience };
        let steering = Steering {
            guide,
            budget: Some(budget),
            is_budget_final,
            patience,
            ..Steering::default()
        };
        Phase { start: Start::Restart, store, steering }
    }

    #[inline]
    fn is_learning_due(&self) -> bool {
        let ([plain, learning], plan) = (self.work, Plan::of(self.terms.nodes));
        if self.phases[0] <= plan.head_start {
            false
        } else if self.learning_pays(plan) {
            let next = self.plain(self.phases[0]).2.saturating_mul(LEAST_WORK_OF_A_FAILURE);
            learning / PAYING_SHARE <= plain.saturating_add(next)
        } else {
            learning * 100 <= plain * plan.trial
        }
    }

    /// Once there are several solutions, the search pays that has had more of them for its work.
    fn learning_pays(&self, plan: Plan) -> bool {
        let rate = |at: usize| (1 + self.solutions[at]) as f64 / (1 + self.work[at]) as f64;
        match self.solutions[0] + self.solutions[1] {
            0 | 1 => {
                plan.gives_way && self.work[0] > self.terms.budgets.plain_work
                    || plan.trusts_clauses && pays_when_free(self.learnt)
            }
            _ => rate(1) > rate(0),
        }
    }

    #[inline]
    fn plain(&self, number: u64) -> (StoreKind, Guide, u64) {
        let (Terms { nodes, budgets, learning, .. }, plan) =
            (self.terms, Plan::of(self.terms.nodes));
        let Some(restarts) = number.checked_sub(1) else {
            let is_patient = plan.is_packed || learning == Learning::Off;
            let budget =
                if is_patient { budgets.quick_network_failures } else { budgets.quick_failures };
            return (StoreKind::Quick, Guide::Suggestions, budget);
        };
        let budget = Restarts::geometric(budgets.restart_unit, plan.growth).budget(restarts);
        if nodes == Nodes::SmallPacked
            && restarts > 0
            && restarts.is_multiple_of(RESTARTS_BETWEEN_TURNS)
        {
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
        let guides: &[Guide] =
            match (self.terms.has_suggestions, Plan::of(self.terms.nodes).is_packed) {
                (true, _) => &[Guide::Furthest, Guide::Suggestions, Guide::Furthest, Guide::Order],
                (false, false) => &[Guide::Furthest, Guide::Input, Guide::Furthest, Guide::Order],
                (false, true) => &[Guide::Furthest, Guide::Order],
            };
        let (round, turn) =
            (number / guides.len() as u64, number as usize + self.terms.seat.unwrap_or(0));
        let budget = Restarts::luby(self.terms.budgets.restart_unit).budget(round);
        let guide = guides[turn % guides.len()];
        let length =
            if guide == Guide::Furthest && round >= SHORT_ROUNDS { FURTHEST_LENGTH } else { 1 };
        (StoreKind::Learning, guide, budget.saturating_mul(length))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use StoreKind::{Learning as Learns, Quick, Strong};

    const SHORT_CLAUSES: Yield = Yield { clauses: 1, glue: 2, levels: 10, length: 5, jumped: 1 };
    const LONG_CLAUSES: Yield = Yield { clauses: 1, glue: 10, levels: 10, length: 99, jumped: 1 };

    /// The store and the budget of each phase, if each is used up, until so many failures in all.
    fn phases(nodes: Nodes, learnt: Yield, failures: u64) -> Vec<(StoreKind, u64)> {
        let mut free = Free::new(Terms { nodes, ..Terms::default() });
        let (mut phase, mut phases) = (free.phase(), Vec::new());
        while phases.iter().map(|&(_, budget)| budget).sum::<u64>() < failures {
            let budget = phase.steering.budget.unwrap();
            phases.push((phase.store, budget));
            phase = free.next(&Report {
                work: budget * LEAST_WORK_OF_A_FAILURE,
                learnt,
                ..Report::default()
            });
        }
        phases
    }

    /// What learning has had before the last plain phase, as a share of what the plain search has.
    fn share(nodes: Nodes, learnt: Yield) -> f64 {
        let mut phases = phases(nodes, learnt, 200_000);
        phases.truncate(phases.iter().rposition(|phase| phase.0 != Learns).unwrap());
        let total = |learns| {
            phases
                .iter()
                .filter(|own| (own.0 == Learns) == learns)
                .map(|own| own.1 as f64)
                .sum::<f64>()
        };
        total(true) / total(false)
    }

    #[test]
    fn learning_gets_most_of_the_work_only_while_it_pays() {
        assert!(share(Nodes::Ordinary, SHORT_CLAUSES) > 8.0);
        assert!((0.15..0.17).contains(&share(Nodes::Ordinary, LONG_CLAUSES)));
        assert!((0.04..0.06).contains(&share(Nodes::Batched, SHORT_CLAUSES)));
    }

    #[test]
    fn a_large_network_that_plain_search_does_not_settle_is_left_to_learning() {
        let share = |nodes, failures| {
            let learning =
                phases(nodes, LONG_CLAUSES, failures).into_iter().filter(|own| own.0 == Learns);
            learning.map(|own| own.1).sum::<u64>() as f64 / failures as f64
        };
        assert!(share(Nodes::Packed, 100_000) < 0.2);
        assert!(share(Nodes::Packed, 2_000_000) > 0.8);
        assert!(share(Nodes::SmallPacked, 2_000_000) < 0.2);
    }

    #[test]
    fn a_network_tries_matching_before_learning_and_a_small_one_goes_back_to_being_packed() {
        for (nodes, quick_turns) in [(Nodes::Packed, 1), (Nodes::SmallPacked, 2)] {
            let phases = phases(nodes, LONG_CLAUSES, 50_000);
            assert_eq!(
                phases[..5],
                [(Quick, 1000), (Strong, 100), (Strong, 150), (Strong, 225), (Learns, 100)]
            );
            assert_eq!(phases.iter().filter(|phase| phase.0 == Quick).count(), quick_turns);
        }
    }
}
