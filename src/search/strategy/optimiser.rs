//! The default strategy for an objective: several [tactics](Tactic), to improve and to prove, which
//! share the work by what has been paying.
//!
//! Each has a weight, and the one that has had the least work for its weight goes next. A weight rises
//! with the tactic's recent gains, but stays within a fixed range, so none starves. The budgets of the
//! tactics that search everything grow without bound, which keeps the search complete.

use std::sync::Arc;

use super::cores::Cores;
use super::neighbourhood::{FIRST_REACH, Neighbourhoods, adapted};
use super::relaxed::Relaxed;
use super::roaming::Roaming;
use super::{Ending, Phase, Report, Restarts, Start, StoreKind, Tactic, Terms};
use crate::constraints::linear::Inbox;
use crate::domain::{Atom, Past, Var};
use crate::model::Model;
use crate::relaxation::Relaxation;
use crate::search::Learning;
use crate::search::branching::Guide;
use crate::search::walk::Steering;

/// Each tactic's weight while it gains nothing: on one thread, and in a portfolio's even and odd seats.
const WEIGHTS: [(Tactic, [f64; 3]); 18] = [
    (Tactic::Suggested, [2.0, 2.0, 0.5]),
    (Tactic::Guided, [4.0, 4.0, 1.0]),
    (Tactic::Activity, [2.0, 3.0, 1.0]),
    (Tactic::Weighted, [1.0, 1.0, 0.5]),
    (Tactic::Probe, [0.5, 0.5, 0.5]),
    (Tactic::Bound, [0.5, 0.0, 0.5]),
    (Tactic::RandomNeighbourhood, [0.7, 0.3, 0.7]),
    (Tactic::GraphNeighbourhood, [0.7, 0.3, 0.7]),
    (Tactic::LineNeighbourhood, [0.7, 0.3, 0.7]),
    (Tactic::WindowNeighbourhood, [0.7, 0.3, 0.7]),
    (Tactic::ValueNeighbourhood, [0.7, 0.3, 0.7]),
    (Tactic::Cores, [2.0, 0.0, 3.0]),
    (Tactic::Roaming, [3.0, 0.0, 8.0]),
    (Tactic::Relaxation, [0.3, 0.3, 0.1]),
    (Tactic::RelaxedBound, [0.4, 0.0, 0.4]),
    (Tactic::Dive, [0.02, 0.02, 0.02]),
    (Tactic::RelaxedNeighbourhood, [0.05, 0.02, 0.1]),
    (Tactic::Jump, [0.2, 0.1, 0.3]),
];

/// The failures that a core may take to do without one of its members.
const SHRINKING_FAILURES: u64 = 5;

/// What the tactic with the best recent gains adds to its weight, and the others in proportion. It
/// fades while nothing is gained.
const BONUS: f64 = 8.0;

/// Gains and work are recent for about this share of all the work so far.
const MEMORY: f64 = 0.15;

/// Roaming waits for this much work without a gain, for each failure of the restarts' unit.
const ROAMING_PATIENCE: f64 = 10_000.0;

/// What is known between two phases.
#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub model: &'a Model,
    pub decisions: Option<&'a [Var]>,
    pub root: Past<'a>,
    /// What holds of every solution, however costly.
    pub unbounded_root: Past<'a>,
    /// The way to restate the objective, if that is a sum.
    pub inbox: Option<&'a Inbox>,
    pub relaxation: Option<&'a Relaxation>,
    pub cost: Var,
    /// The least and the most that an improvement can cost.
    pub range: (i64, i64),
    pub best: Option<&'a Arc<[i64]>>,
    /// It has the whole problem to search, not a part.
    pub may_detour: bool,
}

struct Arm {
    tactic: Tactic,
    base_weight: f64,
    /// The work that it has had, each part divided by its weight at the time.
    lag: f64,
    /// That before its latest phase, the work of that phase, and what its gains then added to its weight.
    began: f64,
    latest: f64,
    bonus: f64,
    /// How often it has used up its budget.
    runs: u64,
    recent_gain: f64,
    recent_work: f64,
    /// The share of the variables that it frees, or of the objective's range that it leaps.
    reach: f64,
}

