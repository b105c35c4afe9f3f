//! Counting one value.

use backtrail::testing::{Consistency, check_constraint};
use backtrail::{Model, count};

use crate::root::left_at_root;

#[test]
fn a_fixed_value_is_domain_consistent() {
    check_constraint(Consistency::Domain, |case| {
        count(case.vars_in(0..=6, -1..=2), case.number(-1..=2)).eq(case.var_in(-1..=5))
    })
    .unwrap();
}

#[test]
fn an_open_value_is_sound() {
    for values in [0..=3, -(1 << 61)..=1 << 61] {
        check_constraint(Consistency::Sound, |case| {
            let (value, result) = (case.var_in(values.clone()), case.var_in(0..=3));
            count(case.vars_in(0..=4, values.clone()), value).eq(result)
        })
        .unwrap();
    }
}

#[test]
fn an_open_value_must_be_able_to_occur_often_enough() {
    let mut model = Model::new();
    let xs = [model.int("a", 1..=4), model.int("b", 3..=9), model.int("c", 9..=12)];
    let (value, result) = (model.int("value", 0..=1 << 40), model.int("result", 2..=9));
    model.rule("a pair", count(xs, value).eq(result));
    assert_eq!(left_at_root(&model)[3..], ["{3, 4, 9}", "{2}"]);
}

#[test]
fn two_of_a_hundred_can_be_chosen_in_4950_ways() {
    let mut model = Model::new();
    let (xs, two) = (model.ints("x", 100, 6..=7), model.int("two", 2..=2));
    model.rule("two sevens", count(&xs, 7).eq(two));
    assert_eq!(model.search().count(), Ok(4950));
}
