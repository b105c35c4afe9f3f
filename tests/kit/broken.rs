//! Each check can fail, and says which kind of fault it found.

use backtrail::testing::{Consistency, FaultKind, check_constraint};
use backtrail::{Atom, Conflict, Constraint, Domains, Reason, Var, Wake};

use crate::specimen::{Specimen, assert_fault, at_most, equal, meaning, order, share_bounds};

#[test]
fn removing_a_supported_value() {
    assert_fault(FaultKind::UnsoundPruning, |case| Specimen {
        propagate: |x, domains| domains.set_max(x[0], domains.max(x[1]) - 1),
        ..meaning(case.vars(2..=2), |x| x[0] <= x[1])
    });
}

#[test]
fn failing_while_a_solution_is_left() {
    assert_fault(FaultKind::UnsoundPruning, |case| Specimen {
        propagate: |x, domains| match domains.min(x[0]) > domains.min(x[1]) {
            true => domains.fail(),
            false => Ok(()),
        },
        ..meaning(case.vars(2..=2), |x| x[0] <= x[1])
    });
}

#[test]
fn accepting_a_non_solution_after_promising_to_check() {
    assert_fault(FaultKind::AcceptsNonSolution, |case| Specimen {
        setup: |_, setup| {
            setup.checks_itself();
        },
        propagate: |x, domains| order(x[0], x[1], domains),
        ..meaning(case.vars(2..=2), |x| x[0] < x[1])
    });
}

#[test]
fn leaving_an_unsupported_bound() {
    let one_sided = check_constraint(Consistency::Bounds, |case| Specimen {
        propagate: |x, domains| order(x[0], x[1], domains),
        ..equal(case)
    });
    assert_eq!(one_sided.unwrap_err().kind(), FaultKind::WeakerThanClaimed);
}

#[test]
fn leaving_an_unsupported_value_between_the_bounds() {
    let on_bounds = check_constraint(Consistency::Domain, equal);
    assert_eq!(on_bounds.unwrap_err().kind(), FaultKind::WeakerThanClaimed);
}

#[test]
fn sleeping_through_a_change_of_bounds() {
    assert_fault(FaultKind::MissedWakeUp, |case| Specimen {
        setup: |x, setup| {
            setup.wake(x, Wake::Fixed);
        },
        ..at_most(case)
    });
}

#[test]
fn watching_the_wrong_bound() {
    assert_fault(FaultKind::MissedWakeUp, |case| Specimen {
        setup: |x, setup| {
            setup.wake(x, Wake::Min).checks_itself();
        },
        ..at_most(case)
    });
}

#[test]
fn sleeping_through_a_new_hole() {
    assert_fault(FaultKind::MissedWakeUp, |case| Specimen {
        setup: |x, setup| {
            setup.wake(x, Wake::Bounds);
        },
        propagate: |x, domains| {
            let right = domains.domain(x[1]);
            domains.retain(x[0], |value| right.contains(value))
        },
        ..equal(case)
    });
}

/// A bound that lands in a hole moves further, which one pass does not carry back.
#[test]
fn claiming_a_fixpoint_too_early() {
    assert_fault(FaultKind::FalseFixpoint, |case| Specimen {
        propagate: |x, domains| {
            domains.at_fixpoint();
            share_bounds(x, domains)
        },
        ..equal(case)
    });
}

#[test]
fn remembering_across_a_backtrack() {
    #[derive(Clone)]
    struct AtMost {
        vars: Vec<Var>,
        lowest_limit: i64,
    }

    impl Constraint for AtMost {
        fn scope(&self) -> Vec<Var> {
            self.vars.clone()
        }

        fn holds(&self, values: &[i64]) -> bool {
            values[0] <= values[1]
        }

        fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
            let limit = domains.max(self.vars[1]);
            if limit >= self.lowest_limit {
                return Ok(());
            }
            self.lowest_limit = limit;
            domains.set_max(self.vars[0], limit)
        }
    }

    let build = |case: &mut _| AtMost { vars: at_most(case).vars, lowest_limit: i64::MAX };
    assert_fault(FaultKind::StaleState, build);
}

#[test]
fn claiming_entailment_too_early() {
    assert_fault(FaultKind::FalseEntailment, |case| Specimen {
        propagate: |x, domains| {
            order(x[0], x[1], domains)?;
            if domains.max(x[0]) <= domains.min(x[1]) + 1 {
                domains.entailed();
            }
            Ok(())
        },
        ..at_most(case)
    });
}

#[test]
fn explaining_an_inference_by_itself() {
    assert_fault(FaultKind::ReasonDidNotHold, |case| Specimen {
        explain: |_, inference| inference.atom().into_iter().collect(),
        ..at_most(case)
    });
}

#[test]
fn leaving_an_atom_out_of_a_reason() {
    assert_fault(FaultKind::ReasonDoesNotImply, |case| Specimen {
        explain: |x, inference| [Atom::at_most(x[1], inference.past().max(x[1]))].into(),
        ..at_most(case)
    });
}

#[test]
fn explaining_a_failure_by_nothing() {
    assert_fault(FaultKind::ReasonDoesNotImply, |case| Specimen {
        propagate: |x, domains| match domains.min(x[0]) > domains.max(x[1]) {
            true => domains.fail(),
            false => Ok(()),
        },
        explain: |_, _| Reason::default(),
        ..at_most(case)
    });
}

#[test]
fn panicking_in_any_method() {
    let breakages: [fn(Specimen) -> Specimen; 4] = [
        |sound| Specimen { holds: |_| panic!("in holds"), ..sound },
        |sound| Specimen { setup: |_, _| panic!("in setup"), ..sound },
        |sound| Specimen { propagate: |_, _| panic!("in propagate"), ..sound },
        |sound| Specimen { explain: |_, _| panic!("in explain"), ..sound },
    ];
    for breakage in breakages {
        assert_fault(FaultKind::Panic, |case| breakage(at_most(case)));
    }
}

#[test]
fn a_broken_constraint_inside_a_larger_rule() {
    let nested = check_constraint(Consistency::Sound, |case| {
        let broken = Specimen { explain: |_, _| Reason::default(), ..at_most(case) };
        case.bool().implies(broken)
    });
    assert_eq!(nested.unwrap_err().kind(), FaultKind::ReasonDoesNotImply);
}
