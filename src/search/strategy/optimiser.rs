//! The default strategy for an objective: several ways to improve and to prove, which share the work
//! by what has been paying.
//!
//! Each way has a weight, and the one that has had the least work for its weight goes next. A weight
//! rises with the way's recent gains, but stays within a fixed range, so none starves. The budgets of
//! the ways that search everything grow without bound, which keeps the search complete.

use super::neighbourhood::{Neighbourhoods, Shape};
use super::{Ending, Phase, Report, Restarts, Start, StoreKind, Terms};
use crate::domain::{Atom, Past, Var};
use crate::model::Model;
use crate::search::Learning;
use crate::search::branching::Guide;
use crate::search::walk::Steering;

/// What is known between two phases.
#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub model: &'a Model,
    pub suggested: &'a [Var],
    pub root: Past<'a>,
    pub cost: Var,
    /// The least and the most that an improvement can cost.
    pub range: (i64, i64),
    pub best: Option<&'a [i64]>,
    /// It has the whole problem to search, not a part.
    pub may_detour: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Way {
    /// Search everything under a guide, near the best solution or not.
    Complete(Guide, bool),
    /// Ask for a much better solution, or for one at the floor.
    Leap,
    Floor,
    /// Keep most of the best solution, and search the rest.
    Neighbourhood(Shape),
}

struct Arm {
    way: Way,
    /// Its weight when it has gained nothing.
    base: f64,
    /// The work that it has had, each part divided by its weight at the time.
    lag: f64,
    runs: u64,
    /// Recent gains and recent work, which fade together.
    gain: f64,
    work: f64,
    /// How much of the variables, or of the objective's range, it frees.
    reach: f64,
}

pub(super) struct Optimiser {
    terms: Terms,
    arms: Vec<Arm>,
    /// The arm whose phase is running, and the cost that it asked for.
    current: usize,
    target: Option<i64>,
    ceiling: Option<i64>,
    /// The gain of the latest improvement.
    step: i64,
    neighbourhoods: Option<Neighbourhoods>,
}

impl Optimiser {
    pub fn new(terms: Terms) -> Self {
        let k = |name, default| crate::knob(name, default) as f64 / 10.0;
        let mut ways = vec![
            (
                Way::Complete(Guide::Suggestions, false),
                if terms.has_suggestions { k("WS", 20) } else { 0.0 },
            ),
            (Way::Complete(Guide::Activity, true), k("WAB", 40)),
            (Way::Complete(Guide::Activity, false), k("WA", 20)),
            (Way::Complete(Guide::Order, true), k("WO", 10)),
            (Way::Leap, k("WL", 5)),
            (Way::Floor, k("WF", 5)),
        ];
        ways.extend(Shape::ALL.map(|shape| (Way::Neighbourhood(shape), k("WN", 7))));
        let arm =
            |(way, base)| Arm { way, base, lag: 0.0, runs: 0, gain: 0.0, work: 0.0, reach: 0.15 };
        let arms = ways.into_iter().filter(|way| way.1 > 0.0).map(arm).collect();
        Self { terms, arms, current: 0, target: None, ceiling: None, step: 0, neighbourhoods: None }
    }

    pub fn first(&mut self) -> Phase {
        self.phase(None)
    }

    /// No solution costs less than this, if the phase ended so.
    pub fn floor_after(&self, ending: Ending) -> i64 {
        self.target.filter(|_| ending == Ending::Refuted).map_or(i64::MIN, |target| target + 1)
    }

    pub fn next(&mut self, report: &Report, situation: Situation<'_>) -> Phase {
        self.hear(report, &situation);
        let can_run = |arm: &Arm| match arm.way {
            Way::Complete(..) => true,
            Way::Floor => situation.may_detour,
            Way::Leap | Way::Neighbourhood(_) => situation.may_detour && situation.best.is_some(),
        };
        let arms = self.arms.iter().enumerate().filter(|(_, arm)| can_run(arm));
        let (next, lag) = arms
            .map(|(at, arm)| (at, arm.lag))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .expect("some way is complete");
        // One that could not run has no claim to catch up.
        self.arms.iter_mut().for_each(|arm| arm.lag = arm.lag.max(lag));
        self.current = next;
        self.phase(Some(situation))
    }

