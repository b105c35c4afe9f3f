//! One search on several threads, and in several parts.

use std::collections::BTreeSet;
use std::time::Duration;

use backtrail::{
    CancelToken, Constraint, Limit, Model, Order, Restarts, Search, Var, all_different, sum,
};

fn queens(n: i64) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let rows = model.ints("q", n as usize, 0..n);
    for slope in [0, 1, -1] {
        model.require(all_different(rows.iter().zip(0..).map(|(row, col)| row + slope * col)));
    }
    (model, rows)
}

/// A model that is packed.
fn latin_squares() -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let square = model.grid(4, 4, 1..=4);
    square.rows().chain(square.cols()).for_each(|line| model.require(all_different(&line)));
    (model, square.cells().to_vec())
}

fn sorted_solutions(search: &mut Search, vars: &[Var]) -> Vec<Vec<i64>> {
    let mut all: Vec<_> =
        search.solutions().map(|solution| solution.unwrap().values(vars)).collect();
    all.sort();
    all
}

#[test]
fn threads_and_parts_list_each_solution_once() {
    for (model, vars) in [queens(9), latin_squares(), queens(3), queens(1)] {
        let expected = sorted_solutions(&mut model.search(), &vars);
        for (threads, parts, restarts) in [(2, 1, false), (5, 1, true), (1, 7, false), (3, 2, true)]
        {
            let of_part = |part| {
                let mut search = model.search();
                if restarts {
                    search.order(Order::ConflictWeighted).restarts(Restarts::luby(1));
                }
                sorted_solutions(search.threads(threads).part(part, parts), &vars)
            };
            let mut found: Vec<_> = (1..=parts).flat_map(of_part).collect();
            found.sort();
            assert_eq!(found, expected, "{threads} threads, {parts} parts");
        }
    }
}

#[test]
fn threads_count_and_optimise_as_one_does() {
    let (model, rows) = queens(11);
    let cost = sum(rows.iter().zip(0..).map(|(row, col)| (row - col).abs() * (col % 4)));
    let optimum = |search: &mut Search| {
        search.minimise(&cost).best().unwrap().and_then(|best| best.evaluate(&cost))
    };
    let expected = optimum(&mut model.search());
    for threads in [2, 4] {
        assert_eq!(model.search().threads(threads).count(), Ok(2680));
        assert_eq!(optimum(model.search().threads(threads)), expected);
    }
    assert_eq!((1..=3).filter_map(|part| optimum(model.search().part(part, 3))).min(), expected);
}

#[test]
fn parts_are_balanced_and_do_not_depend_on_threads() {
    let (model, rows) = queens(11);
    let nodes = |part| {
        let mut search = model.search();
        search.order(Order::FewestValues).part(part, 8).count().unwrap();
        search.stats().nodes
    };
    let nodes: Vec<u64> = (1..=8).map(nodes).collect();
    assert!(nodes.iter().max().unwrap() * 8 * 2 < nodes.iter().sum::<u64>() * 3, "{nodes:?}");
    let third = |threads| sorted_solutions(model.search().part(3, 8).threads(threads), &rows);
    assert_eq!(third(1), third(3));
}

#[test]
fn a_limit_loses_nothing() {
    let mut model = Model::new();
    let digits = model.ints("digit", 5, 0..10);
    let mut search = model.search();
    assert_eq!(search.threads(3).node_limit(500).count(), Err(Limit::Nodes));
    assert_eq!(search.node_limit(None).solution_limit(60_000).count(), Err(Limit::Solutions));
    assert_eq!(search.stats().solutions, 60_000);
    let token = CancelToken::new();
    token.cancel();
    assert_eq!(search.solution_limit(None).cancel_on(token).count(), Err(Limit::Cancelled));
    assert_eq!(
        BTreeSet::from_iter(sorted_solutions(search.cancel_on(None), &digits)).len(),
        40_000
    );
    assert_eq!(search.reset().assume([backtrail::Atom::equal(digits[0], 1)]).count(), Ok(10_000));

    assert_eq!(
        queens(40).0.search().threads(2).time_limit(Duration::from_millis(20)).count(),
        Err(Limit::Time)
    );
}

#[test]
fn other_questions_are_about_the_whole() {
    let (model, rows) = queens(8);
    let smallest = model.search().order(Order::Input).threads(2).part(2, 5).smallest();
    assert_eq!(smallest.unwrap().unwrap().values(&rows), [0, 4, 7, 5, 2, 6, 1, 3]);
}

#[test]
#[should_panic(expected = "the last corner")]
fn a_panic_in_a_constraint_reaches_the_caller() {
    #[derive(Clone)]
    struct Fragile(Vec<Var>);

    impl Constraint for Fragile {
        fn scope(&self) -> Vec<Var> {
            self.0.clone()
        }

        fn holds(&self, values: &[i64]) -> bool {
            assert_ne!(values, [9; 4], "the last corner");
            true
        }
    }

    let mut model = Model::new();
    let digits = model.ints("digit", 4, 0..10);
    model.require(Fragile(digits));
    let _ = model.search().threads(4).count();
}
