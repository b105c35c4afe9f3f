//! An odd number of some atoms are true: exclusive or. The last open atom is set to fit the others.

use crate::domain::{Atom, Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup};

#[derive(Clone)]
pub(crate) struct Parity(pub Vec<Atom>);

impl Constraint for Parity {
    fn scope(&self) -> Vec<Var> {
        self.0.iter().map(|atom| atom.var()).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.0.iter().zip(values).fold(false, |odd, (atom, &value)| odd ^ atom.accepts(value))
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        let priority = if self.0.len() <= 3 { Priority::High } else { Priority::Normal };
        setup.priority(priority).checks_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (mut odd, mut open) = (false, None);
        for &atom in &self.0 {
            if domains.is_true(atom) {
                odd = !odd;
            } else if !domains.is_false(atom) && open.replace(atom).is_some() {
                return Ok(());
            }
        }
        match open {
            Some(atom) => domains.impose(if odd { !atom } else { atom })?,
            None if !odd => return domains.fail(),
            None => {}
        }
        domains.entailed();
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let either_way = self.0.iter().flat_map(|&atom| [atom, !atom]);
        either_way.filter(|&atom| inference.past().is_true(atom)).collect()
    }
}