impl Arm {
    /// A probe that succeeds leaps further next time.
    fn adapt(&mut self, ending: Ending) {
        self.runs += u64::from(ending == Ending::Stuck && self.tactic != Tactic::Cores);
        self.reach = match (self.tactic, ending) {
            (Tactic::Probe, Ending::Improved) => (self.reach * 2.0).min(0.5),
            (Tactic::RelaxedBound, Ending::Stuck) => self.reach * 0.7,
            (Tactic::RelaxedBound, _) => (self.reach * 1.5).min(0.5),
            (Tactic::Probe, _) => (self.reach * 0.5).max(1e-4),
            _ => adapted(self.reach, ending),
        };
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
    /// The lag of the arm that began last.
    now: f64,
    /// All the work so far, and that up to the latest gain.
    work: f64,
    work_at_gain: f64,
    /// What it took to work out the current phase.
    preparation: u64,
    neighbourhoods: Option<Neighbourhoods>,
    cores: Option<Cores>,
    roaming: Option<Roaming>,
    relaxed: Relaxed,
}

impl Optimiser {
    /// An optimiser, and its first phase.
    pub fn new(terms: Terms) -> (Box<Self>, Phase) {
        let column = terms.seat.map_or(0, |seat| 1 + seat % 2);
        let is_usable = |&&(tactic, weights): &&(Tactic, [f64; 3])| match tactic {
            _ if weights[column] == 0.0 => false,
            Tactic::Suggested => terms.has_suggestions,
            _ => {
                terms.learning != Learning::Off || tactic != Tactic::Roaming && !tactic.is_relaxed()
            }
        };
        let arms = WEIGHTS.iter().filter(is_usable).map(|&(tactic, weights)| Arm {
            tactic,
            base_weight: weights[column],
            lag: if tactic.is_relaxed() { -terms.budgets.least_worth } else { 0.0 },
            began: 0.0,
            latest: 0.0,
            bonus: 0.0,
            runs: 0,
            recent_gain: 0.0,
            recent_work: 0.0,
            reach: FIRST_REACH,
        });
        let arms: Vec<Arm> = arms.collect();
        // The seats of a portfolio begin with different searches.
        let current = terms.seat.unwrap_or(0) % 3;
        let optimiser = Self {
            terms,
            arms,
            current,
            target: None,
            ceiling: None,
            step: 0,
            now: 0.0,
            work: 0.0,
            work_at_gain: 0.0,
            preparation: 0,
            neighbourhoods: None,
            cores: None,
            roaming: None,
            relaxed: Relaxed::new(terms.budgets, terms.seat.unwrap_or(0) as u64),
        };
        let first = optimiser.complete_search(None);
        (Box::new(optimiser), first)
    }

    /// No solution costs less than this, if the phase ended so.
    pub fn floor_after(&self, report: &Report) -> Option<i64> {
        if report.core.as_ref().is_some_and(Vec::is_empty) {
            return Some(i64::MAX);
        }
        self.target.filter(|_| report.ending == Ending::Refuted).map(|target| target + 1)
    }

    pub fn wants_core(&self) -> bool {
        self.arms[self.current].tactic == Tactic::Cores
    }

    fn can_run(&self, tactic: Tactic, situation: &Situation<'_>) -> bool {
        let has_cores =
            situation.inbox.is_some() && self.cores.as_ref().is_none_or(|own| !own.is_exhausted);
        match tactic {
            Tactic::Suggested | Tactic::Activity | Tactic::Guided | Tactic::Weighted => true,
            _ if tactic.is_relaxed() => self.relaxed.can_run(tactic, self.work, situation),
            _ if !situation.may_detour => false,
            Tactic::Cores => has_cores,
            // A bound from elsewhere would make one useless core of all the parts.
            Tactic::Bound => !has_cores,
            Tactic::Roaming => {
                let patience = ROAMING_PATIENCE * self.terms.budgets.restart_unit as f64;
                situation.best.is_some() && self.work > self.work_at_gain + patience
            }
            _ => situation.best.is_some(),
        }
    }

