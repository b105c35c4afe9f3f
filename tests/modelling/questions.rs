//! Optimising, common values and conflicts, against brute force, also when stopped at every node.

use backtrail::{Limit, Model, NotUnique, Order, Restarts, Search, all_different, sum};

use crate::random_rules::{Maker, Truth, brute_force};

fn random_model(seed: u64, rules: usize) -> (Maker, Model, Vec<Truth>) {
    let (mut maker, mut model) = Maker::with_model(seed);
    let truths = (0..rules).map(|index| {
        let (rule, truth) = maker.rule(1);
        model.rule(index.to_string(), rule);
        truth
    });
    let truths = truths.collect();
    (maker, model, truths)
}

fn solutions(model: &Model, truths: &[Truth]) -> Vec<Vec<i64>> {
    brute_force(model, |at| truths.iter().all(|truth| truth(at)))
}

/// Asks again and again, allowing one more node each time.
fn node_by_node<T>(search: &mut Search, question: fn(&mut Search) -> Result<T, Limit>) -> T {
    (0..).find_map(|nodes| question(search.node_limit(nodes)).ok()).unwrap()
}

#[test]
fn optima_are_brute_forces() {
    for seed in 0..1500 {
        let (mut maker, model, truths) = random_model(seed, 1);
        let (objective, number) = maker.expr(2);
        let all = solutions(&model, &truths);
        let mut search = model.search();
        if seed % 3 == 0 {
            search.order(Order::ConflictWeighted).restarts(Restarts::luby(1));
        }
        let improvements: Vec<_> =
            search.minimise(&objective).improvements().map(Result::unwrap).collect();
        let costs: Vec<i64> =
            improvements.iter().map(|s| number(&s.values(&maker.vars)).unwrap()).collect();
        assert!(costs.is_sorted_by(|earlier, later| earlier > later), "seed {seed}");
        assert_eq!(
            costs.last().copied(),
            all.iter().filter_map(|at| number(at)).min(),
            "seed {seed}"
        );

        let mut maximum = search.maximise(&objective);
        let best = (0..).find_map(|nodes| maximum.node_limit(nodes).best().ok()).unwrap();
        assert_eq!(
            best.and_then(|best| best.evaluate(&objective)),
            all.iter().filter_map(|at| number(at)).max()
        );
        assert_eq!(search.node_limit(None).count(), Ok(all.len() as u64), "seed {seed}");
    }
}

#[test]
fn a_known_solution_is_the_first_improvement_and_a_false_one_is_harmless() {
    let mut model = Model::new();
    let x = model.ints("x", 4, 1..=6);
    let unruly = model.search().first().unwrap().unwrap();
    model.require(all_different(&x));
    let known = model.search().assume([backtrail::Atom::equal(x[0], 6)]).first().unwrap().unwrap();
    let mut search = model.search();
    let mut optimisation = search.minimise(sum(&x));
    let stopped = optimisation.starting_from(known.atoms()).solution_limit(1).best().unwrap_err();
    assert_eq!((stopped.limit, stopped.best), (Limit::Solutions, Some(known)));
    assert_eq!(
        optimisation.solution_limit(None).best().unwrap().unwrap().evaluate(sum(&x)),
        Some(10)
    );
    let best = search.minimise(sum(&x)).starting_from(unruly.atoms()).best().unwrap().unwrap();
    assert_eq!(best.evaluate(sum(&x)), Some(10));
}

#[test]
fn an_objective_with_a_huge_range_is_bisected() {
    let mut model = Model::new();
    let (x, y) = (model.int("x", 0..=1_000_000_000), model.int("y", 0..=1_000_000_000));
    model.require((x + 2 * y).le(1_500_000_001));
    let best = model.search().node_limit(100_000).maximise(x + y).best().unwrap().unwrap();
    assert_eq!(best.evaluate(x + y), Some(1_250_000_000));
}

#[test]
fn common_values_are_brute_forces() {
    let mut with_some = 0;
    for seed in 0..1000 {
        let (_, model, truths) = random_model(seed, 2);
        let all = solutions(&model, &truths);
        let shared = |first: &Vec<i64>| {
            let values = first.iter().copied().enumerate();
            values
                .filter(|&(var, value)| all.iter().all(|other| other[var] == value))
                .collect::<Vec<_>>()
        };
        let common = node_by_node(&mut model.search(), Search::common);
        let found = common
            .map(|atoms| atoms.iter().map(|atom| (atom.var().index(), atom.value())).collect());
        assert_eq!(found, all.first().map(shared), "seed {seed}");
        with_some += usize::from(found.is_some_and(|found| (1..4).contains(&found.len())));
    }
    assert!(with_some > 100);
}

#[test]
fn conflicting_rules_conflict_and_are_all_needed() {
    let mut with_several = 0;
    for seed in 0..1000 {
        let (_, model, truths) = random_model(seed, 5);
        let Some(labels) = node_by_node(&mut model.search(), Search::conflicting_rules) else {
            assert!(!solutions(&model, &truths).is_empty(), "seed {seed}");
            continue;
        };
        let guilty: Vec<Truth> = labels
            .iter()
            .map(|l| truths[l.to_string().parse::<usize>().unwrap()].clone())
            .collect();
        assert!(solutions(&model, &guilty).is_empty(), "seed {seed}");
        for spared in 0..guilty.len() {
            assert!(
                !solutions(&model, &[&guilty[..spared], &guilty[spared + 1..]].concat()).is_empty(),
                "seed {seed}"
            );
        }
        with_several += usize::from(guilty.len() > 1);
    }
    assert!(with_several > 30);
}

#[test]
fn a_rule_without_a_name_goes_by_its_line_and_a_definition_is_never_blamed() {
    let mut model = Model::new();
    let x = model.int("x", 0..=9);
    let double = model.define("double", 2 * x);
    model.rule("small", x.lt(3));
    model.rule("harmless", x.ne(1));
    model.require(double.gt(10));
    let place = format!("{}:{}", file!(), line!() - 1);
    let rules = model.search().conflicting_rules().unwrap().unwrap();
    assert_eq!(
        rules.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["small".to_owned(), place]
    );
}

#[test]
fn several_solutions_come_with_where_they_differ() {
    let mut model = Model::new();
    let (x, y) = (model.int("x", 1..=2), model.int("y", 1..=5));
    model.require((x * y).is_in([3, 5]));
    let error = model.search().unique().unwrap_err();
    assert_eq!(error.to_string(), "there are several solutions: one has y = 3, another y = 5");
    let NotUnique::Several(first, second) = error else { panic!() };
    assert_eq!(
        first.differences(&second).iter().map(|var| var.index()).collect::<Vec<_>>(),
        [y.index()]
    );
}
