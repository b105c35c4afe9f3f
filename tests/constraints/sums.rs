//! Long sums, sums of conditions, equations on whole domains, and bin packing.

use std::ops::RangeInclusive;

use backtrail::testing::{Case, Consistency, check_constraint};
use backtrail::{Expr, Model, Rule, bin_packing, equation, sum};

use crate::root::left_at_root;

fn conditions(case: &mut Case, values: RangeInclusive<i64>) -> Expr {
    let vars = case.vars_in(1..=4, values.clone());
    sum(vars.into_iter().map(|var| {
        let value = case.number(values.clone());
        let rules = [var.eq(value), var.ne(value), var.le(value), var.ge(value)];
        Expr::from(&rules[case.number(0..=3) as usize]) * case.number(-4..=4)
    }))
}

fn terms(case: &mut Case, count: RangeInclusive<usize>) -> Expr {
    sum(case.vars_in(count, -1..=2).into_iter().map(|var| var * case.number(-3..=3)))
}

#[test]
fn at_most_is_domain_consistent() {
    for values in [0..=3, -200..=200, -(1 << 40)..=1 << 40] {
        check_constraint(Consistency::Domain, |case| {
            (conditions(case, values.clone()) + terms(case, 0..=2)).le(case.number(-4..=6))
        })
        .unwrap();
    }
}

#[test]
fn every_comparison_is_sound_under_any_control() {
    let comparisons: [fn(&Expr, i64) -> Rule; 3] = [Expr::eq, Expr::ne, Expr::le];
    for (compare, has_conditions) in
        comparisons.into_iter().flat_map(|compare| [(compare, false), (compare, true)])
    {
        check_constraint(Consistency::Sound, |case| {
            let total = if has_conditions {
                conditions(case, 0..=2) + terms(case, 0..=1)
            } else {
                terms(case, 2..=5)
            };
            let rule = compare(&total, case.number(-3..=4));
            match case.number(0..=2) {
                0 => rule,
                1 => case.var_in(0..=3).ne(1).implies(rule),
                _ => case.bool().iff(rule),
            }
        })
        .unwrap();
    }
}

#[test]
fn an_equation_is_domain_consistent() {
    check_constraint(Consistency::Domain, |case| {
        let terms: Vec<_> =
            case.vars_in(0..=4, -3..=5).into_iter().map(|var| (case.number(-3..=3), var)).collect();
        equation(terms, case.number(-4..=6))
    })
    .unwrap();
}

#[test]
fn bin_packing_is_sound() {
    check_constraint(Consistency::Sound, |case| {
        let items: Vec<_> =
            case.vars_in(0..=3, -1..=2).into_iter().map(|bin| (bin, case.number(0..=3))).collect();
        bin_packing(case.vars_in(0..=3, 0..=5), items)
    })
    .unwrap();
}

#[test]
fn bin_packing_keeps_out_what_does_not_fit_and_takes_in_what_it_must() {
    let mut model = Model::new();
    let (loads, bins) =
        ([model.int("small", 0..=3), model.int("large", 0..=7)], model.ints("bin", 3, 0..=1));
    model.require(bin_packing(loads, bins.iter().zip([5, 3, 2])));
    assert_eq!(left_at_root(&model), ["{3}", "{7}", "{1}", "{0}", "{1}"]);
}
