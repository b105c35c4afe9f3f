//! An odd number of some atoms are true: exclusive or. The last open atom is set to fit the others.

use crate::domain::{Atom, Conflict, Domains, Literal, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup};

#[derive(Clone)]
pub(crate) struct Parity(Vec<Literal>);

impl Parity {
    pub fn new(atoms: Vec<Atom>) -> Self {
        Self(atoms.into_iter().map(Literal::from).collect())
    }

    fn atoms(&self) -> impl Iterator<Item = Atom> {
        self.0.iter().map(|literal| literal.atom)
    }
}

impl Constraint for Parity {
    fn scope(&self) -> Vec<Var> {
        self.atoms().map(Atom::var).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.atoms().zip(values).fold(false, |odd, (atom, &value)| odd ^ atom.accepts(value))
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.0 = self.atoms().map(|atom| Literal::new(atom, setup.domains())).collect();
        let priority = if self.0.len() <= 3 { Priority::High } else { Priority::Normal };
        setup.priority(priority).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (mut odd, mut open) = (false, None);
        for literal in &self.0 {
            let is_true = literal.is_true(domains);
            odd ^= is_true;
            if !(is_true | literal.is_false(domains)) && open.replace(literal.atom).is_some() {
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
        let either_way = self.atoms().flat_map(|atom| [atom, !atom]);
        either_way.filter(|&atom| inference.past().is_true(atom)).collect()
    }
}
