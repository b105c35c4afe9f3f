//! All-different apart from zeros. A variable that can be 0 needs no value of its own, so it is in
//! no Hall set; with that, the propagators of the plain rule filter this one fully.

use super::forward::Forward;
use super::hall::HallSets;
use super::{AllDifferent, Term};
use crate::domain::{Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};

#[derive(Clone)]
pub(crate) struct ExceptZero {
    rule: AllDifferent,
    forward: Forward,
    hall_sets: Option<HallSets>,
}

impl ExceptZero {
    pub fn new(vars: &[Var]) -> Self {
        let terms = vars.iter().map(|&var| Term { var, offset: 0 }).collect();
        let rule = AllDifferent { terms, strength: None };
        Self { forward: Forward::new(rule.clone()).sharing(0), rule, hall_sets: None }
    }
}

impl Constraint for ExceptZero {
    fn scope(&self) -> Vec<Var> {
        self.rule.scope()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.rule.holds(&values.iter().copied().filter(|&value| value != 0).collect::<Vec<_>>())
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        let mut hall_sets = HallSets::new(self.rule.clone(), setup.domains()).sharing(0);
        self.forward.setup(setup);
        hall_sets.setup(setup);
        self.hall_sets = Some(hall_sets);
        setup.wake(self.scope(), Wake::Any);
    }

    /// The fixpoint that `forward` claims stands, because matching then leaves nothing to remove.
    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.forward.propagate(domains)?;
        self.hall_sets.as_mut().expect("it was set up").propagate(domains)
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let position = inference.hint() as usize;
        match inference.atom() {
            Some(atom) if self.rule.holder(inference, atom.value(), position).is_some() => {
                self.forward.explain(inference)
            }
            _ => self.hall_sets.as_ref().expect("it was set up").explain(inference),
        }
    }
}
