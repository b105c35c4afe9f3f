//! Whether learning pays under an order that the search must follow.
//!
//! A node that learns costs several that do not. A clause repays that if it is short and blames only
//! some of the decisions above its conflict, since it then prunes other branches too; or if its backjump
//! is long. Otherwise learning gets ever longer trials, which take a small share of the work.

use super::Report;
use crate::search::Learning;
use crate::search::learning::Yield;

/// The failures before the first trial, and how much longer each rest is than the one before.
const FIRST_REST: u64 = 400;
const REST_GROWTH: u64 = 8;

/// A trial is first judged after this many failures, and again each time that they have doubled.
const FIRST_STRETCH: u64 = 25;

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
    /// The work that a trial may take without paying. A rest earns it, and a trial spends it.
    credit: u64,
    /// The totals when it last judged.
    judged: Yield,
}

impl Payoff {
    pub fn new(learning: Learning) -> Self {
        Self {
            learns: learning == Learning::On,
            failures_left: (learning == Learning::Auto).then_some(FIRST_REST),
            rest: FIRST_REST,
            trial: 0,
            credit: 0,
            judged: Yield::default(),
        }
    }

    /// Whether it has not yet given learning up.
    pub fn is_first_trial(&self) -> bool {
        self.rest == FIRST_REST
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
            (self.learns, self.trial, *left) = (true, FIRST_STRETCH, FIRST_STRETCH);
            return;
        }
        let judged = std::mem::replace(&mut self.judged, report.learnt);
        if self.credit > 0 || pays(report.learnt.since(judged)) {
            (self.trial, *left) = (self.trial.saturating_mul(2), self.trial);
        } else {
            self.rest = self.rest.max(self.trial).saturating_mul(REST_GROWTH);
            (self.learns, *left) = (false, self.rest);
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
