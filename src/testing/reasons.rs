//! Checks that each reason was true beforehand and implies its conclusion.

use std::collections::HashSet;

use super::assignments::Assignments;
use super::fault::{conclusion, list_atoms};
use super::{FaultKind, Verdict};
use crate::domain::{Atom, Source};
use crate::model::Model;
use crate::propagation::{Engine, Fact, Implications, Inference};
use crate::random::Random;

/// Of a huge domain, this many values are asked about, and its bounds.
const MOST_VALUES: usize = 16;

pub(super) struct Reasons {
    model: Model,
    /// Atoms that are known to leave a constraint no solution.
    refuted: HashSet<(u32, Vec<i128>)>,
}

impl Reasons {
    pub fn new(model: &Model) -> Self {
        Self { model: model.clone(), refuted: HashSet::new() }
    }

    /// Asks about the whole trail, since a reason must still be right long after its inference.
    pub fn check(&mut self, engine: &Engine, failed: bool) -> Verdict {
        let (domains, trail) = (&engine.domains, engine.domains.trail());
        let changes = trail.iter().enumerate().flat_map(|(place, entry)| {
            domains.atoms_at(place).map(move |atom| (entry.source, entry.hint, Some(atom), place))
        });
        let failure = domains.failure().filter(|_| failed);
        let failure = failure.map(|own| (own.source, own.hint, own.refused, trail.len()));
        changes.chain(failure).try_for_each(|(source, hint, atom, place)| {
            let reason = engine.explain(source, &Inference::new(domains, place, atom, hint));
            self.check_step(engine, source, &reason, atom, place)
        })
    }

    /// Asks as conflict analysis does: about atoms that a change only implies, or implies with earlier
    /// ones, and with the trail before some place taken as given.
    pub fn check_implications(
        &mut self,
        engine: &Engine,
        failed: bool,
        random: &mut Random,
    ) -> Verdict {
        let (domains, trail) = (&engine.domains, engine.domains.trail());
        let start = if random.one_in(2) { 0 } else { random.index(trail.len()) };
        let graph = Implications { engine, start };
        let given = domains.vars().iter().flat_map(|&var| domains.past(start).describe(var));
        let given: Vec<Atom> = given.collect();
        let premises = |facts: Vec<Fact>| -> Vec<Atom> {
            facts.into_iter().map(|fact| fact.atom).chain(given.iter().copied()).collect()
        };
        for (place, entry) in trail.iter().enumerate().skip(start) {
            let var = domains.vars()[entry.var as usize];
            let (before, after) = (entry.before, domains.past(place + 1).extent(var));
            let first = domains.past(place).values(var).take(MOST_VALUES);
            let edited = domains.atoms_at(place).map(Atom::value);
            let values: Vec<i64> =
                first.chain([before.max, after.min, after.max]).chain(edited).collect();
            let atoms = values.iter().flat_map(|&value| {
                [Atom::equal, Atom::not_equal, Atom::at_most, Atom::at_least]
                    .map(|atom| atom(var, value))
            });
            let made_true =
                atoms.filter(|&a| domains.is_true(a) && domains.made_true(a, 0) == Some(place));
            let (atom, mut facts) = (*random.pick(&made_true.collect::<Vec<_>>()), Vec::new());
            if graph.antecedents(Fact { place, atom }, &mut facts) {
                self.check_step(engine, entry.source, &premises(facts), Some(atom), place)?;
            }
        }
        let mut facts = Vec::new();
        match domains.failure().filter(|_| failed && graph.conflict(&mut facts)) {
            Some(failure) => {
                self.check_step(engine, failure.source, &premises(facts), None, trail.len())
            }
            None => Ok(()),
        }
    }

    /// Under the constraint behind `source`, `reason` must imply `atom`, or without one have no solution.
    fn check_step(
        &mut self,
        engine: &Engine,
        source: Source,
        reason: &[Atom],
        atom: Option<Atom>,
        place: usize,
    ) -> Verdict {
        let (model, Some(index)) = (&self.model, engine.constraint_behind(source)) else {
            return Ok(());
        };
        let explanation =
            || format!("it explained {} by {}", conclusion(model, atom), list_atoms(model, reason));
        if let Some(&untrue) = reason.iter().find(|&&a| !engine.domains.past(place).is_true(a)) {
            let untrue = model.describe(untrue);
            return FaultKind::ReasonDidNotHold
                .found(format!("{}, but {untrue} was not true beforehand", explanation()));
        }

        let premises = reason.iter().copied().chain(atom.map(|atom| !atom));
        if !self.refuted.insert((index, premises.clone().map(Atom::key).collect())) {
            return Ok(());
        }
        let constraint = engine.constraint(index);
        let vars = constraint.scope().into_iter().chain(atom.map(Atom::var));
        let declared = Assignments::new(vars, |var| engine.domains.past(0).domain(var));
        let exceptions = premises.fold(declared, Assignments::such_that);
        exceptions.find_where(constraint, true).map_or(Ok(()), |exception| {
            let exception = list_atoms(model, &exception);
            FaultKind::ReasonDoesNotImply
                .found(format!("{}, but that allows the solution {exception}", explanation()))
        })
    }
}
