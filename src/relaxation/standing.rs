//! Bounds on the objective between the relaxation's turns: Lagrangian ones, with the root's duals for multipliers.
//!
//! Such an inequality holds in every solution and costs one pass over its terms, so every tactic can afford it.

use super::Ledger;
use super::exact::Inequality;
use super::program::{Program, Row};
use crate::domain::{Domains, Var};
use crate::propagation::Propagation;

/// It lets one more fixpoint go by for each so many passes in a row that have narrowed nothing.
const PATIENCE: u32 = 16;

/// The steps of arithmetic for a term: in a pass that narrows nothing, and in one that does.
const STEPS_OF_A_TERM: [usize; 2] = [4, 12];

pub(super) struct Standing {
    inequality: Inequality,
    idle_passes: u32,
    /// The fixpoints until its next pass.
    rest: u32,
}

impl Standing {
    /// One from all of `rows`, which is `whole`, and one from those that are about the objective's columns alone. That is
    /// weaker at the root, but none of its cost has gone to columns that a search fixes late.
    pub fn both(program: &Program, rows: &[(&Row, f64)], whole: Inequality) -> Vec<Self> {
        let objective = &program.objective.terms;
        let has_a_cost =
            |term: &(u32, i64)| objective.binary_search_by_key(&term.0, |own| own.0).is_ok();
        let near =
            Vec::from_iter(rows.iter().copied().filter(|own| own.0.terms.iter().all(has_a_cost)));
        let second = (1..rows.len())
            .contains(&near.len())
            .then(|| Inequality::derive(program, &near, true).0);
        let standing =
            |own: Inequality| Self { inequality: own.thinned(), idle_passes: 0, rest: 0 };
        [whole].into_iter().chain(second).map(standing).collect()
    }

    /// At a fixpoint. It is `Unfinished` if it has narrowed a domain. Gives the steps that it took too.
    pub fn tighten(
        &mut self,
        cost: Var,
        ledger: &Ledger,
        domains: &mut Domains,
    ) -> (Propagation, usize) {
        if let Some(rest) = self.rest.checked_sub(1) {
            self.rest = rest;
            return (Propagation::Fixpoint, 0);
        }
        let length = domains.trail().len();
        let ending = match self.inequality.apply(cost, false, ledger, domains) {
            Err(_) => Propagation::Failed,
            Ok(()) if domains.trail().len() > length => Propagation::Unfinished,
            Ok(()) => Propagation::Fixpoint,
        };
        let has_narrowed = ending != Propagation::Fixpoint;
        self.idle_passes = if has_narrowed { 0 } else { self.idle_passes + 1 };
        self.rest = self.idle_passes / PATIENCE;
        (ending, STEPS_OF_A_TERM[usize::from(has_narrowed)] * self.inequality.size())
    }
}
