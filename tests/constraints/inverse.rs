//! Inverse permutations.

use backtrail::testing::{Consistency, check_constraint};
use backtrail::{Model, inverse};

use crate::root::left_at_root;

#[test]
fn is_sound() {
    for overhang in [0, 1] {
        check_constraint(Consistency::Sound, |case| {
            let length = case.number(0..=4);
            let (count, values) = (length as usize, -overhang..=(length - 1 + overhang).max(0));
            let vars = case.vars_in(2 * count..=2 * count, values);
            inverse(&vars[..count], &vars[count..])
        })
        .unwrap();
    }
}

#[test]
fn finds_a_hidden_single() {
    let mut model = Model::new();
    let f = [model.int("a", 0..=1), model.int("b", 0..=1), model.int("c", -9..=9)];
    let g = model.ints("g", 3, 0..=1 << 60);
    model.rule("inverse", inverse(f, g));
    assert_eq!(left_at_root(&model), ["{0, 1}", "{0, 1}", "{2}", "{0, 1}", "{0, 1}", "{2}"]);
}

#[test]
fn seven_things_have_232_involutions() {
    let mut model = Model::new();
    let f = model.ints("f", 7, 0..=6);
    model.rule("its own inverse", inverse(&f, &f));
    assert_eq!(model.search().count(), Ok(232));
}

#[test]
fn a_long_rotation_is_inverted() {
    let mut model = Model::new();
    let g = model.ints("g", 300, 0..=299);
    model.rule("rotation", inverse((0..300i64).map(|i| (i + 70) % 300), &g));
    let found = model.search().unique().unwrap().values(&g);
    assert!(found.into_iter().eq((0..300).map(|j| (j + 230) % 300)));
}

#[test]
#[should_panic(expected = "one length, not 2 and 3")]
fn lengths_must_match() {
    let mut model = Model::new();
    let (f, g) = (model.ints("f", 2, 0..=2), model.ints("g", 3, 0..=2));
    model.rule("inverse", inverse(f, g));
}
