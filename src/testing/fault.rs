//! What the kit reports.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Case;
use crate::domain::Atom;
use crate::model::Model;

/// The ways in which a constraint can be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// It removed a value that is in a solution, or failed while a solution was left.
    UnsoundPruning,
    /// It accepted an assignment that breaks it, having promised that it
    /// [checks itself](crate::Setup::checks_itself).
    AcceptsNonSolution,
    /// The search gave one of its solutions twice.
    RepeatedSolution,
    /// It left a value that the claimed [`Consistency`](super::Consistency) rules out.
    WeakerThanClaimed,
    /// It had more to infer, but had not asked to be [woken](crate::Setup::wake) by the change.
    MissedWakeUp,
    /// It had more to infer after saying that it was [at its fixpoint](crate::Domains::at_fixpoint).
    FalseFixpoint,
    /// It inferred less than a new copy does from the same domains, so what it keeps between runs
    /// is out of date.
    StaleState,
    /// It said that it was [entailed](crate::Domains::entailed) while it could still be broken.
    FalseEntailment,
    /// A [reason](crate::Constraint::explain) has an atom that was not true before the inference.
    ReasonDidNotHold,
    /// A [reason](crate::Constraint::explain) does not imply the inference.
    ReasonDoesNotImply,
    /// It panicked, or the code that built it did.
    Panic,
    /// The [`Case`](super::Case) cannot be checked: it has rules of its own, or is too large.
    UnusableCase,
}

/// A fault before the case and the place are added to it.
pub(super) struct Finding {
    kind: FaultKind,
    message: String,
}

impl FaultKind {
    pub(super) fn found<T>(self, message: impl Into<String>) -> Result<T, Finding> {
        Err(Finding { kind: self, message: message.into() })
    }
}

pub(super) fn catching_panics<T>(work: impl FnOnce() -> Result<T, Finding>) -> Result<T, Finding> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let text = formatted.or_else(|| payload.downcast_ref::<&str>().copied());
        FaultKind::Panic.found(format!("it panicked: {}", text.unwrap_or("(no message)")))
    })
}

/// What is wrong with a constraint, and the problem that shows it. `Debug` reads as `Display` does.
#[derive(Clone)]
pub struct Fault {
    kind: FaultKind,
    report: String,
}

impl Fault {
    pub(super) fn new(case: &Case, Finding { kind, message }: Finding) -> Self {
        let model = &case.model;
        let declared =
            model.vars().map(|var| format!("{} ∈ {}", model.name(var), model.domain(var)));
        Self { kind, report: message }
            .with("seed", case.seed)
            .with("handed out", list(case.handed_out.iter().cloned()))
            .with("declared", list(declared))
    }

    /// Adds a line to the report.
    pub(super) fn with(mut self, heading: &str, text: impl fmt::Display) -> Self {
        self.report += &format!("\n  {heading}: {text}");
        self
    }

    /// Which kind of fault it is.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Fault {}

pub(super) fn list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    if items.is_empty() { "nothing".to_owned() } else { items.join(", ") }
}

pub(super) fn list_atoms(model: &Model, atoms: &[Atom]) -> String {
    list(atoms.iter().map(|&atom| model.describe(atom)))
}

/// An inference in words: its atom, or else an outright failure.
pub(super) fn conclusion(model: &Model, atom: Option<Atom>) -> String {
    atom.map_or("a conflict".to_owned(), |atom| model.describe(atom))
}
