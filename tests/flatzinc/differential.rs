//! Random FlatZinc against brute force. Each kind of fault that other solvers have had is tried on
//! every constraint.

use std::collections::BTreeSet;

use backtrail::flatzinc::{Problem, Settings, Task};

use crate::catalogue::{Entry, Kind, catalogue};
use crate::generator::{Form, Sample, Twist};

const FORMS: [Form; 3] = [Form::Plain, Form::Reified, Form::HalfReified];

/// FlatZinc reifies no function, and a helper for one could pass the largest value. Nor does it reify
/// the Boolean operators that have a result.
fn forms(entry: &Entry) -> &'static [Form] {
    let is_a_function = ["times", "pow", "div", "mod"].iter().any(|word| entry.name.contains(word));
    let has_a_result =
        matches!(*entry.kinds, [Kind::Bool, Kind::Bool, Kind::Bool] | [Kind::Bools, Kind::Bool]);
    &FORMS[..if is_a_function || has_a_result { 1 } else { 3 }]
}

/// What the solver lists, and the last objective, over all of `parts`.
fn solve(
    text: &str,
    settings: Settings,
    threads: usize,
    parts: u32,
) -> (Vec<Vec<i64>>, Vec<i64>, u64) {
    let problem =
        Problem::load(text, threads == 1).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let (mut solutions, mut optima, mut count) = (Vec::new(), Vec::new(), 0);
    for part in 1..=parts {
        let (mut search, mut best) = (problem.search(settings), None);
        let ending = problem.run(search.threads(threads).part(part, parts), settings, |solution| {
            let shown = problem.show(solution).replace("true", "1").replace("false", "0");
            let values = shown.lines().filter_map(|line| line.strip_suffix(';')?.split_once(" = "));
            solutions.push(values.map(|(_, value)| value.parse().unwrap()).collect());
            best = problem.objective(solution);
        });
        assert!(ending.is_complete && ending.unbounded.is_none(), "{ending:?}\n{text}");
        optima.extend(best);
        count += ending.solutions;
    }
    (solutions, optima, count)
}

/// Tells whether there was a solution.
fn check(mut sample: Sample, shares: bool) -> bool {
    let all = sample.brute_force();
    let expected: BTreeSet<Vec<i64>> =
        all.iter().map(|values| sample.shown.iter().map(|&var| values[var]).collect()).collect();
    let (annotation, rng) = (sample.annotation(), &mut sample.rng);
    let settings =
        Settings { task: Task::List(u64::MAX), is_free: rng.u8(..5) == 0, seed: rng.u64(..) };
    let (threads, parts) = if shares { (rng.usize(1..=3), rng.u32(1..=3)) } else { (1, 1) };

    let text = format!("{}solve {annotation} satisfy;", sample.text);
    let (mut found, ..) = solve(&text, settings, threads, parts);
    found.sort();
    assert_eq!(
        found,
        Vec::from_iter(expected.clone()),
        "{settings:?}, {threads} threads, {parts} parts\n{text}"
    );
    let (.., count) = solve(&text, Settings { task: Task::Count, ..settings }, threads, parts);
    assert_eq!(count, expected.len() as u64, "{text}");

    let (objective, (goal, sign)) =
        (rng.usize(..2), [("minimize", 1), ("maximize", -1)][rng.usize(..2)]);
    let text = format!("{}solve {annotation} {goal} v{objective};", sample.text);
    let (found, optima, _) = solve(&text, settings, threads, parts);
    assert!(found.iter().all(|solution| expected.contains(solution)), "{text}");
    let best = |values: &mut dyn Iterator<Item = i64>| values.min_by_key(|value| sign * value);
    assert_eq!(
        best(&mut optima.into_iter()),
        best(&mut all.iter().map(|values| values[objective])),
        "{text}"
    );
    !all.is_empty()
}

/// `BACKTRAIL_SEEDS=50` makes a longer run.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("BACKTRAIL_SEEDS").map_or(1, |factor| factor.parse().unwrap())
}

fn every_constraint(twist: Twist) {
    for (number, entry) in (0..).zip(&catalogue()) {
        for (seed, &form) in seeds(6).zip(forms(entry).iter().cycle()) {
            let mut sample = Sample::new(seed << 16 | number << 4 | twist as u64, twist);
            sample.add(entry, form);
            check(sample, false);
        }
    }
}

macro_rules! twists {
    ($($test:ident: $twist:ident,)*) => {$(
        #[test]
        fn $test() {
            every_constraint(Twist::$twist);
        }
    )*};
}

twists! {
    every_constraint_on_small_domains: Plain,
    every_constraint_across_zero: AcrossZero,
    every_constraint_with_repeated_variables: RepeatedVariables,
    every_constraint_with_empty_arrays: EmptyArrays,
    every_constraint_with_constants_for_variables: Constants,
    every_constraint_on_sparse_wide_domains: SparseWideDomains,
    every_constraint_past_32_bits: LargeNumbers,
}

fn mixtures(entries: &[Entry], count: u64, shares: bool) {
    let twists = [Twist::Plain, Twist::AcrossZero, Twist::Plain, Twist::SparseWideDomains];
    let solvable = seeds(count).filter(|&seed| {
        let mut sample = Sample::new(seed, twists[seed as usize % twists.len()]);
        for _ in 0..sample.rng.usize(2..=5) {
            let entry = sample.rng.choice(entries).unwrap();
            let form = *sample.rng.choice(forms(entry)).unwrap();
            sample.add(entry, form);
        }
        check(sample, shares)
    });
    assert!(solvable.count() as u64 > count / 4, "too few samples have a solution to compare");
}

#[test]
fn mixtures_of_constraints() {
    mixtures(&catalogue(), 800, false);
}

#[test]
fn mixtures_on_threads_and_in_parts() {
    mixtures(&catalogue(), 200, true);
}

#[test]
fn mixtures_of_what_presolving_takes_out() {
    let mut entries = catalogue();
    let words = [
        "int_eq",
        "int_le",
        "int_ne",
        "bool2int",
        "bool_not",
        "bool_eq",
        "bool_or",
        "bool_le",
        "bool_and",
        "bool_lin_le",
        "set_in",
        "int_negate",
        "int_plus",
    ];
    entries.retain(|entry| words.contains(&&*entry.name));
    mixtures(&entries, 1500, false);
}