    pub fn next(&mut self, report: &Report, situation: &Situation<'_>) -> Phase {
        self.hear(report, situation);
        // A restart would throw its tree away.
        if let (Tactic::Relaxation, Ending::Improved) =
            (self.arms[self.current].tactic, report.ending)
            && let Some(turn) =
                situation.relaxation.map(|own| own.turn).filter(|turn| turn.allowance > 0)
        {
            let mut phase = self.complete_search(None);
            (phase.steering.relaxation, phase.steering.budget) = (Some(turn), None);
            self.arms[self.current].began = self.arms[self.current].lag;
            return Phase { start: Start::Onward, ..phase };
        }
        let ready =
            (0..self.arms.len()).filter(|&at| self.can_run(self.arms[at].tactic, situation));
        let next = ready.min_by(|&a, &b| self.arms[a].lag.total_cmp(&self.arms[b].lag));
        (self.current, self.target) = (next.expect("a complete search can always run"), None);
        // One that could not run has no claim to catch up.
        self.now = self.now.max(self.arms[self.current].lag);
        self.arms[self.current].began = self.now;
        match self.arms[self.current].tactic {
            Tactic::Suggested | Tactic::Activity | Tactic::Guided | Tactic::Weighted => {
                self.complete_search(situation.best)
            }
            Tactic::Probe | Tactic::Bound => self.probe(situation),
            Tactic::Cores => self.core(situation),
            tactic if tactic.is_relaxed() => self.with_the_relaxation(situation),
            _ => self.neighbourhood(situation),
        }
    }

    fn hear(&mut self, report: &Report, situation: &Situation<'_>) {
        let ceiling = situation.best.map(|_| situation.range.1);
        let gain = match (std::mem::replace(&mut self.ceiling, ceiling), ceiling, report.ending) {
            (Some(before), Some(now), Ending::Improved) => before - now,
            _ => 0,
        };

        let (arm, work) = (
            &mut self.arms[self.current],
            (1 + report.work + std::mem::take(&mut self.preparation)) as f64,
        );
        arm.adapt(report.ending);
        match (arm.tactic, &mut self.cores, &mut self.roaming, &report.core) {
            (Tactic::Cores, Some(cores), _, Some(core)) => cores.hear_core(core),
            (Tactic::Cores, Some(cores), ..) => arm.runs += u64::from(cores.hear_no_core()),
            (Tactic::Roaming, _, Some(roaming), _) => roaming.hear(report, situation.cost),
            _ => {}
        }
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
        (arm.latest, arm.bonus) = (work, bonus * rate(arm) / best_rate);
        // What the relaxation is worth may change while its tactics wait.
        let boost = self.relaxed.boost(situation);
        for arm in self.arms.iter_mut().filter(|arm| arm.latest > 0.0) {
            let weight = arm.base_weight * if arm.tactic.is_relaxed() { boost } else { 1.0 };
            arm.lag = arm.began + arm.latest / (weight + arm.bonus);
        }
    }

    /// The current tactic's phase from the root; the others start from this.
    fn complete_search(&self, best: Option<&Arc<[i64]>>) -> Phase {
        let Arm { tactic, runs, .. } = self.arms[self.current];
        let unit = self.terms.budgets.restart_unit;
        let (store, restarts) = match self.terms.learning {
            Learning::Off => (StoreKind::Strong, Restarts::geometric(unit, 1.5)),
            _ => (StoreKind::Learning, Restarts::luby(unit)),
        };
        let (guide, stays_near_best) = match tactic {
            Tactic::Suggested => (Guide::Suggestions, false),
            Tactic::Activity | Tactic::Bound | Tactic::Cores => (Guide::Activity, false),
            Tactic::Weighted => (Guide::Order, true),
            _ => (Guide::Activity, true),
        };
        let (budget, tactic) = (Some(restarts.budget(runs)), Some(tactic));
        let target = best.filter(|_| stays_near_best).cloned();
        let steering = Steering { guide, target, budget, tactic, ..Steering::default() };
        Phase { start: Start::Restart, store, steering }
    }

