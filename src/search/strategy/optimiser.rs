//! The default strategy for an objective: several [tactics](Tactic), to improve and to prove, which
//! share the work by what has been paying.
//!
//! Each has a weight, and the one that has had the least work for its weight goes next. A weight rises
//! with the tactic's recent gains, but stays within a fixed range, so none starves. The budgets of the
//! tactics that search everything grow without bound, which keeps the search complete.

use super::neighbourhood::Neighbourhoods;
use super::{Ending, Phase, Report, Restarts, Start, StoreKind, Tactic, Terms};
use crate::domain::{Atom, Past, Var};
use crate::model::Model;
use crate::search::Learning;
use crate::search::branching::Guide;
use crate::search::walk::Steering;

/// Each tactic's weight while it gains nothing: on one thread, and in a portfolio's every second seat.
const WEIGHTS: [(Tactic, [f64; 2]); 11] = [
    (Tactic::Suggested, [2.0, 0.5]),
    (Tactic::Guided, [4.0, 1.0]),
    (Tactic::Activity, [2.0, 2.0]),
    (Tactic::Weighted, [1.0, 0.5]),
    (Tactic::Probe, [0.5, 1.0]),
    (Tactic::Bound, [0.5, 1.0]),
    (Tactic::RandomNeighbourhood, [0.7, 2.0]),
    (Tactic::GraphNeighbourhood, [0.7, 2.0]),
    (Tactic::LineNeighbourhood, [0.7, 2.0]),
    (Tactic::WindowNeighbourhood, [0.7, 2.0]),
    (Tactic::ValueNeighbourhood, [0.7, 2.0]),
];

/// What the tactic with the best recent gains adds to its weight, and the others in proportion. It
/// fades while nothing is gained.
const BONUS: f64 = 8.0;

/// Gains and work are recent for about this share of all the work so far.
const MEMORY: f64 = 0.15;

/// The failures that one neighbourhood may take.
const NEIGHBOURHOOD_FAILURES: u64 = 50;

/// What is known between two phases.
#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub model: &'a Model,
    pub decisions: Option<&'a [Var]>,
    pub root: Past<'a>,
    pub cost: Var,
    /// The least and the most that an improvement can cost.
    pub range: (i64, i64),
    pub best: Option<&'a [i64]>,
    /// It has the whole problem to search, not a part.
    pub may_detour: bool,
}

struct Arm {
    tactic: Tactic,
    base_weight: f64,
    /// The work that it has had, each part divided by its weight at the time.
    lag: f64,
    /// How often it has used up its budget.
    runs: u64,
    recent_gain: f64,
    recent_work: f64,
    /// The share of the variables that it frees, or of the objective's range that it leaps.
    reach: f64,
}

impl Arm {
    fn can_run(&self, situation: &Situation<'_>) -> bool {
        match self.tactic {
            Tactic::Suggested | Tactic::Activity | Tactic::Guided | Tactic::Weighted => true,
            Tactic::Bound => situation.may_detour,
            _ => situation.may_detour && situation.best.is_some(),
        }
    }

    /// A probe that succeeds leaps further next time. A neighbourhood grows if it is too easy to refute,
    /// and shrinks if it is too hard.
    fn adapt(&mut self, ending: Ending) {
        self.runs += u64::from(ending == Ending::Stuck);
        let (factor, most) = match (self.tactic, ending) {
            (Tactic::Probe, Ending::Improved) => (2.0, 0.5),
            (Tactic::Probe, _) => (0.5, 0.5),
            (_, Ending::Improved) => (1.0, 0.9),
            (_, Ending::Refuted) => (1.07, 0.9),
            (_, Ending::Stuck) => (0.87, 0.9),
        };
        self.reach = (self.reach * factor).clamp(1e-4, most);
    }
}

pub(super) struct Optimiser {
    terms: Terms,
    arms: Vec<Arm>,
    /// The arm whose phase is running, and the cost that it asked for.
    current: usize,
    target: Option<i64>,
    /// The ceiling when that phase began, if there was a solution, and by how much it last fell.
    ceiling: Option<i64>,
    step: i64,
    /// All the work so far, and that up to the latest gain.
    work: f64,
    work_at_gain: f64,
    neighbourhoods: Option<Neighbourhoods>,
}

impl Optimiser {
    /// An optimiser, and its first phase.
    pub fn new(terms: Terms) -> (Box<Self>, Phase) {
        let is_usable =
            |&&(tactic, _): &&(Tactic, _)| tactic != Tactic::Suggested || terms.has_suggestions;
        let arms = WEIGHTS.iter().filter(is_usable).map(|&(tactic, weights)| Arm {
            tactic,
            base_weight: weights[terms.seat % 2],
            lag: 0.0,
            runs: 0,
            recent_gain: 0.0,
            recent_work: 0.0,
            reach: 0.15,
        });
        let arms: Vec<Arm> = arms.collect();
        // The seats of a portfolio begin with different searches.
        let current = terms.seat % 3;
        let optimiser = Self {
            terms,
            arms,
            current,
            target: None,
            ceiling: None,
            step: 0,
            work: 0.0,
            work_at_gain: 0.0,
            neighbourhoods: None,
        };
        let first = optimiser.complete_search();
        (Box::new(optimiser), first)
    }

