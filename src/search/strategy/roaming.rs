//! Local search by large neighbourhoods: a way out of a solution that no neighbourhood improves.
//!
//! It keeps a solution of its own, and moves to the best other one in a neighbourhood of that, unless that is much worse than
//! the record of its *descent* (Dueck's record-to-record travel, 1993). When a descent has long gained nothing, another
//! begins: by turns far away, and at the best solution of all.

use std::sync::Arc;

use super::neighbourhood::{FIRST_REACH, Neighbourhoods, adapted};
use super::{Detour, Ending, Phase, Report, Restarts, Situation, Start, StoreKind, Tactic};
use crate::domain::{Atom, Domain, Var};
use crate::search::Budgets;
use crate::search::branching::Guide;

/// The unit of the steps that a descent may go without a gain, for each failure of the restarts' unit.
const PATIENCE: u64 = 3;

/// Many small steps do better than a few large ones, so each gets only one in this many of a neighbourhood's failures.
const STEPS_FOR_A_NEIGHBOURHOOD: u64 = 4;

/// What a reach is further multiplied by if propagation alone has refuted the step.
const HASTE: f64 = 1.075;

/// The share of the variables that the first leap frees.
const FIRST_LEAP: f64 = 0.9;

/// What the tolerance is multiplied by after a step that changes the cost, and after any other. It settles where about
/// one step in seven does.
const EBB: f64 = 0.8;
const FLOW: f64 = 1.04;
const LEAST_TOLERANCE: f64 = 0.5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    /// To any solution far away, to begin a descent.
    Leap,
    /// To another solution in a neighbourhood of this kind.
    Aside(Tactic),
    /// On to a better one in the same neighbourhood.
    Down,
}

pub(super) struct Roaming {
    budgets: Budgets,
    here: Arc<[i64]>,
    /// The least cost in this descent, and in all the search.
    record: i64,
    best: i64,
    /// By how much a solution may be worse than the record.
    tolerance: f64,
    /// The steps since the record fell, and the descents since the best cost did.
    idle_steps: u64,
    descents: u64,
    /// For each kind of neighbourhood, and for a leap.
    reaches: [f64; Tactic::COUNT],
    leap: f64,
    /// The step that is under way, or must come next.
    step: Option<Step>,
    /// The latest neighbourhood, and the cost at its centre.
    detour: Detour,
    centre: i64,
}

impl Roaming {
    /// The cost has last fallen by `fall`.
    pub fn new(budgets: Budgets, fall: i64) -> Self {
        Self {
            budgets,
            here: Arc::default(),
            record: i64::MAX,
            best: i64::MAX,
            tolerance: fall as f64,
            idle_steps: 0,
            descents: 0,
            reaches: [FIRST_REACH; Tactic::COUNT],
            leap: FIRST_LEAP,
            step: None,
            detour: Detour::default(),
            centre: 0,
        }
    }

    pub fn hear(&mut self, report: &Report, cost: Var) {
        let step = self.step.take().expect("it has made a step");
        match step {
            Step::Leap => self.leap = adapted(self.leap, report.ending),
            Step::Aside(kind) => {
                let was_easy = report.ending == Ending::Refuted && report.failures <= 1;
                let reach = &mut self.reaches[kind as usize];
                *reach = adapted(*reach * if was_easy { HASTE } else { 1.0 }, report.ending);
            }
            Step::Down => {}
        }
        match (&report.reached, step) {
            (Some(reached), Step::Leap) => self.begin_descent(reached, cost),
            (None, Step::Leap) => self.step = Some(step),
            (Some(reached), _) => {
                if reached[cost.index()] < self.record {
                    self.begin_descent(reached, cost);
                }
                (self.here, self.step) = (Arc::clone(reached), Some(Step::Down));
            }
            (None, _) => {
                let factor = if self.here[cost.index()] == self.centre { FLOW } else { EBB };
                self.tolerance =
                    (self.tolerance * factor).clamp(LEAST_TOLERANCE, Domain::LIMIT as f64);
                self.idle_steps += 1;
            }
        }
    }

    fn begin_descent(&mut self, start: &Arc<[i64]>, cost: Var) {
        (self.here, self.record, self.idle_steps) = (Arc::clone(start), start[cost.index()], 0);
    }

