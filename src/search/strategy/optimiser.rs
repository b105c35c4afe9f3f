//! The default strategy for an objective: several [tactics](Tactic), to improve and to prove, which
//! share the work by what has been paying.
//!
//! A [`Rota`] says whose turn it is. The budgets of the tactics that search everything grow without bound, which keeps the
//! search complete.

use std::sync::Arc;

use super::cores::Cores;
use super::neighbourhood::{FIRST_REACH, Neighbourhoods, adapted};
use super::plain::Run;
use super::relaxed::Relaxed;
use super::rerouting::Rerouter;
use super::roaming::Roaming;
use super::rota::Rota;
use super::{Ending, Phase, Report, Restarts, Start, StoreKind, Tactic, Terms};
use crate::constraints::linear::Inbox;
use crate::domain::{Atom, Past, Var};
use crate::model::Model;
use crate::relaxation::Relaxation;
use crate::search::Learning;
use crate::search::branching::Guide;
use crate::search::walk::Steering;

/// Each tactic's weight while it gains nothing: on one thread, and in a portfolio's even and odd seats.
const WEIGHTS: [(Tactic, [f64; 3]); 20] = [
    (Tactic::Suggested, [1.5, 1.5, 0.5]),
    (Tactic::Guided, [3.0, 3.0, 1.5]),
    (Tactic::Activity, [3.0, 4.0, 0.3]),
    (Tactic::Weighted, [2.0, 1.0, 1.5]),
    (Tactic::Greedy, [0.7, 0.1, 0.7]),
    (Tactic::Rerouting, [0.7, 0.0, 1.0]),
    (Tactic::Bound, [0.5, 0.0, 0.5]),
    (Tactic::GraphNeighbourhood, [0.7, 0.1, 0.7]),
    (Tactic::LineNeighbourhood, [0.7, 0.1, 0.7]),
    (Tactic::WindowNeighbourhood, [0.7, 0.1, 0.7]),
    (Tactic::ValueNeighbourhood, [0.7, 0.1, 0.7]),
    (Tactic::BoxNeighbourhood, [1.0, 0.2, 1.0]),
    (Tactic::PeriodNeighbourhood, [1.0, 0.2, 1.0]),
    (Tactic::MachineNeighbourhood, [1.0, 0.2, 1.0]),
    (Tactic::NearbyNeighbourhood, [1.0, 0.2, 1.0]),
    (Tactic::Cores, [2.0, 0.0, 3.0]),
    (Tactic::Roaming, [3.0, 0.0, 4.0]),
    (Tactic::Relaxation, [0.3, 0.3, 0.02]),
    (Tactic::Dive, [0.02, 0.02, 0.0]),
    (Tactic::Plain, [0.3, 0.0, 0.6]),
];

/// As the best solution ages it is ever more likely to be optimal, and the tactics that only improve lose up to this share of
/// their weights. The local searches are then the likeliest of them to gain.
const MOST_FADING: f64 = 0.93;
const MOST_LOCAL_FADING: f64 = 0.4;

/// Until there is a solution, the weight of the tactic that is best at finding one is multiplied by this.
const FIRST_SOLUTION_BOOST: f64 = 2.5;

/// The failures that a core may take to do without one of its members.
const SHRINKING_FAILURES: u64 = 5;

/// The work of a turn at rerouting, for each failure of the restarts' unit.
const REROUTING_ALLOWANCE: u64 = 2000;

/// Roaming waits for this much work without a gain, for each failure of the restarts' unit.
const ROAMING_PATIENCE: f64 = 10_000.0;

/// The plain search needs a store of its own. That waits for this much work, for each constraint and each failure of that unit.
const PLAIN_WAIT: u64 = 10;

/// How the first stretch of its runs grows.
const PLAIN_GROWTH: f64 = 1.25;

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

/// How much a tactic takes on in a phase.
#[derive(Clone, Copy)]
struct Ambition {
    /// How often it has used up its budget.
    runs: u64,
    /// The share of the variables that it frees, or of the objective's range that it leaps.
    reach: f64,
}

impl Ambition {
    fn adapt(&mut self, tactic: Tactic, ending: Ending) {
        self.runs += u64::from(ending == Ending::Stuck && tactic != Tactic::Cores);
        self.reach = adapted(self.reach, ending);
    }
}

