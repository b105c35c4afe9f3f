//! Element, of variables and of constants.

use backtrail::testing::{Consistency, check_constraint};
use backtrail::{Model, element};

use crate::root::left_at_root;

#[test]
fn of_variables_is_domain_consistent() {
    for values in [0..=4, -(1 << 61)..=1 << 61] {
        check_constraint(Consistency::Domain, |case| {
            let (index, result) = (case.var_in(-1..=4), case.var_in(values.clone()));
            element(case.vars_in(1..=4, values.clone()), index).eq(result)
        })
        .unwrap();
    }
}

#[test]
fn of_constants_is_domain_consistent() {
    for values in [0..=4, -(1 << 61)..=1 << 61] {
        check_constraint(Consistency::Domain, |case| {
            let length = case.number(1..=7);
            let array: Vec<i64> = (0..length).map(|_| case.number(values.clone())).collect();
            element(array, case.var_in(-1..=7)).eq(case.var_in(values.clone()))
        })
        .unwrap();
    }
}

#[test]
fn counts_from_zero_and_leaves_holes() {
    let mut model = Model::new();
    let (index, result) = (model.int("index", -5..=9), model.int("result", 0..=100));
    model.rule("look up", element([70, 500, 3, 9], index).eq(result));
    assert_eq!(left_at_root(&model), ["{0, 2, 3}", "{3, 9, 70}"]);
}

#[test]
fn huge_domains_are_narrowed_by_their_bounds() {
    let mut model = Model::new();
    let array = [model.int("a", -9..=-1), model.int("b", 5..=1 << 50)];
    let (index, result) = (model.int("index", 0..=1), model.int("result", 0..=1 << 40));
    model.rule("look up", element(array, index).eq(result));
    let shared = format!("{{5..{}}}", 1i64 << 40);
    assert_eq!(left_at_root(&model), ["{-9..-1}", &shared, "{1}", &shared]);
}

#[test]
fn a_long_table_with_a_huge_result_has_a_solution_for_each_entry() {
    let mut model = Model::new();
    let (index, result) = (model.int("index", 0..=1 << 40), model.int("result", 0..=1 << 40));
    model.rule("squares", element((0..1000i64).map(|root| root * root), index).eq(result));
    assert_eq!(model.search().count(), Ok(1000));
}
