//! Checks that each reason was true beforehand and implies its conclusion.

use std::collections::HashSet;

use super::assignments::Assignments;
use super::fault::{conclusion, list_atoms};
use super::{FaultKind, Verdict};
use crate::domain::{Atom, Relation, Source};
use crate::model::Model;
use crate::propagation::Engine;

type AtomKey = (usize, Relation, i64);

pub(super) struct Reasons<'a> {
    model: &'a Model,
    /// Atoms that are known to leave a constraint no solution.
    refuted: HashSet<(u32, Vec<AtomKey>)>,
}

impl<'a> Reasons<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, refuted: HashSet::new() }
    }

    /// Asks about the whole trail, since a reason must still be right long after its inference.
    pub fn check(&mut self, engine: &Engine, failed: bool) -> Verdict {
        let (domains, trail) = (&engine.domains, engine.domains.trail());
        for (place, entry) in trail.iter().enumerate() {
            for atom in domains.atoms_at(place) {
                self.check_one(engine, entry.source, entry.hint, Some(atom), place)?;
            }
        }
        domains.failure().filter(|_| failed).map_or(Ok(()), |failure| {
            self.check_one(engine, failure.source, failure.hint, failure.refused, trail.len())
        })
    }

    fn check_one(
        &mut self,
        engine: &Engine,
        source: Source,
        hint: u32,
        atom: Option<Atom>,
        place: usize,
    ) -> Verdict {
        let Source::Constraint(index) = source else { return Ok(()) };
        let (model, reason) = (self.model, engine.explain(index, hint, atom, place));
        let explanation = || {
            format!("it explained {} by {}", conclusion(model, atom), list_atoms(model, &reason))
        };
        if let Some(&untrue) = reason.iter().find(|&&a| !engine.domains.past(place).is_true(a)) {
            let untrue = model.describe(untrue);
            return FaultKind::ReasonDidNotHold
                .found(format!("{}, but {untrue} was not true beforehand", explanation()));
        }

        let premises = reason.iter().copied().chain(atom.map(|atom| !atom));
        let key = premises.clone().map(|atom| (atom.var().index(), atom.relation(), atom.value()));
        if !self.refuted.insert((index, key.collect())) {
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