/// The ways to search a neighbourhood: a guide, and whether to agree with the solution at its centre.
const GUIDES: [(Guide, bool); 4] = [
    (Guide::Suggestions, false),
    (Guide::Activity, false),
    (Guide::Activity, true),
    (Guide::Greedy, false),
];

pub(super) struct Optimiser {
    terms: Terms,
    rota: Rota<Tactic>,
    /// The ways to search a neighbourhood take turns too.
    guides: Rota<(Guide, bool)>,
    /// By tactic.
    ambitions: [Ambition; Tactic::COUNT],
    /// The cost that the current phase asked for.
    target: Option<i64>,
    /// The ceiling when that phase began, if there was a solution, and by how much it last fell.
    ceiling: Option<i64>,
    step: i64,
    floor: Option<i64>,
    /// What it took to work out the current phase.
    preparation: u64,
    neighbourhoods: Option<Neighbourhoods>,
    cores: Option<Cores>,
    roaming: Option<Roaming>,
    /// It is looked for once, and there may be none.
    rerouter: Option<Option<Rerouter>>,
    relaxed: Relaxed,
    /// That of the plain search, during its turn.
    run: Option<Run>,
}

impl Optimiser {
    /// An optimiser, and its first phase.
    pub fn new(terms: Terms) -> (Box<Self>, Phase) {
        let column = terms.seat.map_or(0, |seat| 1 + seat % 2);
        let mut tactics = Vec::from_iter(WEIGHTS.iter().filter_map(|&(tactic, weights)| {
            let is_usable = match tactic {
                _ if weights[column] == 0.0 || terms.without.contains(tactic) => false,
                Tactic::Suggested => terms.has_suggestions,
                Tactic::Plain => terms.learning == Learning::Auto,
                _ => terms.learning != Learning::Off || !tactic.needs_learning(),
            };
            let head_start = if tactic.is_relaxed() { terms.budgets.least_worth } else { 0.0 };
            is_usable.then_some((tactic, weights[column], head_start))
        }));
        if tactics.first().is_none_or(|own| !own.0.is_complete()) {
            tactics.insert(0, (Tactic::Guided, 1.0, 0.0));
        }
        // The seats of a portfolio begin with different searches.
        let complete = tactics.iter().take_while(|own| own.0.is_complete()).count();
        let first = tactics[terms.seat.unwrap_or(0) % complete].0;
        let optimiser = Self {
            terms,
            rota: Rota::new(tactics.into_iter(), first),
            ambitions: [Ambition { runs: 0, reach: FIRST_REACH }; Tactic::COUNT],
            target: None,
            ceiling: None,
            step: 0,
            floor: None,
            preparation: 0,
            neighbourhoods: None,
            guides: Rota::new(GUIDES.into_iter().map(|own| (own, 1.0, 0.0)), GUIDES[0]),
            cores: None,
            roaming: None,
            rerouter: None,
            run: None,
            relaxed: Relaxed::new(terms.budgets, terms.own_seed()),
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
        self.rota.current() == Tactic::Cores
    }

    fn ambition(&self) -> Ambition {
        self.ambitions[self.rota.current() as usize]
    }

    fn can_run(&self, tactic: Tactic, situation: &Situation<'_>) -> bool {
        let has_cores = situation.inbox.is_some()
            && !self.terms.without.contains(Tactic::Cores)
            && self.cores.as_ref().is_none_or(|own| !own.is_exhausted);
        match tactic {
            _ if tactic.is_complete() => true,
            _ if tactic.is_relaxed() => self.relaxed.can_run(tactic, self.rota.work, situation),
            Tactic::Plain => {
                let size = situation.model.constraints().len() as u64;
                self.rota.work >= (PLAIN_WAIT * self.terms.budgets.restart_unit * size) as f64
            }
            _ if !situation.may_detour => false,
            Tactic::Cores => has_cores,
            // A bound from elsewhere would make one useless core of all the parts.
            Tactic::Bound => !has_cores,
            Tactic::Rerouting => matches!(self.rerouter, Some(Some(_))),
            Tactic::Roaming => {
                let patience = ROAMING_PATIENCE * self.terms.budgets.restart_unit as f64;
                self.neighbourhoods.as_ref().is_some_and(|own| !own.kinds.is_empty())
                    && self.rota.work_since_a_gain() > patience
            }
            _ => self.neighbourhoods.as_ref().is_some_and(|own| own.kinds.contains(&tactic)),
        }
    }

    pub fn next(&mut self, report: &Report, situation: &Situation<'_>) -> Phase {
        self.hear(report, situation);
        // A restart would throw its tree away.
        if let (Tactic::Relaxation, Ending::Improved) = (self.rota.current(), report.ending)
            && let Some(turn) =
                situation.relaxation.map(|own| own.turn).filter(|turn| turn.allowance > 0)
        {
            let mut phase = self.complete_search(None);
            (phase.steering.relaxation, phase.steering.budget) = (Some(turn), None);
            self.rota.go_on();
            return Phase { start: Start::Onward, ..phase };
        }
        if let Some(phase) = self.run.as_mut().and_then(|run| run.next(report)) {
            self.rota.go_on();
            return phase;
        }
        if self.neighbourhoods.is_none() && situation.best.is_some() {
            self.neighbourhoods = Some(Neighbourhoods::new(situation, &self.terms));
        }
        self.rerouter.get_or_insert_with(|| Rerouter::new(situation, self.terms.own_seed()));
        let tactic = self.rota.next(|tactic| self.can_run(tactic, situation));
        self.rota.begin(tactic);
        (self.target, self.run) = (None, None);
        match tactic {
            _ if tactic.is_complete() => self.complete_search(situation.best),
            _ if tactic.is_relaxed() => self.relaxed.steered(self.complete_search(None), tactic),
            Tactic::Plain => self.plain(),
            Tactic::Bound => self.near_the_bound(situation),
            Tactic::Cores => self.core(situation),
            Tactic::Rerouting => self.rerouted(),
            _ => self.neighbourhood(situation),
        }
    }

    fn hear(&mut self, report: &Report, situation: &Situation<'_>) {
        let (tactic, ceiling) = (self.rota.current(), situation.best.map(|_| situation.range.1));
        let gain = match (std::mem::replace(&mut self.ceiling, ceiling), ceiling, report.ending) {
            (Some(before), Some(now), Ending::Improved) => before - now,
            _ => 0,
        };
        if gain > 0 {
            self.step = gain;
        }
        let ambition = &mut self.ambitions[tactic as usize];
        ambition.adapt(tactic, report.ending);
        match (tactic, &mut self.cores, &mut self.roaming, &report.core) {
            (Tactic::Cores, Some(cores), _, Some(core)) => cores.hear_core(core),
            (Tactic::Cores, Some(cores), ..) => ambition.runs += u64::from(cores.hear_no_core()),
            (Tactic::Roaming, _, Some(roaming), _) => roaming.hear(report, situation.cost),
            _ => {}
        }
        let (floor, top) = situation.range;
        let before = self.floor.replace(floor).unwrap_or(floor);
        let cores = self.cores.as_ref().filter(|_| tactic == Tactic::Cores);
        // That of the cores may be hidden behind a higher bound from elsewhere.
        let rises =
            [(before, floor)].into_iter().chain(cores.map(|own| own.floors(situation.root)));
        let share = |(from, to): (i64, i64)| (to - from) as f64 / ((top - from).max(0) + 1) as f64;
        let rise = rises.map(share).fold(0.0, f64::max);
        let work = 1 + report.work + std::mem::take(&mut self.preparation);
        if tactic == Tactic::Roaming
            || self.neighbourhoods.as_ref().is_some_and(|own| own.kinds.contains(&tactic))
        {
            self.guides.hear(work as f64, (gain as f64, 0.0), |_| 1.0);
        }
        // What the relaxation is worth may change while its tactics wait.
        let boost = self.relaxed.boost(situation);
        let staleness =
            situation.best.map_or(0.0, |_| self.rota.work_since_a_gain() / (1.0 + self.rota.work));
        self.rota.hear(work as f64, (gain as f64, rise), |own| match own {
            _ if own.is_relaxed() => boost,
            Tactic::Guided if situation.best.is_none() => FIRST_SOLUTION_BOOST,
            Tactic::Roaming | Tactic::Rerouting => 1.0 - MOST_LOCAL_FADING * staleness,
            _ if own.is_for_proofs() => 1.0,
            _ => 1.0 - MOST_FADING * staleness,
        });
    }

    /// The current tactic's phase from the root; the others start from this.
    fn complete_search(&self, best: Option<&Arc<[i64]>>) -> Phase {
        let (tactic, unit) = (self.rota.current(), self.terms.budgets.restart_unit);
        let (store, restarts) = match self.terms.learning {
            Learning::Off => (StoreKind::Strong, Restarts::geometric(unit, 1.5)),
            _ => (StoreKind::Learning, Restarts::luby(unit)),
        };
        let (guide, stays_near_best) = match tactic {
            Tactic::Suggested => (Guide::Suggestions, false),
            Tactic::Greedy => (Guide::Greedy, false),
            Tactic::Activity | Tactic::Bound | Tactic::Cores => (Guide::Activity, false),
            Tactic::Weighted => (Guide::Order, true),
            Tactic::Guided if best.is_none() => (Guide::Furthest, false),
            _ => (Guide::Activity, true),
        };
        let (budget, tactic) = (Some(restarts.budget(self.ambition().runs)), Some(tactic));
        let target = best.filter(|_| stays_near_best).cloned();
        let steering = Steering { guide, target, budget, tactic, ..Steering::default() };
        Phase { start: Start::Restart, store, steering }
    }

    fn plain(&mut self) -> Phase {
        let restarts = Restarts::geometric(self.terms.budgets.restart_unit, PLAIN_GROWTH);
        let (run, first) = Run::new(restarts.budget(self.ambition().runs), self.rota.work);
        self.run = Some(run);
        first
    }

    fn near_the_bound(&mut self, situation: &Situation<'_>) -> Phase {
        let (floor, ceiling) = situation.range;
        let leap = (ceiling - floor) as f64 * self.ambition().reach / 8.0;
        let target = Atom::at_most(situation.cost, *self.target.insert(floor + leap as i64));
        Phase { start: Start::Detour(vec![target].into()), ..self.complete_search(None) }
    }

    fn core(&mut self, situation: &Situation<'_>) -> Phase {
        let mut phase = self.complete_search(None);
        let (cost, inbox) = situation.model.cost().zip(situation.inbox).expect("it can run");
        let cores = self.cores.get_or_insert_with(|| Cores::new(cost, inbox));
        self.preparation = 2 * cost.parts.len() as u64;
        if cores.is_shrinking() {
            phase.steering.budget = Some(SHRINKING_FAILURES);
        }
        Phase { start: Start::Detour(cores.assumptions(situation.root).into()), ..phase }
    }

    fn rerouted(&mut self) -> Phase {
        let (mut phase, budgets) = (self.complete_search(None), self.terms.budgets);
        let rerouter = self.rerouter.as_mut().and_then(Option::as_mut).expect("it can run");
        self.preparation = rerouter.run(REROUTING_ALLOWANCE * budgets.restart_unit);
        (phase.steering.guide, phase.steering.budget) =
            (Guide::Greedy, Some(budgets.neighbourhood_failures));
        Phase { start: Start::Detour(rerouter.best_legs().into()), ..phase }
    }

    fn neighbourhood(&mut self, situation: &Situation<'_>) -> Phase {
        let (tactic, reach) = (self.rota.current(), self.ambition().reach);
        let mut phase = self.complete_search(None);
        let (neighbourhoods, best) =
            self.neighbourhoods.as_mut().zip(situation.best).expect("it can run");
        let (guide, agrees) = self.guides.next(|_| true);
        self.guides.begin((guide, agrees));
        (phase.steering.guide, phase.steering.target) = (guide, agrees.then(|| Arc::clone(best)));
        phase.steering.budget = Some(self.terms.budgets.neighbourhood_failures);
        if tactic == Tactic::Roaming {
            let roaming =
                self.roaming.get_or_insert_with(|| Roaming::new(self.terms.budgets, self.step));
            return roaming.steered(phase, neighbourhoods, situation);
        }
        self.relaxed.assist(&mut phase, situation);
        Phase {
            start: Start::Detour(neighbourhoods.kept(tactic, reach, best, situation.root)),
            ..phase
        }
    }
}
