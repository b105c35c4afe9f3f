//! Distinct values that together make one of a list of sets.

use std::sync::Arc;

use super::{Group, Peers, StandIn};
use crate::domain::{Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};

#[derive(Clone)]
pub(crate) struct ValueSets {
    group: Group,
    sets: Arc<[u64]>,
}

impl ValueSets {
    /// Bit 0 of a set stands for `origin`, and each set has as many bits as there are cells.
    pub fn new(cells: &[Var], origin: i64, sets: Arc<[u64]>) -> Self {
        Self { group: Group::new(cells, origin), sets }
    }

    pub fn among(self, peers: &Peers) -> Self {
        Self { group: self.group.among(peers), ..self }
    }
}

impl From<ValueSets> for StandIn {
    fn from(sets: ValueSets) -> Self {
        Self { groups: vec![sets.group.cells.clone()], propagator: Box::new(sets) }
    }
}

impl Constraint for ValueSets {
    fn scope(&self) -> Vec<Var> {
        [&*self.group.cells, &self.group.outsiders].concat()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (own, outside) = values.split_at(self.group.cells.len());
        let bit = |value: i64| 1_u64.checked_shl(u32::try_from(value - self.group.origin).ok()?);
        let set = own.iter().try_fold(0, |set, &value| Some(set | bit(value)?));
        set.is_some_and(|set| self.sets.contains(&set)) && self.group.differs(own, outside)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.wake(&self.group.cells, Wake::Any).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        for &cell in &self.group.cells {
            domains.set_min(cell, self.group.origin)?;
            domains.set_max(cell, self.group.origin + 63)?;
        }
        self.group.read(domains);
        self.group.narrow_to(&self.sets, domains)
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        inference.domains_of(&self.group.cells)
    }
}
