use backtrail::testing::{Consistency, check_constraint};
use backtrail::{Domain, Model, Rule, Var, all_different, automaton};

use crate::root::left_at_root;

/// The runs of 1s have these lengths. A state is the runs finished, and the length of this one.
fn runs(line: &[Var], lengths: Vec<usize>) -> Rule {
    let (count, last) = (lengths.len(), lengths.last().copied());
    let step = move |(done, run): (usize, usize), value| match (value, run) {
        (0, 0) => Some((done, 0)),
        (0, _) => (run == lengths[done]).then_some((done + 1, 0)),
        _ => (run < *lengths.get(done)?).then_some((done, run + 1)),
    };
    let accepts = move |(done, run)| done == count || done + 1 == count && Some(run) == last;
    automaton(line, (0, 0), step, accepts)
}

#[test]
fn random_machines_filter_fully() {
    for (length, values) in [(0..=5, -Domain::LIMIT..=Domain::LIMIT), (5..=9, 0..=2)] {
        check_constraint(Consistency::Domain, |case| {
            let line = case.vars_in(length.clone(), values.clone());
            let (seed, states) = (case.number(0..=1 << 40) as u64, case.number(1..=6) as u64);
            let step = move |state: u64, value: i64| {
                let mut random = fastrand::Rng::with_seed(seed ^ state << 50 ^ value as u64);
                (random.u8(..5) > 0).then(|| random.u64(..states))
            };
            automaton(line, 0, step, move |state| (state + seed) % 3 != 1)
        })
        .unwrap();
    }
}

#[test]
fn runs_that_nearly_fill_a_line_overlap() {
    let mut model = Model::new();
    let line = model.ints("cell", 6, 0..=1);
    model.require(runs(&line, vec![3, 1]));
    assert_eq!(left_at_root(&model), ["{0, 1}", "{1}", "{1}", "{0, 1}", "{0, 1}", "{0, 1}"]);
    assert_eq!(model.search().count(), Ok(3));
}

#[test]
fn visible_towers_are_counted_by_stirling_numbers() {
    for (clue, count) in [(1, 120), (2, 274), (3, 225), (6, 1), (7, 0)] {
        let mut model = Model::new();
        let line = model.ints("tower", 6, 1..=6);
        let step =
            |(top, seen), height| Some(if height > top { (height, seen + 1) } else { (top, seen) });
        model.require(all_different(&line));
        model.require(automaton(&line, (0, 0), step, move |(_, seen)| seen == clue));
        assert_eq!(model.search().count(), Ok(count));
    }
}

#[test]
fn a_large_nonogram_is_solved() {
    let lengths = |line: &[i64]| -> Vec<usize> {
        line.split(|&cell| cell == 0).map(<[i64]>::len).filter(|&length| length > 0).collect()
    };
    let mut random = fastrand::Rng::with_seed(1);
    let picture: Vec<i64> = (0..45 * 45).map(|_| (random.u8(..10) < 7).into()).collect();
    let mut model = Model::new();
    let cells = model.ints("cell", 45 * 45, 0..=1);
    let lines = (0..45).flat_map(|at| [(45 * at, 1), (at, 45)]).map(|(first, stride)| {
        let places = (0..45).map(|step| first + stride * step);
        places.map(|place| (cells[place], picture[place])).unzip()
    });
    let lines: Vec<(Vec<Var>, Vec<i64>)> = lines.collect();
    lines.iter().for_each(|(line, drawn)| model.require(runs(line, lengths(drawn))));
    let solution = model.search().first().unwrap().unwrap();
    for (line, drawn) in &lines {
        assert_eq!(lengths(&solution.values(line)), lengths(drawn));
    }
}

#[test]
fn a_line_too_wide_to_unroll_is_still_followed() {
    let mut model = Model::new();
    let mut line = model.ints("x", 30, 0..=3);
    line.push(model.int("wide", 0..=1 << 40));
    model.require(backtrail::table([line[30]], [[2], [1 << 40]]));
    // Each value is the one before it plus 1, modulo 4.
    let step = |last, value: i64| (value % 4 == (last + 1) % 4).then_some(value);
    model.require(automaton(&line, 3, step, |_| true));
    let mut expected: Vec<i64> = (0..30).map(|at| at % 4).collect();
    expected.push(2);
    assert_eq!(model.search().unique().unwrap().values(&line), expected);
}

#[test]
fn a_machine_may_come_into_force_below_the_root() {
    check_constraint(Consistency::Sound, |case| {
        runs(&case.vars_in(3..=7, 0..=1), vec![2, 1]) | case.bool()
    })
    .unwrap();
}

#[test]
fn a_long_line_has_as_many_solutions_as_its_runs_have_places() {
    let mut model = Model::new();
    let line = model.ints("cell", 200, 0..=1);
    model.require(runs(&line, vec![90, 60, 40]));
    // Eight spare cells go into four gaps.
    for learning in [backtrail::Learning::Off, backtrail::Learning::On] {
        assert_eq!(model.search().learning(learning).count(), Ok(165));
    }
}
