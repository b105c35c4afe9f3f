use backtrail::testing::{Consistency, check_constraint};
use backtrail::{Domain, Model, Strength, all_different_except_zero, all_different_with};

use crate::root::left_at_root;

/// Checks plain variables and offsets, far apart and crowded.
fn check(strength: Strength, claim: Consistency) {
    let (widest, half) = (-Domain::LIMIT..=Domain::LIMIT, -1 << 60..=1 << 60);
    let shapes = [(widest, 0..=0), (1..=5, 0..=0), (half.clone(), half), (1..=4, -1..=1)];
    for (values, offsets) in shapes {
        check_constraint(claim, |case| {
            let vars = case.vars_in(0..=5, values.clone());
            let terms = vars.into_iter().map(|var| var + case.number(offsets.clone()));
            all_different_with(terms, strength)
        })
        .unwrap();
    }
}

#[test]
fn checking_is_sound() {
    check(Strength::Check, Consistency::Sound);
}

#[test]
fn forward_is_sound() {
    check(Strength::Forward, Consistency::Sound);
}

#[test]
fn bounds_filters_bounds() {
    check(Strength::Bounds, Consistency::Bounds);
}

#[test]
fn singles_is_sound() {
    check(Strength::Singles, Consistency::Sound);
}

#[test]
fn full_filters_fully() {
    check(Strength::Full, Consistency::Domain);
}

#[test]
fn bounds_skip_the_intervals_that_others_fill() {
    let mut model = Model::new();
    let domains = [1..=2, 1..=2, 2..=4, 3..=4, 1..=9, 0..=4, -5..=5];
    let vars = domains.map(|domain| model.int("x", domain));
    model.require(all_different_with(vars, Strength::Bounds));
    assert_eq!(left_at_root(&model)[2..], ["{3, 4}", "{3, 4}", "{5..9}", "{0}", "{-5..-1, 1..5}"]);
}

#[test]
fn bounds_settle_a_long_staircase_without_a_guess() {
    let mut model = Model::new();
    let vars: Vec<_> = (0..2000).map(|step| model.int("x", 0..=step / 2 * 2 + 1)).collect();
    model.require(all_different_with(vars, Strength::Bounds));
    let expected = (0..2000).map(|step| format!("{{{}, {}}}", step / 2 * 2, step / 2 * 2 + 1));
    assert_eq!(left_at_root(&model), expected.collect::<Vec<_>>());
}

#[test]
fn except_zero_filters_fully() {
    for values in [-Domain::LIMIT..=Domain::LIMIT, -1..=4] {
        check_constraint(Consistency::Domain, |case| {
            all_different_except_zero(case.vars_in(0..=6, values.clone()))
        })
        .unwrap();
    }
}

#[test]
fn except_zero_counts_the_ways_to_place_rooks() {
    let mut model = Model::new();
    let rows = model.ints("row", 6, 0..=6);
    model.require(all_different_except_zero(rows));
    assert_eq!(model.search().count(), Ok(13_327));
}

#[test]
fn except_zero_leaves_only_zero_when_the_other_values_are_needed() {
    let mut model = Model::new();
    let mut vars = model.ints("optional", 200, 0..=200);
    vars.extend(model.ints("needed", 200, 1..=200));
    model.require(all_different_except_zero(vars));
    assert_eq!(left_at_root(&model)[..200], ["{0}"; 200]);
}

#[test]
fn values_on_both_sides_of_zero_that_span_more_than_a_word_are_permuted() {
    for strength in [Strength::Singles, Strength::Full] {
        let mut model = Model::new();
        let vars = model.ints("x", 3, [-1, 0, 63]);
        model.require(all_different_with(vars, strength));
        assert_eq!(model.search().count(), Ok(6), "{strength:?}");
    }
}