    /// `phase`, which is for a neighbourhood of the best solution, as its next step.
    pub fn steered(
        &mut self,
        mut phase: Phase,
        neighbourhoods: &mut Neighbourhoods,
        situation: &Situation<'_>,
    ) -> Phase {
        let (cost, best) = (situation.cost, situation.best.expect("it has a start"));
        let is_new = std::mem::replace(&mut self.best, best[cost.index()]) > self.best;
        let patience =
            Restarts::luby(PATIENCE * self.budgets.restart_unit).budget(self.descents / 2);
        if is_new || self.idle_steps > patience {
            self.descents = if is_new { 0 } else { self.descents + 1 };
            self.begin_descent(best, cost);
            self.step = (self.descents % 2 == 1).then_some(Step::Leap);
        }
        let (detour, steering) = (self.next_detour(neighbourhoods, situation), &mut phase.steering);
        steering.roams = true;
        if self.step == Some(Step::Leap) {
            (steering.guide, steering.target) = (Guide::Greedy, None);
        } else {
            steering.target.iter_mut().for_each(|target| *target = Arc::clone(&self.here));
            steering.budget = steering.budget.map(|own| own.div_ceil(STEPS_FOR_A_NEIGHBOURHOOD));
        }
        Phase { start: Start::Detour(detour), store: StoreKind::Roaming, ..phase }
    }

    fn next_detour(
        &mut self,
        neighbourhoods: &mut Neighbourhoods,
        situation: &Situation<'_>,
    ) -> Detour {
        let (cost, kind) = (situation.cost, *neighbourhoods.random.pick(&neighbourhoods.kinds));
        let (reach, ceiling) = match *self.step.get_or_insert(Step::Aside(kind)) {
            Step::Leap => (Some(self.leap), Domain::LIMIT),
            Step::Aside(_) => {
                (Some(self.reaches[kind as usize]), self.record + self.tolerance as i64)
            }
            Step::Down => (None, self.here[cost.index()] - 1),
        };
        if let Some(reach) = reach {
            self.centre = self.here[cost.index()];
            self.detour = neighbourhoods.kept(kind, reach, &self.here, situation.unbounded_root);
            // Under a lower ceiling it must move anyway.
            let moved = neighbourhoods.freed().filter(|_| ceiling >= self.centre);
            self.detour.atoms.extend(moved.map(|var| Atom::not_equal(var, self.here[var.index()])));
        }
        let mut detour = self.detour.clone();
        detour.atoms.push(Atom::at_most(cost, ceiling.min(Domain::LIMIT)));
        detour
    }
}

#[cfg(test)]
mod tests {
    use super::super::Terms;
    use super::*;
    use crate::Model;

    /// The ceiling of each step and whether it leaps, where the best cost is 50 and each step but the last comes to one of
    /// `costs`, or is refuted.
    fn steps(costs: &[Option<i64>]) -> Vec<(i64, bool)> {
        let mut model = Model::new();
        let cost = model.ints("x", 9, 0..=99)[0];
        let (declared, best) = (model.declared_domains(), Arc::from([50; 9]));
        let situation = Situation {
            model: &model,
            decisions: None,
            root: declared.past(0),
            unbounded_root: declared.past(0),
            inbox: None,
            relaxation: None,
            cost,
            range: (0, 49),
            best: Some(&best),
            may_detour: true,
        };
        let mut neighbourhoods = Neighbourhoods::new(&situation, &Terms::default());
        let mut roaming = Roaming::new(Budgets { restart_unit: 10, ..Budgets::default() }, 4);
        let step = |&reached: &Option<i64>| {
            let phase = roaming.steered(Phase::default(), &mut neighbourhoods, &situation);
            let Start::Detour(detour) = phase.start else { panic!("each step is a detour") };
            let ending = if reached.is_some() { Ending::Roamed } else { Ending::Refuted };
            let reached = reached.map(|cost| Arc::from([cost; 9]));
            roaming.hear(&Report { ending, reached, ..Report::default() }, cost);
            (detour.atoms.last().unwrap().value(), phase.steering.guide == Guide::Greedy)
        };
        costs.iter().chain([&None]).map(step).collect()
    }

    #[test]
    fn a_step_aside_goes_on_down_and_then_lowers_the_tolerance() {
        assert_eq!(steps(&[Some(54), Some(52), None]), [54, 53, 51, 53].map(|own| (own, false)));
    }

    #[test]
    fn an_idle_descent_grows_tolerant_and_gives_way_to_a_leap_and_that_to_the_best() {
        let idle = [None; 31];
        let steps = steps(&[&idle[..], &[None, Some(80)], &idle].concat());
        assert_eq!([steps[0], steps[30]], [(54, false), (62, false)]);
        assert_eq!(steps[31..34], [(Domain::LIMIT, true), (Domain::LIMIT, true), (93, false)]);
        assert_eq!(steps[63..], [(123, false), (95, false)]);
    }
}