    fn hear(&mut self, report: &Report, situation: &Situation<'_>) {
        let ceiling = situation.best.map(|_| situation.range.1);
        let gain = match (std::mem::replace(&mut self.ceiling, ceiling), ceiling, report.ending) {
            (Some(before), Some(now), Ending::Improved) => before.saturating_sub(now),
            _ => 0,
        };
        if gain > 0 {
            self.step = gain;
        }
        let work = report.work.max(1) as f64;
        let all_work: f64 = self.arms.iter().map(|arm| arm.work).sum::<f64>() + work;
        let best_rate =
            self.arms.iter().map(|arm| arm.gain / (arm.work + all_work / 50.0)).fold(0.0, f64::max);
        let arm = &mut self.arms[self.current];
        if crate::knob("V", 0) == 2 || crate::knob("V", 0) == 1 && gain > 0 {
            eprintln!(
                "{:?} {:?} fails {} work {} reach {:.3} range {:?}",
                arm.way, report.ending, report.failures, report.work, arm.reach, situation.range
            );
        }
        let fade = crate::knob("FADE", 90) as f64 / 100.0;
        (arm.gain, arm.work) = (arm.gain * fade + gain as f64, arm.work * fade + work);
        let rate = arm.gain / (arm.work + all_work / 50.0);
        let merit = if rate > 0.0 { rate / best_rate.max(rate) } else { 0.0 };
        arm.lag += work / (arm.base + crate::knob("BONUS", 8) as f64 * merit);
        arm.runs += u64::from(report.ending == Ending::Stuck);
        arm.reach = match (arm.way, report.ending) {
            (Way::Leap, Ending::Improved) => (arm.reach * 2.0).min(0.5),
            (Way::Leap, _) => (arm.reach / 2.0).max(1e-4),
            (_, Ending::Refuted) => (arm.reach * 1.07).min(0.9),
            (_, Ending::Stuck) => (arm.reach / 1.15).max(1e-4),
            (_, Ending::Improved) => arm.reach,
        };
    }

    fn phase(&mut self, situation: Option<Situation<'_>>) -> Phase {
        let Arm { way, runs, reach, .. } = self.arms[self.current];
        let learns = self.terms.learning != Learning::Off;
        let restarts = if learns {
            Restarts::luby(self.terms.restart_unit)
        } else {
            Restarts::geometric(100, 1.5)
        };
        let (mut guide, mut stays_near_best, mut budget) =
            (Guide::Activity, true, restarts.budget(runs));
        self.target = None;
        let mut start = Start::Restart;
        match (way, situation) {
            (Way::Complete(own, near), _) => (guide, stays_near_best) = (own, near),
            (Way::Leap | Way::Floor, Some(Situation { cost, range: (floor, ceiling), .. })) => {
                let gap = ceiling.abs_diff(floor) as f64;
                let target = match way {
                    Way::Leap => {
                        ceiling - ((gap * reach) as i64).max(self.step.min((gap / 2.0) as i64))
                    }
                    _ => floor + (gap * reach / 8.0) as i64,
                };
                self.target = Some(target);
                stays_near_best = way == Way::Leap;
                if way == Way::Leap && self.terms.has_suggestions && runs % 2 == 1 {
                    (guide, stays_near_best) = (Guide::Suggestions, false);
                }
                start = Start::Detour(vec![Atom::at_most(cost, target)]);
            }
            (Way::Neighbourhood(shape), Some(situation)) => {
                let seat = self.terms.seat;
                let neighbourhoods = self
                    .neighbourhoods
                    .get_or_insert_with(|| Neighbourhoods::new(&situation, seat as u64));
                start = Start::Detour(neighbourhoods.kept(shape, reach, &situation));
                budget = crate::knob("NB", 50) as u64;
                match neighbourhoods.random.below(crate::knob("NG", 3) as u64) {
                    0 => (guide, stays_near_best) = (Guide::Suggestions, false),
                    1 => stays_near_best = false,
                    _ => {}
                }
            }
            (_, None) => {}
        }
        let steering =
            Steering { guide, stays_near_best, budget: Some(budget), ..Steering::default() };
        Phase { start, store: if learns { StoreKind::Learning } else { StoreKind::Strong }, steering }
    }
}
