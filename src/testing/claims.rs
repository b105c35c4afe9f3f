//! Checks that a constraint which is asleep has nothing left to do.

use super::assignments::Assignments;
use super::decisions::RandomDecisions;
use super::fault::{conclusion, list_atoms};
use super::{FaultKind, Verdict};
use crate::domain::{Atom, Claim, Source};
use crate::model::Model;
use crate::propagation::Engine;
use crate::random::Random;
use crate::search::{Learning, Step};

pub(super) fn check_entailment(model: &Model, engine: &Engine) -> Verdict {
    for &index in engine.entailed() {
        let constraint = engine.constraint(index);
        let left = Assignments::new(constraint.scope(), |var| engine.domains.domain(var));
        if let Some(breach) = left.find_where(constraint, false) {
            return FaultKind::FalseEntailment.found(format!(
                "it said that it was entailed, but is broken by {}",
                list_atoms(model, &breach)
            ));
        }
    }
    Ok(())
}

/// A new search that starts from `engine`'s domains must infer nothing.
pub(super) fn check_fixpoint(model: &Model, engine: &Engine) -> Verdict {
    let domains = &engine.domains;
    let now = domains.past(domains.trail().len());
    let mut fresh = model.search();
    // Any brancher keeps a search on the general store.
    fresh.branch(RandomDecisions { vars: Vec::new(), random: Random::new(0) });
    fresh.learning(Learning::Off).assume(domains.vars().iter().flat_map(|&var| now.describe(var)));
    let failed = fresh.step() == Ok(Step::Failed);
    let Some((index, atom)) = first_inference(fresh.engine(), failed) else {
        return Ok(());
    };
    let (kind, cause) = diagnose(engine, index);
    let missed = conclusion(model, atom);
    kind.found(format!("{cause}: a new search finds {missed} from the same domains"))
}

/// The first constraint to have narrowed a domain or failed, and the atom that it called for.
fn first_inference(engine: &Engine, failed: bool) -> Option<(u32, Option<Atom>)> {
    let domains = &engine.domains;
    let changes = domains.trail().iter().enumerate();
    let changes = changes.map(|(place, entry)| (entry.source, domains.atoms_at(place).next()));
    let failure = domains.failure().filter(|_| failed).map(|failure| (failure.source, None));
    changes
        .chain(failure)
        .find_map(|(source, atom)| Some((engine.constraint_behind(source)?, atom)))
}

/// Runs a copy of the constraint that had more to do, to see why it did not.
fn diagnose(engine: &Engine, index: u32) -> (FaultKind, &'static str) {
    let (mut constraint, source) =
        (engine.constraint(index).clone_boxed(), Source::Constraint(index));
    let (mut domains, trail) = (engine.domains.clone(), engine.domains.trail());
    let failed = constraint.propagate(domains.act_as(source)).is_err();
    if !failed && domains.trail().len() == trail.len() {
        return (FaultKind::StaleState, "what it keeps between runs hides an inference");
    }
    let scope = constraint.scope();
    let latest = trail.iter().rfind(|entry| scope.iter().any(|v| v.index() == entry.var as usize));
    let made_the_latest_change = latest.is_none_or(|entry| entry.source == source);
    // A run that fails ends before it can make its claim.
    if made_the_latest_change && (failed || domains.claim() != Claim::Nothing) {
        (FaultKind::FalseFixpoint, "it said that it was at its fixpoint, but was not")
    } else {
        (FaultKind::MissedWakeUp, "it was not woken by a change that matters to it")
    }
}
