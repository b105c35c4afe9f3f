//! Runs the phases of a schedule, one after another, on the stores that they name.

use std::sync::Arc;

use super::stores::Stores;
use super::{
    Detour, Ending, LEAST_WORK_OF_A_FAILURE, Phase, Report, Schedule, Situation, Start, StoreKind,
    Terms,
};
use crate::model::Model;
use crate::propagation::Engine;

use crate::search::learning::SharedClause;
use crate::search::options::Options;
use crate::search::walk::{Division, General, Halt, Job, Store, Until, Walk};
use crate::search::{Limit, Outcome, Stats};

pub(in crate::search) struct Driver {
    stores: Stores,
    terms: Terms,
    /// `None` until the first phase begins.
    schedule: Option<Schedule>,
    store: StoreKind,

    is_packed: bool,
    /// The walk's counts and the store's work when the phase began.
    began_at: (Stats, u64),
    /// The phase is over, and the next begins once the caller has read its solution.
    ending: Option<Ending>,
    /// The root or the clauses may rest on an objective's bound.
    has_optimised: bool,
}

impl Driver {
    pub fn new(model: &Arc<Model>, options: &Options, walk: &mut Walk) -> Self {
        if let Some(observer) = &mut walk.observer {
            observer.options(&options.names());
        }
        let stores = Stores::new(model, options, walk.observer.is_some());
        Self {
            terms: stores.terms(),
            is_packed: stores.packed.is_some(),
            stores,
            schedule: None,
            store: StoreKind::Quick,

            began_at: Default::default(),
            ending: None,
            has_optimised: false,
        }
    }

    /// Whether a search for solutions starts on the packed store.
    pub fn can_pack(&self) -> bool {
        self.stores.packed.is_some()
    }

    /// The general store of the current phase.
    pub fn general(&mut self) -> &mut General {
        self.stores.general(self.store)
    }

    pub fn engine(&mut self, learns: bool) -> &Engine {
        self.stores.general(if learns { StoreKind::Learning } else { StoreKind::Quick }).engine()
    }

    fn current(&self) -> Option<&General> {
        self.stores.built(self.store).filter(|_| !self.is_packed)
    }

    /// Gets ready for another question, or other assumptions.
    #[inline]
    pub fn start_over(&mut self) {
        self.stores.start_over(!std::mem::take(&mut self.has_optimised));
        self.rewind();
    }

    /// Goes back to the first phase for another job of the same question, and keeps what was learnt.
    #[inline]
    pub fn rewind(&mut self) {
        (self.schedule, self.ending) = (None, None);
    }

    /// Runs the loop from phase to phase, until it has visited a node that is waited for or has finished.
    #[inline]
    pub fn run(&mut self, walk: &mut Walk, until: Until) -> Result<Halt, Limit> {
        loop {
            if self.schedule.is_none() {
                let (schedule, first) =
                    Schedule::new(self.terms, walk.question().objective.is_some());
                self.schedule = Some(schedule);
                self.begin(first, walk);
            } else if let Some(ending) = self.ending.take() {
                self.turn(ending, walk);
            }
            self.ending = match self.run_phase(walk, until)? {
                Halt::Stuck => Some(Ending::Stuck),
                Halt::Returned => Some(Ending::Refuted),
                Halt::Roamed => Some(Ending::Roamed),
                Halt::Visited(Outcome::Solved) if walk.question().objective.is_some() => {
                    let values = self.values();
                    walk.update_objective(|objective| objective.offer(&values));
                    self.ending = Some(Ending::Improved);
                    return Ok(Halt::Visited(Outcome::Solved));
                }
                halt => return Ok(halt),
            };
        }
    }

    /// Runs the loop in the current phase alone.
    #[inline]
    pub fn run_phase(&mut self, walk: &mut Walk, until: Until) -> Result<Halt, Limit> {
        if let Some(packed) = self.stores.packed.as_mut().filter(|_| self.is_packed) {
            walk.check_gap()?;
            return walk.run(packed, until);
        }
        let halt = walk.check_gap().and_then(|()| walk.run(self.general(), until));
        if let (Some(observer), Ok(Halt::Finished) | Err(_)) = (&mut walk.observer, halt) {
            observer.halt(halt.err());
        }
        halt
    }

    /// Raises the objective's floor to what the root has proved.
    pub fn report_floor(&self, walk: &mut Walk) {
        if let Some(general) = self.current().filter(|_| self.schedule.is_some()) {
            walk.update_objective(|objective| {
                objective.raise_floor(general.root().min(objective.cost))
            });
        }
    }

    /// Takes a seat in a portfolio, or leaves it, from the next job on.
    pub fn take_seat(&mut self, seat: Option<usize>) {
        self.terms.seat = seat;
        self.rewind();
    }

