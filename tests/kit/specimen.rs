//! A constraint made of replaceable parts, so that a test can break exactly one.

use backtrail::testing::{Case, Consistency, Fault, FaultKind, check_constraint};
use backtrail::{
    Atom, Conflict, Constraint, Domains, Inference, Reason, Relation, Setup, Var, Wake,
};

#[derive(Clone)]
pub struct Specimen {
    pub vars: Vec<Var>,
    pub holds: fn(&[i64]) -> bool,
    pub setup: fn(&[Var], &mut Setup),
    pub propagate: fn(&[Var], &mut Domains) -> Result<(), Conflict>,
    pub explain: fn(&[Var], &Inference) -> Reason,
}

impl Constraint for Specimen {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        (self.holds)(values)
    }

    fn setup(&mut self, setup: &mut Setup) {
        (self.setup)(&self.vars, setup);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        (self.propagate)(&self.vars, domains)
    }

    fn explain(&self, inference: &Inference) -> Reason {
        (self.explain)(&self.vars, inference)
    }
}

/// A constraint with a meaning and nothing else.
pub fn meaning(vars: Vec<Var>, holds: fn(&[i64]) -> bool) -> Specimen {
    Specimen {
        vars,
        holds,
        setup: |_, _| {},
        propagate: |_, _| Ok(()),
        explain: |vars, inference| inference.domains_of(vars),
    }
}

/// `x[0] ≤ x[1]`, with everything that a constraint can say, and all of it true.
pub fn at_most(case: &mut Case) -> Specimen {
    Specimen {
        setup: |x, setup| {
            setup.wake([x[0]], Wake::Min).wake([x[1]], Wake::Max).checks_itself();
        },
        propagate: |x, domains| {
            order(x[0], x[1], domains)?;
            domains.at_fixpoint();
            if domains.max(x[0]) <= domains.min(x[1]) {
                domains.entailed();
            }
            Ok(())
        },
        explain: |x, inference| match inference.atom() {
            Some(atom) if atom.relation() == Relation::AtMost => {
                [Atom::at_most(x[1], atom.value())].into()
            }
            _ => [Atom::at_least(x[0], inference.past().min(x[0]))].into(),
        },
        ..meaning(case.vars(2..=2), |x| x[0] <= x[1])
    }
}

/// `x[0] = x[1]`, filtered on bounds.
pub fn equal(case: &mut Case) -> Specimen {
    Specimen { propagate: share_bounds, ..meaning(case.vars(2..=2), |x| x[0] == x[1]) }
}

pub fn order(low: Var, high: Var, domains: &mut Domains) -> Result<(), Conflict> {
    domains.set_max(low, domains.max(high))?;
    domains.set_min(high, domains.min(low))
}

pub fn share_bounds(x: &[Var], domains: &mut Domains) -> Result<(), Conflict> {
    order(x[0], x[1], domains)?;
    order(x[1], x[0], domains)
}

/// The fault of a constraint that claims only to be sound.
#[track_caller]
pub fn fault<C: Constraint>(build: impl FnMut(&mut Case) -> C) -> Fault {
    check_constraint(Consistency::Sound, build).expect_err("the kit passed a broken constraint")
}

#[track_caller]
pub fn assert_fault<C: Constraint>(kind: FaultKind, build: impl FnMut(&mut Case) -> C) {
    let fault = fault(build);
    assert_eq!(fault.kind(), kind, "{fault}");
}
