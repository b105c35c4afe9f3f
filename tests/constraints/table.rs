use backtrail::testing::{Case, Consistency, check_constraint};
use backtrail::{Domain, Model, Rule, Var, relation, table};

use crate::root::left_at_root;

/// Up to `most` rows, mostly of values that `vars` have.
fn random_table(case: &mut Case, vars: Vec<Var>, most: usize) -> Rule {
    let mut random = fastrand::Rng::with_seed(case.number(0..=1 << 40) as u64);
    let values_of = |&var: &Var| case.model().domain(var).values().chain([7]).collect();
    let columns: Vec<Vec<i64>> = vars.iter().map(values_of).collect();
    let count = random.usize(0..=most);
    // The smaller of two draws, so that some values are rare.
    let mut pick = |of: &Vec<i64>| of[random.usize(..of.len()).min(random.usize(..of.len()))];
    table(vars, (0..count).map(|_| columns.iter().map(&mut pick).collect::<Vec<_>>()))
}

#[test]
fn a_table_filters_fully() {
    for (arity, most_rows) in [(0..=4, 20), (3..=4, 300)] {
        check_constraint(Consistency::Domain, |case| {
            let vars = case.vars_in(arity.clone(), -Domain::LIMIT..=Domain::LIMIT);
            random_table(case, vars, most_rows)
        })
        .unwrap();
    }
}

#[test]
fn a_table_keeps_the_values_of_its_possible_rows() {
    let mut model = Model::new();
    let (x, y) = (model.int("x", 1..=9), model.int("y", 1..=5));
    model.require(table([x, y], [[1, 2], [4, 2], [7, 5], [8, 6], [i64::MIN, i64::MAX]]));
    assert_eq!(left_at_root(&model), ["{1, 4, 7}", "{2, 5}"]);
    assert_eq!(model.search().count(), Ok(3));
}

#[test]
fn a_table_narrows_a_huge_domain_from_its_ends() {
    let mut model = Model::new();
    let xs = model.ints("x", 2, -Domain::LIMIT..=Domain::LIMIT);
    model.require(table(&xs, [[-5, 1], [1 << 40, 3], [1 << 60, 3]]));
    assert_eq!(left_at_root(&model), [format!("{{-5..{}}}", 1_i64 << 60), "{1, 3}".into()]);
    assert_eq!(model.search().count(), Ok(3));
}

#[test]
fn large_tables_of_rare_values_are_joined() {
    let mut model = Model::new();
    let [x, y, z] = ["x", "y", "z"].map(|name| model.int(name, 0..10_007));
    let times = |factor: i64| (0..10_007).map(move |value| [value, value * factor % 10_007]);
    model.require(table([x, y], times(2)));
    model.require(table([y, z], times(3)));
    model.require(table([z, x], (0..10_007).flat_map(|z| (0..5).map(move |x| [z, x * 100]))));
    assert_eq!(model.search().count(), Ok(5));
}

#[test]
#[should_panic(expected = "row 1 of its table has length 1, not 2")]
fn a_short_row_is_refused() {
    let mut model = Model::new();
    let xs = model.ints("x", 2, 1..=2);
    model.rule("pairs", table(xs, [vec![1, 2], vec![1]]));
}

#[test]
fn a_relation_filters_fully() {
    check_constraint(Consistency::Domain, |case| {
        let modulus = case.number(2..=9);
        relation([case.var(), case.var(), case.var()], move |[a, b, c]| (a * b - c) % modulus == 0)
    })
    .unwrap();
}

#[test]
fn a_whisper_has_no_five() {
    let mut model = Model::new();
    let (a, b) = (model.int("a", 1..=9), model.int("b", 3..=9));
    model.require(relation([a, b], |[a, b]| (a - b).abs() >= 5));
    assert_eq!(left_at_root(&model), ["{1..4, 8, 9}", "{3, 4, 6..9}"]);
}

#[test]
fn a_relation_too_large_for_a_table_finds_the_pythagorean_triples() {
    let mut model = Model::new();
    let sides = ["a", "b", "c"].map(|name| model.int(name, 1..=100));
    model.require(relation(sides, |[a, b, c]| a < b && a * a + b * b == c * c));
    assert_eq!(model.search().count(), Ok(52));
}

#[test]
fn a_table_may_come_into_force_below_the_root() {
    check_constraint(Consistency::Sound, |case| {
        let vars = case.vars(1..=4);
        random_table(case, vars, 20) | case.bool()
    })
    .unwrap();
}
