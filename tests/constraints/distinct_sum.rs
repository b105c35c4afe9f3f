use backtrail::testing::{Consistency, check_constraint};
use backtrail::{Domain, Model, distinct_sum};

use crate::root::left_at_root;

#[test]
fn digits_are_filtered_fully() {
    for (digits, totals) in [(1..=9, 5..=30), (-3..=3, -4..=4), (60..=71, 120..=280)] {
        check_constraint(Consistency::Domain, |case| {
            let cells = case.vars_in(0..=5, digits.clone());
            let totals: Domain = (0..5).map(|_| case.number(totals.clone())).collect();
            distinct_sum(cells, case.model().int("total", totals))
        })
        .unwrap();
    }
}

#[test]
fn each_number_of_digits_up_to_twelve_is_filtered_fully() {
    check_constraint(Consistency::Domain, |case| {
        let mut random = fastrand::Rng::with_seed(case.number(0..=1 << 40) as u64);
        let mut some = |from: i64, count| (0..count).map(|_| random.i64(from..from + 12)).collect();
        let domains: [Domain; 5] = [some(1, 5), some(1, 5), some(1, 5), some(1, 5), some(20, 2)];
        let [cells @ .., total] = domains.map(|domain| case.model().int("x", domain));
        distinct_sum(cells, total)
    })
    .unwrap();
}

#[test]
fn any_values_are_filtered_soundly() {
    for values in [-Domain::LIMIT..=Domain::LIMIT, -70..=70, 0..=4] {
        check_constraint(Consistency::Sound, |case| {
            distinct_sum(case.vars_in(0..=4, values.clone()), case.var_in(values.clone()))
        })
        .unwrap();
    }
}

fn cage(cells: usize, values: impl Into<Domain>, totals: impl Into<Domain>) -> Model {
    let mut model = Model::new();
    let (cells, total) = (model.ints("cell", cells, values), model.int("total", totals));
    model.require(distinct_sum(cells, total));
    model
}

#[test]
fn cages_keep_the_digits_of_their_combinations() {
    assert_eq!(left_at_root(&cage(2, 1..=9, [4]))[0], "{1, 3}");
    assert_eq!(left_at_root(&cage(3, 1..=9, [23]))[0], "{6, 8, 9}");
    assert_eq!(left_at_root(&cage(8, 1..=9, [38]))[0], "{1..6, 8, 9}");
    assert_eq!(left_at_root(&cage(2, [1, 3, 8], 0..=Domain::LIMIT))[2], "{4, 9, 11}");
    assert_eq!(cage(7, 1..=9, [35]).search().count(), Ok(4 * 5040));
    assert_eq!(cage(4, 1..=16, [34]).search().count(), Ok(86 * 24));
}

#[test]
fn bounds_leave_room_for_distinct_values() {
    assert_eq!(left_at_root(&cage(4, 1..=Domain::LIMIT, [1000]))[0], "{1..994}");
    assert_eq!(left_at_root(&cage(3, 1..=100, 0..=1000))[3], "{6..297}");
}

#[test]
fn a_total_that_is_also_a_cell_fails_at_once_in_a_huge_domain() {
    let mut model = Model::new();
    let cells = model.ints("cell", 2, 1..=Domain::LIMIT);
    model.require(distinct_sum(&cells, cells[0]));
    assert_eq!(model.search().count(), Ok(0));
}

#[test]
fn a_long_sum_is_solved() {
    let model = cage(300, 1..=1000, [45_150]);
    let mut values = model.search().first().unwrap().unwrap().values(model.vars().take(300));
    values.sort_unstable();
    assert_eq!(values, Vec::from_iter(1..=300));
}

#[test]
fn a_cage_may_come_into_force_below_the_root() {
    check_constraint(Consistency::Sound, |case| {
        distinct_sum(case.vars_in(1..=4, 1..=9), case.number(3..=24)) | case.bool()
    })
    .unwrap();
}
