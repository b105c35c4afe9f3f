//! The tactic that does not learn, and how long it goes on.
//!
//! Its nodes are cheap, but a restart loses all that it has proved. So each turn is one run, in stretches that double. It goes
//! on while the pace of its latest stretch would soon bring it to the end of its tree.

use super::{Phase, Report, Start, Tactic};
use crate::search::branching::Guide;

/// A run may take this many times the work that was done before it.
const HORIZON: f64 = 3.0;

pub(super) struct Run {
    /// The failures so far, and at the end of this stretch. A solution counts as one.
    failures: u64,
    end: u64,
    /// The work of this stretch, and the share of the tree that was left when it began.
    work: f64,
    unsearched: f64,
    /// What is left of the horizon.
    allowance: f64,
}

impl Run {
    /// A run after so much `work`, and its first stretch of so many `failures`.
    pub fn new(failures: u64, work: f64) -> (Self, Phase) {
        let mut first = Phase::plain(Guide::Suggestions, failures);
        first.steering.tactic = Some(Tactic::Plain);
        let allowance = HORIZON * work;
        (Self { failures: 0, end: failures, work: 0.0, unsearched: 1.0, allowance }, first)
    }

    /// Its next phase, unless it gives up.
    pub fn next(&mut self, report: &Report) -> Option<Phase> {
        self.failures += report.failures + report.solutions;
        self.work += report.work as f64;
        if self.failures >= self.end {
            let searched = (self.unsearched - report.unsearched).max(0.0);
            self.allowance -= self.work;
            if self.work * report.unsearched >= searched * self.allowance {
                return None;
            }
            (self.end, self.work, self.unsearched) = (2 * self.failures, 0.0, report.unsearched);
        }
        let phase = Phase::plain(Guide::Suggestions, self.end - self.failures);
        Some(Phase { start: Start::Onward, ..phase })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The failures of a run after 10,000 units of work, at one unit each, in a tree of which `left` tells what they leave.
    fn length(left: impl Fn(f64) -> f64) -> u64 {
        let ((mut run, first), mut total) = (Run::new(100, 10_000.0), 0);
        let mut phase = Some(first);
        while let Some(failures) = phase.and_then(|phase| phase.steering.budget) {
            total += failures;
            let unsearched = left(total as f64);
            let report = Report { failures, work: failures, unsearched, ..Report::default() };
            phase = run.next(&report).filter(|_| unsearched > 0.0);
        }
        total
    }

    #[test]
    fn a_run_goes_on_only_if_the_end_is_within_its_horizon() {
        assert!(length(|failures| 1.0 - failures / 20_000.0) >= 20_000);
        assert_eq!(length(|failures| 1.0 - failures / 40_000.0), 100);
    }

    #[test]
    fn branches_that_fail_at_once_earn_just_one_more_stretch() {
        assert_eq!(length(|failures| 0.001 - failures / 1e12), 200);
    }
}
