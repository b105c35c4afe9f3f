//! Global cardinality.

use backtrail::testing::{Consistency, check_constraint};
use backtrail::{Model, global_cardinality};

use crate::root::left_at_root;

#[test]
fn fixed_counts_are_domain_consistent() {
    for values in [0..=3, -(1 << 61)..=1 << 61] {
        check_constraint(Consistency::Domain, |case| {
            let mut counted: Vec<i64> = (0..3).map(|_| case.number(values.clone())).collect();
            counted.sort_unstable();
            counted.dedup();
            let counts: Vec<_> = counted.into_iter().map(|v| (v, case.number(0..=2))).collect();
            global_cardinality(case.vars_in(2..=6, values.clone()), counts)
        })
        .unwrap();
    }
}

#[test]
fn open_counts_are_sound() {
    for values in [0..=2, -1..=4] {
        check_constraint(Consistency::Sound, |case| {
            let (counts, xs) = (case.vars_in(0..=3, -1..=3), case.vars_in(0..=5, values.clone()));
            global_cardinality(xs, (0..).zip(counts))
        })
        .unwrap();
    }
}

#[test]
fn variables_that_fill_some_values_keep_the_others_out() {
    let mut model = Model::new();
    let mut xs = model.ints("x", 3, 1..=2);
    xs.push(model.int("y", 1..=4));
    let counts = [(1, model.int("ones", 0..=2)), (2, model.int("twos", 0..=1))];
    model.rule("counts", global_cardinality(&xs, counts));
    assert_eq!(left_at_root(&model)[3..], ["{3, 4}", "{2}", "{1}"]);
}

#[test]
fn values_in_demand_claim_their_variables() {
    let mut model = Model::new();
    let xs = [model.int("a", 0..=9), model.int("b", -(1 << 60)..=1 << 60)];
    model.rule("counts", global_cardinality(xs, [(7, 1), (2, 1)]));
    assert_eq!(left_at_root(&model), ["{2, 7}", "{2, 7}"]);
}

#[test]
fn a_value_listed_twice_has_both_counts() {
    let mut model = Model::new();
    let xs = model.ints("x", 4, 0..=1);
    let counts = [(1, model.int("few", 0..=2)), (1, model.int("many", 2..=4))];
    model.rule("counts", global_cardinality(&xs, counts));
    assert_eq!(model.search().count(), Ok(6));
}

#[test]
fn magic_sequences_count_themselves() {
    for (length, sequences) in [(3, 0), (4, 2), (5, 1), (6, 0), (7, 1), (20, 1)] {
        let mut model = Model::new();
        let xs = model.ints("x", length, 0..=length as i64 - 1);
        model.rule("magic", global_cardinality(&xs, (0..).zip(&xs)));
        assert_eq!(model.search().count(), Ok(sequences), "length {length}");
    }
}

#[test]
fn a_large_roster_is_filled() {
    let mut model = Model::new();
    let xs = model.ints("x", 400, 0..=99);
    model.rule("five each", global_cardinality(&xs, (20..100).map(|value| (value, 5))));
    let mut values = model.search().node_limit(400).first().unwrap().unwrap().values(&xs);
    values.sort_unstable();
    assert!(values.into_iter().eq((20..100).flat_map(|value| [value; 5])));
}
