//! Constraints that are right on ordinary input, and wrong in one corner that the kit must reach.

use backtrail::testing::{Case, Consistency, FaultKind, check_constraint};
use backtrail::{Domain, Var};

use crate::specimen::{Specimen, assert_fault, meaning};

/// Two distinct variables without holes.
fn ordinary(case: &mut Case) -> Vec<Var> {
    let (low, high) = (case.number(0..=3), case.number(3..=6));
    case.model().ints("x", 2, low..=high)
}

#[track_caller]
fn assert_wrong_only_on(
    corner: fn(&mut Case) -> Vec<Var>,
    kind: FaultKind,
    build: fn(Vec<Var>) -> Specimen,
) {
    check_constraint(Consistency::Sound, |case| build(ordinary(case))).unwrap();
    assert_fault(kind, |case| build(corner(case)));
}

fn any_two(case: &mut Case) -> Vec<Var> {
    case.vars(2..=2)
}

#[test]
fn negative_values() {
    assert_wrong_only_on(any_two, FaultKind::UnsoundPruning, |vars| Specimen {
        propagate: |x, domains| domains.set_min(x[1], domains.min(x[0]) * domains.min(x[0])),
        ..meaning(vars, |x| x[0] * x[0] <= x[1])
    });
}

/// The search makes holes in any domain, so the ordinary ones here have only two values.
#[test]
fn holes() {
    let build = |vars| Specimen {
        propagate: |x, domains| {
            domains.set_max(x[0], domains.min(x[1]) + domains.size(x[1]) as i64 - 1)
        },
        ..meaning(vars, |x| x[0] <= x[1])
    };
    check_constraint(Consistency::Sound, |case| build(case.vars_in(2..=2, 4..=5))).unwrap();
    assert_fault(FaultKind::UnsoundPruning, |case| build(case.vars_in(2..=2, 4..=6)));
}

/// It gives up on a variable whose span is within `SHORTEST..LONGEST`.
fn wrong_on_spans<const SHORTEST: i64, const LONGEST: i64>(vars: Vec<Var>) -> Specimen {
    Specimen {
        propagate: |x, domains| {
            let span = domains.max(x[0]) - domains.min(x[0]);
            if (SHORTEST..LONGEST).contains(&span) { domains.fail() } else { Ok(()) }
        },
        ..meaning(vars, |x| x[0] <= x[1])
    }
}

#[test]
fn each_way_of_storing_a_domain() {
    assert_wrong_only_on(any_two, FaultKind::UnsoundPruning, wrong_on_spans::<20, 64>);
    assert_wrong_only_on(any_two, FaultKind::UnsoundPruning, wrong_on_spans::<64, 16384>);
    assert_wrong_only_on(any_two, FaultKind::UnsoundPruning, wrong_on_spans::<16384, { i64::MAX }>);
}

#[test]
fn values_whose_product_wraps() {
    let huge = |case: &mut Case| case.vars_in(2..=2, 0..=Domain::LIMIT);
    assert_wrong_only_on(huge, FaultKind::UnsoundPruning, |vars| Specimen {
        propagate: |x, domains| match domains.max(x[0]).wrapping_mul(domains.max(x[1])) {
            ..10 => domains.fail(),
            _ => Ok(()),
        },
        ..meaning(vars, |x| i128::from(x[0]) * i128::from(x[1]) >= 10)
    });
}

#[test]
fn a_repeated_variable() {
    assert_wrong_only_on(any_two, FaultKind::FalseEntailment, |vars| Specimen {
        propagate: |x, domains| {
            let (first_min, second_max) = (domains.min(x[0]), domains.max(x[1]));
            domains.set_max(x[0], second_max - 1)?;
            // Only if `x[0]` is `x[1]` can that have moved the bounds of `x[1]`.
            if domains.max(x[1]) < second_max {
                domains.entailed();
            }
            domains.set_min(x[1], first_min + 1)
        },
        ..meaning(vars, |x| x[0] < x[1])
    });
}

#[test]
fn an_empty_scope() {
    let any_number = |case: &mut Case| case.vars(0..=4);
    assert_wrong_only_on(any_number, FaultKind::AcceptsNonSolution, |vars| Specimen {
        setup: |_, setup| {
            setup.checks_itself();
        },
        propagate: |x, domains| match x.iter().map(|&var| domains.max(var)).max() {
            Some(..=0) => domains.fail(),
            _ => Ok(()),
        },
        ..meaning(vars, |x| x.iter().any(|&value| value > 0))
    });
}
