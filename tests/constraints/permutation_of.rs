use std::collections::BTreeSet;

use backtrail::testing::{Consistency, check_constraint};
use backtrail::{Domain, Model, permutation_of};

#[test]
fn any_sets_are_filtered_soundly() {
    for values in [1..=6, -70..=70, -Domain::LIMIT..=Domain::LIMIT] {
        check_constraint(Consistency::Sound, |case| {
            let xs = case.vars_in(0..=4, values.clone());
            let set = |_| (0..xs.len()).map(|_| case.number(values.clone())).collect();
            let sets: Vec<BTreeSet<i64>> = (0..12).map(set).collect();
            permutation_of(&xs, sets.into_iter().filter(|set| set.len() == xs.len()))
        })
        .unwrap();
    }
}

#[test]
fn each_set_is_taken_in_every_order() {
    for far in [9, 500] {
        let mut model = Model::new();
        let xs = model.ints("x", 3, 0..=500);
        model.require(permutation_of(&xs, [[1, 2, 3], [2, 3, far]]));
        assert_eq!(model.search().count(), Ok(2 * 6));
    }
}

#[test]
fn a_set_of_another_size_is_misuse() {
    let mut model = Model::new();
    let xs = model.ints("x", 2, 1..=3);
    let misuse = model.try_rule("pair", permutation_of(&xs, [[1, 2], [3, 3]])).unwrap_err();
    assert!(misuse.to_string().contains("its set 1 has 1 different values, not 2"), "{misuse}");
}
