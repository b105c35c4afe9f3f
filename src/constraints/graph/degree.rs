//! None or two of some 0/1 variables are 1, as with the edges at a node that a loop may visit.

use smallvec::SmallVec;

use crate::domain::{Atom, Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup};

#[derive(Clone)]
pub(crate) struct NoneOrTwo {
    edges: SmallVec<[Var; 4]>,
}

impl NoneOrTwo {
    pub fn new(edges: &[Var]) -> Self {
        Self { edges: edges.into() }
    }
}

impl Constraint for NoneOrTwo {
    fn scope(&self) -> Vec<Var> {
        self.edges.to_vec()
    }

    fn holds(&self, values: &[i64]) -> bool {
        matches!(values.iter().sum(), 0 | 2)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.priority(Priority::High).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let chosen: i64 = self.edges.iter().map(|&edge| domains.min(edge)).sum();
        let possible: i64 = self.edges.iter().map(|&edge| domains.max(edge)).sum();
        let rest = match (chosen, possible) {
            (3.., _) | (1, 1) => return domains.fail(),
            (2, _) | (0, ..2) => 0,
            (1, 2) => 1,
            _ => return Ok(()),
        };
        for &edge in &self.edges {
            if !domains.is_fixed(edge) {
                domains.fix(edge, rest)?;
            }
        }
        domains.entailed();
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let known = |&edge| Some(Atom::equal(edge, inference.past().value(edge)?));
        let known = self.edges.iter().filter_map(known);
        let chosen: Reason = known.clone().filter(|atom| atom.value() == 1).collect();
        if chosen.len() >= 2 { chosen } else { known.collect() }
    }
}
