//! Whether learning pays under an order that the search must follow.
//!
//! A node that learns costs several that do not. A clause repays that if it blames few of the
//! decisions above its conflict, since it then prunes other branches too. One that blames nearly all
//! of them says no more than backtracking knows.

use super::Report;
use crate::search::Learning;
use crate::search::learning::Yield;

/// The failures before the first trial of learning, and those of a trial.
const FIRST_REST: u64 = 500;
const TRIAL: u64 = 200;

/// After each trial that does not pay, the rest is this many times as long.
const REST_GROWTH: u64 = 16;

#[derive(Clone, Debug)]
pub(super) struct Payoff {
    pub learns: bool,
    /// How many failures are left before it judges again; `None` if it never does.
    pub failures_left: Option<u64>,
    rest: u64,
    /// The totals when it last judged.
    judged: Yield,
}

impl Payoff {
    pub fn new(learning: Learning) -> Self {
        Self {
            learns: learning == Learning::On,
            failures_left: (learning == Learning::Auto).then_some(FIRST_REST),
            rest: FIRST_REST,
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
        if *left > 0 {
            return;
        }
        let (now, then) = (report.learnt, std::mem::replace(&mut self.judged, report.learnt));
        if crate::knob("V", 0) == 1 && self.learns {
            let n = (now.clauses - then.clauses).max(1) as f64;
            eprintln!(
                "n {n} glue {:.1} levels {:.1} len {:.1} jump {:.2} reuse {:.2}",
                (now.glue - then.glue) as f64 / n,
                (now.levels - then.levels) as f64 / n,
                (now.length - then.length) as f64 / n,
                (now.jumped - then.jumped) as f64 / n,
                (now.reused - then.reused) as f64 / n
            );
        }
        let pays = 100 * (now.glue - then.glue)
            <= crate::knob("PAY", 60) as u64 * (now.levels - then.levels);
        if !self.learns {
            (self.learns, *left) = (true, TRIAL);
        } else if pays {
            *left = TRIAL.max(now.clauses);
        } else {
            self.rest = self.rest.saturating_mul(REST_GROWTH);
            (self.learns, *left) = (false, self.rest);
        }
    }
}