    /// Gives the learning store the clauses of other searches, and takes those that it has for them.
    pub fn exchange(&mut self, clauses: Vec<SharedClause>) -> Vec<SharedClause> {
        match self.stores.built(StoreKind::Learning) {
            Some(_) => self.stores.general(StoreKind::Learning).exchange(clauses),
            None => Vec::new(),
        }
    }

    /// Tells the schedule how the phase ended, and begins the next.
    #[cold]
    fn turn(&mut self, ending: Ending, walk: &mut Walk) {
        let wants_core =
            matches!(&self.schedule, Some(Schedule::Optimiser(own)) if own.wants_core());
        let core =
            (wants_core && ending == Ending::Refuted).then(|| self.general().core()).flatten();
        let reached = (ending == Ending::Roamed).then(|| self.values().into());
        let general = self.stores.built(self.store).filter(|_| !self.is_packed);
        let Stats { failures, solutions, .. } = walk.stats().since(self.began_at.0);
        // The tree must not depend on whether a network is packed, so its work goes by its failures.
        let is_quick = self.store == StoreKind::Quick;
        let measured = general.filter(|_| !is_quick || !self.stores.is_network());
        let work = measured.map_or(failures * LEAST_WORK_OF_A_FAILURE, |own| {
            own.engine().work() - self.began_at.1
        });
        let unsearched = measured.filter(|_| is_quick).map_or(1.0, General::unsearched);
        let report = Report {
            ending,
            failures,
            solutions,
            work,
            unsearched,
            learnt: general.map(General::learnt).unwrap_or_default(),
            core,
            reached,
        };
        if let (Some(Schedule::Optimiser(optimiser)), true) =
            (&self.schedule, walk.has_everything())
            && let Some(floor) = optimiser.floor_after(&report)
        {
            walk.update_objective(|objective| objective.raise_floor(floor));
        }
        self.report_floor(walk);
        let schedule = self.schedule.as_mut().expect("a phase has been run");
        // The root of the store that roams knows nothing of the bound.
        let bounded = self.stores.built(StoreKind::Learning).or(general);
        let situation =
            bounded.zip(walk.question().objective.as_ref()).map(|(general, objective)| Situation {
                model: general.model(),
                decisions: self.stores.options.decisions.as_deref(),
                root: general.root(),
                unbounded_root: self
                    .stores
                    .built(StoreKind::Roaming)
                    .map_or(general.domains().past(0), General::root),
                inbox: general.inbox(),
                relaxation: general.relaxation(),
                cost: objective.cost,
                range: objective.range(),
                best: walk.question().best(),
                may_detour: walk.has_everything(),
            });
        if let Some(phase) = schedule.next(&report, situation) {
            self.begin(phase, walk);
        }
    }

    #[inline]
    pub fn begin(&mut self, phase: Phase, walk: &mut Walk) {
        let Phase { start, store, steering } = phase;
        if !matches!(start, Start::Onward) {
            if !walk.is_at_root() {
                self.restart(matches!(start, Start::Resume), walk);
            }
            self.has_optimised |= walk.question().objective.is_some();
            (self.store, self.is_packed) = (store, self.can_pack() && store == StoreKind::Quick);
        }
        match start {
            Start::Detour(Detour { mut atoms, precedences }) => {
                atoms.extend(self.general().keep_order(precedences));
                walk.detour(&atoms);
            }
            Start::Restart if self.current().is_some() => _ = self.general().keep_order(Vec::new()),
            _ => {}
        }
        if self.store == StoreKind::Learning {
            self.stores.give_turn(steering.relaxation);
        }
        walk.steer(steering);
        self.began_at = (walk.stats(), self.current().map_or(0, |own| own.engine().work()));
    }

    #[cold]
    fn restart(&self, keeps_progress: bool, walk: &mut Walk) {
        let mut division = self.division(walk);
        // The clauses know what was searched below the barrier, so that need not be cut up.
        let barrier = (self.store == StoreKind::Learning).then(|| walk.tree().barrier());
        division.undivided = division.undivided.into_iter().chain(barrier).min();
        walk.restart(division, keeps_progress);
    }

    fn division(&self, walk: &Walk) -> Division {
        self.current().map(|general| walk.division(general)).unwrap_or_default()
    }

    pub fn give_away(&self, walk: &mut Walk) -> Option<Job> {
        walk.give_away(self.division(walk))
    }

    /// The values of the solution that the loop has just returned at.
    #[inline]
    pub fn values(&self) -> Box<[i64]> {
        match (self.current(), &self.stores.packed) {
            (Some(general), _) => general.values(),
            (None, packed) => packed.as_ref().expect("some store has run").values(),
        }
    }
}
