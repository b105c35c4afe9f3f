//! At least one of some atoms is true. The engine's reflexes do its work, unless it has only one.

use std::sync::Arc;

use crate::domain::{Atom, Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup};

#[derive(Clone)]
pub(crate) struct Clause(pub Arc<[Atom]>);

impl Constraint for Clause {
    fn scope(&self) -> Vec<Var> {
        self.0.iter().map(|atom| atom.var()).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.0.iter().zip(values).any(|(atom, &value)| atom.accepts(value))
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.watch_as_clause(&self.0).priority(Priority::High).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let mut possible = self.0.iter().filter(|&&atom| !domains.is_false(atom));
        match (possible.next(), possible.next()) {
            (None, _) => domains.fail(),
            (Some(&last), None) => domains.impose(last),
            _ => Ok(()),
        }
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        self.0.iter().filter(|&&atom| Some(atom) != inference.atom()).map(|&atom| !atom).collect()
    }
}