    /// No solution costs less than this, if the phase ended so.
    pub fn floor_after(&self, ending: Ending) -> Option<i64> {
        self.target.filter(|_| ending == Ending::Refuted).map(|target| target + 1)
    }

    pub fn next(&mut self, report: &Report, situation: &Situation<'_>) -> Phase {
        self.hear(report, situation);
        let ready = (0..self.arms.len()).filter(|&at| self.arms[at].can_run(situation));
        let next = ready.min_by(|&a, &b| self.arms[a].lag.total_cmp(&self.arms[b].lag));
        (self.current, self.target) = (next.expect("a complete search can always run"), None);
        // One that could not run has no claim to catch up.
        let lag = self.arms[self.current].lag;
        self.arms.iter_mut().for_each(|arm| arm.lag = arm.lag.max(lag));
        match self.arms[self.current].tactic {
            Tactic::Suggested | Tactic::Activity | Tactic::Guided | Tactic::Weighted => {
                self.complete_search()
            }
            Tactic::Probe | Tactic::Bound => self.probe(situation),
            _ => self.neighbourhood(situation),
        }
    }

    fn hear(&mut self, report: &Report, situation: &Situation<'_>) {
        let ceiling = situation.best.map(|_| situation.range.1);
        let gain = match (std::mem::replace(&mut self.ceiling, ceiling), ceiling, report.ending) {
            (Some(before), Some(now), Ending::Improved) => before - now,
            _ => 0,
        };

        let (arm, work) = (&mut self.arms[self.current], report.work.max(1) as f64);
        arm.adapt(report.ending);
        self.work += work;
        let fade = 1.0 / (1.0 + work / (MEMORY * self.work));
        for arm in &mut self.arms {
            (arm.recent_gain, arm.recent_work) = (arm.recent_gain * fade, arm.recent_work * fade);
        }
        let arm = &mut self.arms[self.current];
        (arm.recent_gain, arm.recent_work) =
            (arm.recent_gain + gain as f64, arm.recent_work + work);
        if gain > 0 {
            (self.step, self.work_at_gain) = (gain, self.work);
        }

        // A lucky turn that took next to no work must not dwarf the others.
        let least_work = self.arms.iter().map(|arm| arm.recent_work).sum::<f64>() / 50.0;
        let rate = |arm: &Arm| arm.recent_gain / (arm.recent_work + least_work);
        let best_rate = self.arms.iter().map(rate).fold(f64::MIN_POSITIVE, f64::max);
        let bonus = BONUS * self.work_at_gain / self.work;
        let arm = &mut self.arms[self.current];
        arm.lag += work / (arm.base_weight + bonus * rate(arm) / best_rate);
    }

    /// The current tactic's phase from the root; the others start from this.
    fn complete_search(&self) -> Phase {
        let Arm { tactic, runs, .. } = self.arms[self.current];
        let (store, restarts) = match self.terms.learning {
            Learning::Off => (StoreKind::Strong, Restarts::geometric(100, 1.5)),
            _ => (StoreKind::Learning, Restarts::luby(self.terms.restart_unit)),
        };
        let (guide, stays_near_best) = match tactic {
            Tactic::Suggested => (Guide::Suggestions, false),
            Tactic::Activity | Tactic::Bound => (Guide::Activity, false),
            Tactic::Weighted => (Guide::Order, true),
            _ => (Guide::Activity, true),
        };
        let (budget, tactic) = (Some(restarts.budget(runs)), Some(tactic));
        let steering = Steering { guide, stays_near_best, budget, patience: 0, tactic };
        Phase { start: Start::Restart, store, steering }
    }

    fn probe(&mut self, situation: &Situation<'_>) -> Phase {
        let (Arm { tactic, runs, reach, .. }, (floor, ceiling)) =
            (&self.arms[self.current], situation.range);
        let (mut phase, gap) = (self.complete_search(), ceiling - floor);
        let leap = (gap as f64 * reach) as i64;
        let target = match tactic {
            Tactic::Probe => ceiling - leap.max(self.step).min(gap / 2),
            _ => floor + leap / 8,
        };
        if *tactic == Tactic::Probe && self.terms.has_suggestions && runs % 2 == 1 {
            (phase.steering.guide, phase.steering.stays_near_best) = (Guide::Suggestions, false);
        }
        self.target = Some(target);
        Phase { start: Start::Detour(vec![Atom::at_most(situation.cost, target)]), ..phase }
    }

    fn neighbourhood(&mut self, situation: &Situation<'_>) -> Phase {
        let (Arm { tactic, reach, .. }, mut phase) =
            (&self.arms[self.current], self.complete_search());
        let seed = self.terms.seat as u64;
        let neighbourhoods =
            self.neighbourhoods.get_or_insert_with(|| Neighbourhoods::new(situation, seed));
        let guides =
            [(Guide::Suggestions, false), (Guide::Activity, false), (Guide::Activity, true)];
        (phase.steering.guide, phase.steering.stays_near_best) =
            *neighbourhoods.random.pick(&guides);
        phase.steering.budget = Some(NEIGHBOURHOOD_FAILURES);
        Phase { start: Start::Detour(neighbourhoods.kept(*tactic, *reach, situation)), ..phase }
    }
}