    fn with_the_relaxation(&mut self, situation: &Situation<'_>) -> Phase {
        let (&Arm { tactic, reach, .. }, (floor, ceiling)) =
            (&self.arms[self.current], situation.range);
        let mut phase = self.complete_search(None);
        self.preparation = self.relaxed.steer(&mut phase, tactic, reach, situation);
        if tactic == Tactic::RelaxedBound {
            let target = *self.target.insert(floor + ((ceiling - floor) as f64 * reach) as i64);
            phase.start = Start::Detour(vec![Atom::at_most(situation.cost, target)]);
        }
        phase
    }

    fn probe(&mut self, situation: &Situation<'_>) -> Phase {
        let (Arm { tactic, runs, reach, .. }, (floor, ceiling)) =
            (&self.arms[self.current], situation.range);
        let (mut phase, gap) = (self.complete_search(situation.best), ceiling - floor);
        let leap = (gap as f64 * reach) as i64;
        let target = match tactic {
            Tactic::Probe => ceiling - leap.max(self.step).min(gap / 2),
            _ => floor + leap / 8,
        };
        if *tactic == Tactic::Probe && self.terms.has_suggestions && runs % 2 == 1 {
            (phase.steering.guide, phase.steering.target) = (Guide::Suggestions, None);
        }
        self.target = Some(target);
        Phase { start: Start::Detour(vec![Atom::at_most(situation.cost, target)]), ..phase }
    }

    fn core(&mut self, situation: &Situation<'_>) -> Phase {
        let mut phase = self.complete_search(None);
        let (cost, inbox) = situation.model.cost().zip(situation.inbox).expect("it can run");
        let cores = self.cores.get_or_insert_with(|| Cores::new(cost, inbox));
        self.preparation = cost.parts.len() as u64;
        if cores.is_shrinking() {
            phase.steering.budget = Some(SHRINKING_FAILURES);
        }
        Phase { start: Start::Detour(cores.assumptions(situation.root)), ..phase }
    }

    fn neighbourhood(&mut self, situation: &Situation<'_>) -> Phase {
        let (Arm { tactic, reach, .. }, mut phase) =
            (&self.arms[self.current], self.complete_search(None));
        let (seed, mut centre) =
            (self.terms.seat.unwrap_or(0) as u64, situation.best.expect("it can run"));
        let neighbourhoods =
            self.neighbourhoods.get_or_insert_with(|| Neighbourhoods::new(situation, seed));
        phase.steering.budget = Some(self.terms.budgets.neighbourhood_failures);
        let atoms = if *tactic == Tactic::Roaming {
            let roaming = self.roaming.get_or_insert_with(|| Roaming::new(centre, self.step));
            let atoms = roaming.step(neighbourhoods, situation);
            (centre, phase.store, phase.steering.roams) =
                (roaming.here(), StoreKind::Roaming, true);

            atoms
        } else {
            neighbourhoods.kept(*tactic, *reach, centre, situation.root)
        };
        let guides =
            [(Guide::Suggestions, None), (Guide::Activity, None), (Guide::Activity, Some(centre))];
        let &(guide, target) = neighbourhoods.random.pick(&guides);
        (phase.steering.guide, phase.steering.target) = (guide, target.cloned());
        if *tactic != Tactic::Roaming {
            self.relaxed.assist(&mut phase, situation);
        }
        Phase { start: Start::Detour(atoms), ..phase }
    }
}
