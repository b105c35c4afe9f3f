//! Bounds, soft rules, and what is kept at a limit.

use backtrail::{Learning, Limit, Model, all_different, sum};

use crate::random_rules::{Maker, brute_force};

#[test]
fn soft_rules_cost_their_penalties_and_are_listed_when_broken() {
    for seed in 0..200 {
        let (mut maker, mut model) = Maker::with_model(seed);
        let mut truths = Vec::new();
        for penalty in [1, 2, 4] {
            let (rule, truth) = maker.rule(1);
            model.soft(penalty.to_string(), penalty, rule);
            truths.push((penalty, truth));
        }
        let owed = |at: &[i64]| -> Vec<i64> {
            truths.iter().filter(|own| !own.1(at)).map(|own| own.0).collect()
        };
        let all = brute_force(&model, |_| true);
        assert_eq!(model.search().count(), Ok(all.len() as u64), "seed {seed}");
        let best = model.search().minimise(model.penalty()).best().unwrap().unwrap();
        let listed: Vec<i64> =
            best.broken_soft_rules().map(|(rule, _)| rule.to_string().parse().unwrap()).collect();
        assert_eq!(listed, owed(&best.values(&maker.vars)), "seed {seed}");
        assert_eq!(
            best.evaluate(model.penalty()),
            all.iter().map(|at| owed(at).iter().sum()).min(),
            "seed {seed}"
        );
    }
}

/// Any gain up to 100 is easy to find, and any above it takes a pigeonhole proof to refute.
#[test]
fn a_probe_that_is_hard_to_refute_does_not_hold_up_the_rest() {
    let mut model = Model::new();
    let (gain, pigeons) = (model.int("gain", 0..=1000), model.ints("pigeon", 14, 1..=13));
    for (place, a) in pigeons.iter().enumerate() {
        pigeons[..place].iter().for_each(|b| model.require(gain.gt(100).implies(a.ne(b))));
    }
    for learning in [Learning::Auto, Learning::Off] {
        let mut search = model.search();
        let mut largest = search.learning(learning).node_limit(30_000).maximise(gain);
        let stopped = largest.best().unwrap_err();
        assert_eq!(stopped.best.map(|best| best.get(gain)), Some(100));
        assert!((101..=1000).contains(&largest.bound()));
    }
}

#[test]
fn the_bound_never_passes_the_optimum_and_ends_there() {
    let mut model = Model::new();
    let x = model.ints("x", 6, 1..=8);
    model.require(all_different(&x));
    let (mut search, mut bounds) = (model.search(), Vec::new());
    let mut least = search.minimise(sum(x.iter().zip(1..).map(|(x, weight)| x * weight)));
    for nodes in (5..).step_by(5) {
        let is_proved = least.node_limit(nodes).best().is_ok();
        bounds.push(least.bound());
        if is_proved {
            break;
        }
    }
    assert!(bounds.len() > 2 && bounds.is_sorted() && bounds.last() == Some(&56), "{bounds:?}");
}

#[test]
fn at_a_limit_the_conflict_so_far_is_one() {
    let mut model = Model::new();
    let x = model.ints("x", 20, 0..=9);
    x.iter().for_each(|x| model.require(x.ge(1)));
    model.rule("low", x[7].le(3));
    model.rule("high", x[7].ge(5));
    let (mut search, mut sizes) = (model.search(), Vec::new());
    assert_eq!(
        (search.node_limit(0).conflicting_rules(), search.conflict_so_far()),
        (Err(Limit::Nodes), None)
    );
    for nodes in 1.. {
        if search.node_limit(nodes).conflicting_rules().is_ok() {
            break;
        }
        let Some(rules) = search.conflict_so_far() else { continue };
        assert_eq!(rules.iter().filter(|rule| rule.name().is_some()).count(), 2);
        sizes.push(rules.len());
    }
    assert!(sizes[0] == 22 && sizes.last() < Some(&5), "{sizes:?}");
}

#[test]
fn kept_clauses_spare_a_related_question_its_search() {
    let mut model = Model::new();
    let (is_open, pigeons) = (model.bool("open"), model.ints("pigeon", 6, 1..=5));
    for (place, a) in pigeons.iter().enumerate() {
        pigeons[..place].iter().for_each(|b| model.require(is_open | a.ne(b)));
    }
    let failures = [false, true].map(|keeps| {
        let mut search = model.search();
        search.learning(Learning::On).keep_learnt(keeps);
        [(); 2].map(|()| {
            let closed = backtrail::Atom::equal(is_open.as_int(), 0);
            assert_eq!(search.reset().assume([closed]).first(), Ok(None));
            search.stats().failures
        })
    });
    assert!(failures[0][1] == failures[0][0] && failures[1][1] == 1, "{failures:?}");
}

/// Nearly every assignment is too cheap, so the floor has to prune.
#[test]
fn a_floor_that_is_declared_or_assumed_holds_a_sum_up() {
    for is_declared in [true, false] {
        let mut model = Model::new();
        let x = model.ints("x", 40, 0..=3);
        let total = model.int("total", if is_declared { 1550 } else { 0 }..=2000);
        model.require(sum(x.iter().zip(0..).map(|(&own, at)| own * (12 + 2 * (at % 2)))).eq(total));
        let mut search = model.search();
        search.assume((!is_declared).then(|| backtrail::Atom::at_least(total, 1537)));
        let best = search.node_limit(20_000).minimise(total).best().unwrap().unwrap();
        // The most is 1,560, and each step down from it takes 12 or 14.
        assert_eq!(best.get(total), if is_declared { 1560 } else { 1546 });
    }
}
