//! Whether learning pays under an order that the search must follow.
//!
//! A node that learns costs several that do not. A clause repays that if it is short and blames only
//! some of the decisions above its conflict, since it then prunes other branches too; or if its backjump
//! is long. Otherwise learning gets ever longer trials, which take a small share of the work.

use super::{Report, Terms};
use crate::search::Learning;
use crate::search::learning::Yield;

/// How much longer each rest is than the one before.
const REST_GROWTH: u64 = 8;

/// A trial that does not pay ends once it has had one part in this many of the last rest's work.
const TRIAL_SHARE: u64 = 32;

/// Clauses pay that on average have at most so many atoms, and span at most this percentage of the
/// levels; or that jump back by at least so many.
const LONGEST_CLAUSE: u64 = 22;
const WIDEST_GLUE: u64 = 85;
const SHORTEST_JUMP: u64 = 2;

/// The percentage of the levels that clauses of any length may span, where the order is free.
const WIDEST_FREE_GLUE: u64 = 66;

#[derive(Clone, Debug)]
pub(super) struct Payoff {
    pub learns: bool,
    /// How many failures are left before it judges again; `None` if it never does.
    pub failures_left: Option<u64>,
    /// The failures of the latest rest, or of the trial so far.
    rest: u64,
    trial: u64,
    /// A trial is first judged after this many failures, and again each time that they have doubled.
    first_trial: u64,
    /// It has not yet given learning up.
    pub is_first_trial: bool,
    /// The work that a trial may take without paying. A rest earns it, and a trial spends it.
    credit: u64,
    /// The totals when it last judged.
    judged: Yield,
}

impl Payoff {
    pub fn new(&Terms { learning, budgets, .. }: &Terms) -> Self {
        Self {
            learns: learning == Learning::On,
            failures_left: (learning == Learning::Auto).then_some(budgets.first_rest),
            rest: budgets.first_rest,
            trial: 0,
            first_trial: budgets.first_trial,
            is_first_trial: true,
            credit: 0,
            judged: Yield::default(),
        }
    }

    pub fn hear(&mut self, report: &Report) {
        let Some(left) = &mut self.failures_left else { return };
        *left = left.saturating_sub(report.failures);
        self.credit = match self.learns {
            true => self.credit.saturating_sub(report.work),
            false => self.credit + report.work / TRIAL_SHARE,
        };
        if *left > 0 {
            return;
        }
        if !self.learns {
            (self.learns, self.trial, *left) = (true, self.first_trial, self.first_trial);
            return;
        }
        let judged = std::mem::replace(&mut self.judged, report.learnt);
        if self.credit > 0 || pays(report.learnt.since(judged)) {
            (self.trial, *left) = (self.trial.saturating_mul(2), self.trial);
        } else {
            self.rest = self.rest.max(self.trial).saturating_mul(REST_GROWTH);
            (self.learns, self.is_first_trial, *left) = (false, false, self.rest);
        }
    }
}

fn pays(Yield { clauses, glue, levels, length, jumped }: Yield) -> bool {
    let is_short = length <= LONGEST_CLAUSE * clauses && 100 * glue <= WIDEST_GLUE * levels;
    is_short || jumped >= SHORTEST_JUMP * clauses
}

/// A search that chooses its own order makes more of a long clause, if that blames few of the levels.
pub(super) fn pays_when_free(learnt: Yield) -> bool {
    pays(learnt) || 100 * learnt.glue <= WIDEST_FREE_GLUE * learnt.levels
}
