//! The tactics that use the linear relaxation, and how much of the work they deserve.

use super::optimiser::Situation;
use super::{Detour, Phase, Start, Tactic};
use crate::random::Random;
use crate::relaxation::{Turn, Use};
use crate::search::Budgets;
use crate::search::branching::Guide;

/// The work that a turn is allowed, for each failure of the restarts' unit: the first that searches everything, the
/// least for a detour, and one in a neighbourhood of another tactic's.
const FIRST_ALLOWANCE: u64 = 2000;
const DETOUR_ALLOWANCE: u64 = 10_000;
const NEIGHBOURHOOD_ALLOWANCE: u64 = 3000;

/// What a relaxation of full worth multiplies the weights of its tactics by.
const BOOST: f64 = 150.0;

/// The worth of one that cannot be judged for want of a solution. One of less makes no detours.
const PRESUMED_WORTH: f64 = 0.02;

/// The least worth of one that has yet to be solved at the root. With less, a large one never would be.
const UNSOLVED_WORTH: f64 = 0.1;

pub(super) struct Relaxed {
    budgets: Budgets,
    /// The work that the latest search of everything was allowed.
    allowance: Option<u64>,
    random: Random,
}

impl Relaxed {
    pub fn new(budgets: Budgets, seed: u64) -> Self {
        Self { budgets, allowance: None, random: Random::new(seed) }
    }

    /// From 0 to 1, how much the relaxation is likely to help. It goes by the share of the gap that it has closed, and
    /// by the share of its turns' failures that it found.
    fn worth(&self, situation: &Situation<'_>) -> f64 {
        let Some((relaxation, (before, floor))) =
            situation.relaxation.and_then(|own| Some((own, own.floors?)))
        else {
            return 0.0;
        };
        let closed = (floor - before as f64) / (situation.range.1 as f64 - before as f64 + 1.0);
        let squared = |share: f64| share * share;
        let worth = match squared(closed.clamp(0.0, 1.0)) {
            _ if situation.best.is_none() => PRESUMED_WORTH,
            // Its bound is still rising.
            square if !relaxation.has_solved_the_root => (square / 2.0).max(UNSOLVED_WORTH),
            square => squared(squared(square)) * squared(relaxation.share_of_failures()),
        };
        worth.max(self.budgets.least_worth)
    }

    /// What the weights of these tactics are multiplied by.
    pub fn boost(&self, situation: &Situation<'_>) -> f64 {
        1.0 + BOOST * self.worth(situation)
    }

    /// Whether it is time for `tactic`, after so much `work` in all.
    pub fn can_run(&self, tactic: Tactic, work: f64, situation: &Situation<'_>) -> bool {
        // The first turn shows whether there is one. Making it would be much of the work of a large but easy model.
        let Some(relaxation) = situation.relaxation else {
            let wait = situation.model.constraints().len() as u64 * self.budgets.relaxation_wait;
            return tactic == Tactic::Relaxation && self.allowance.is_none() && work >= wait as f64;
        };
        match tactic {
            Tactic::Relaxation => true,
            _ => {
                situation.may_detour
                    && relaxation.has_solved_the_root
                    && self.worth(situation) >= PRESUMED_WORTH
            }
        }
    }

    /// `phase`, which searches everything, as one of `tactic`'s.
    pub fn steered(&mut self, mut phase: Phase, tactic: Tactic) -> Phase {
        let Budgets { restart_unit: unit, neighbourhood_failures: failures, .. } = self.budgets;
        let allowance = self.allowance.unwrap_or(0).max(DETOUR_ALLOWANCE * unit);
        let (turn, budget) = match tactic {
            Tactic::Dive => {
                phase.start = Start::Detour(Detour::default());
                (Turn { allowance, purpose: Use::Dive }, Some(failures / 5 + 1))
            }
            _ => {
                let allowance =
                    self.allowance.map_or(FIRST_ALLOWANCE * unit, |last| last.saturating_mul(2));
                self.allowance = Some(allowance);
                (Turn { allowance, purpose: Use::CutAndBranch }, None)
            }
        };
        (phase.steering.relaxation, phase.steering.budget) = (Some(turn), budget);
        phase
    }

    /// Now and then has the relaxation guide `phase`, which is another tactic's neighbourhood.
    pub fn assist(&mut self, phase: &mut Phase, situation: &Situation<'_>) {
        if situation.relaxation.is_some_and(|own| own.has_solved_the_root)
            && self.random.fraction() < self.worth(situation)
        {
            let turn = Turn {
                allowance: NEIGHBOURHOOD_ALLOWANCE * self.budgets.restart_unit,
                purpose: Use::Branch,
            };
            (phase.steering.guide, phase.steering.relaxation) = (Guide::Activity, Some(turn));
        }
    }
}
