//! What a `Case` hands out, and which cases are refused.

use std::collections::BTreeSet;

use backtrail::testing::{Case, Consistency, FaultKind, check_constraint};
use backtrail::{Domain, all_different};

use crate::specimen::{assert_fault, fault, meaning};

/// What `look` sees of every case. Its rule is never true, which is quick to check.
fn survey<T>(mut look: impl FnMut(&mut Case) -> T) -> Vec<T> {
    let mut seen = Vec::new();
    check_constraint(Consistency::Sound, |case| {
        seen.push(look(case));
        meaning(Vec::new(), |_| false)
    })
    .unwrap();
    seen
}

fn domains(case: &mut Case) -> Vec<Domain> {
    let model = case.model();
    model.vars().map(|var| model.domain(var).clone()).collect()
}

#[test]
fn values_stay_within_their_range_and_reach_its_ends() {
    for range in [7..=7, -2..=5, 1..=11, -1000..=-10, -Domain::LIMIT..=Domain::LIMIT] {
        let values = survey(|case| {
            case.vars_in(1..=3, range.clone());
            let number = case.number(range.clone());
            domains(case).iter().flat_map(Domain::values).chain([number]).collect::<Vec<_>>()
        });
        let values: Domain = values.into_iter().flatten().collect();
        assert_eq!(values.bounds(), Some(range.into_inner()));
    }
}

#[test]
fn domains_are_fixed_or_whole_or_have_holes() {
    let shapes = survey(|case| {
        case.var();
        let domain = &domains(case)[0];
        (domain.size() > 1, domain.ranges().count() > 1)
    });
    assert_eq!(BTreeSet::from_iter(shapes), [(false, false), (true, false), (true, true)].into());
}

#[test]
fn a_number_may_be_any_integer() {
    let numbers: Domain = survey(|case| case.number(i64::MIN..=i64::MAX)).into_iter().collect();
    assert_eq!(numbers.bounds(), Some((i64::MIN, i64::MAX)));
}

#[test]
fn every_count_occurs() {
    let counts: BTreeSet<usize> = survey(|case| case.vars(0..=4).len()).into_iter().collect();
    assert_eq!(counts, (0..=4).collect());
}

#[test]
fn many_variables_share_a_few_thousand_assignments() {
    let assignments = survey(|case| {
        assert_eq!(case.bools(10..=10).len() + case.vars(20..=20).len(), 30);
        domains(case).iter().map(Domain::size).product::<u64>()
    });
    assert_eq!(assignments.into_iter().max(), Some(4096));
}

#[test]
fn every_run_has_the_same_cases() {
    let look = |case: &mut Case| (case.vars(0..=4).len(), domains(case));
    assert_eq!(survey(look), survey(look));
}

#[test]
fn a_case_with_a_rule_of_its_own_is_refused() {
    let fault = fault(|case| {
        let x = case.vars(2..=2);
        case.model().rule("extra", all_different(&x));
        meaning(x, |_| true)
    });
    assert_eq!(fault.kind(), FaultKind::UnusableCase);
    assert!(fault.to_string().starts_with("the rule \"extra\" was added"), "{fault}");
}

#[test]
fn a_case_too_large_for_brute_force_is_refused() {
    assert_fault(FaultKind::UnusableCase, |case| {
        meaning(case.model().ints("x", 3, 0..=Domain::LIMIT), |_| true)
    });
}

#[test]
fn an_empty_range_is_named() {
    let (low, high) = (3, 2);
    let fault = fault(|case| meaning(vec![case.var_in(low..=high)], |_| true));
    assert!(fault.to_string().contains("values in 3..=2, an empty range"), "{fault}");
}
