//! What becomes of an expected answer, against brute force.

use backtrail::trace::WhyNot;
use backtrail::{Atom, Model, Order, Restarts, Search, Strategy};
use fastrand::Rng;

use crate::random::Case;
use crate::{queens, trace};

#[test]
fn a_whole_search_finds_an_answer_or_excludes_it() {
    let (mut found, mut excluded) = (0, 0);
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let case = Case::new(rng);
        let mut search = case.model.search();
        match seed % 3 {
            0 => search.order(Order::ConflictWeighted).restarts(Restarts::luby(1)),
            1 => search.strategy(Strategy::Naive),
            _ => &mut search,
        };
        let whole = trace(&mut search, Search::count);
        let start = trace(search.node_limit(4), Search::count);
        for _ in 0..10 {
            let answer = case.answer(rng);
            let is_solution = |values: &Vec<i64>| case.checks.iter().all(|check| check(values));
            let is_right = case.completions(&answer).iter().any(is_solution);
            match whole.why_not(&answer).unwrap() {
                WhyNot::Found(_) if is_right => found += 1,
                WhyNot::Excluded(_) if !is_right => excluded += 1,
                verdict => panic!("seed {seed}, {answer:?}: {verdict}"),
            }
            // A right answer can be excluded only under a decision that it leaves open.
            if let (WhyNot::Excluded(why), true) = (start.why_not(&answer).unwrap(), is_right) {
                assert!(why.to_string().contains("one of several branches"), "seed {seed}: {why}");
            }
        }
    }
    assert!(found > 300 && excluded > 300, "{found} found, {excluded} excluded");
}

#[test]
fn why_not_follows_the_answer_past_decisions_against_it() {
    let [forward, naive] = [Strategy::Forward, Strategy::Naive]
        .map(|strategy| trace(&mut queens(4, strategy), Search::first));
    let cases = [
        (&forward, "1 2 0 3"),
        (&naive, "1 2 0 3"),
        (&forward, "q[1]=2"),
        (&forward, "1302"),
        (&forward, "2031"),
        (&forward, "q[2]=7"),
    ];
    let verdicts = cases.map(|(trace, text)| {
        format!("{text}\n{}", trace.why_not(&trace.header().parse_answer(text).unwrap()).unwrap())
    });
    insta::assert_snapshot!(verdicts.join("\n"));
}

#[test]
fn the_broken_rules_are_those_that_no_completion_satisfies() {
    let mut broken = 0;
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let case = Case::new(rng);
        let answer = case.answer(rng);
        let completions = case.completions(&answer);
        let is_broken = |&rule: &usize| !completions.iter().any(|values| case.checks[rule](values));
        let expected = Vec::from_iter((0..case.checks.len()).filter(is_broken));
        let labels = case.model.broken_rules(answer.iter().map(|&(var, v)| Atom::equal(var, v)));
        assert_eq!(
            Vec::from_iter(labels.unwrap().iter().map(|label| label.index())),
            expected,
            "seed {seed}"
        );
        broken += expected.len();
    }
    assert!(broken > 300);
}

#[test]
fn a_broken_definition_or_domain_is_not_blamed_on_every_rule() {
    let mut model = Model::new();
    let [x, y] = ["x", "y"].map(|name| model.int(name, 1..=3));
    let total = model.define("total", x + y);
    model.rule("small", total.le(4));
    model.rule("apart", x.ne(y));
    let broken = |answer: &[(_, i64)]| {
        let labels = model.broken_rules(answer.iter().map(|&(var, value)| Atom::equal(var, value)));
        labels.map(|labels| Vec::from_iter(labels.iter().map(ToString::to_string)))
    };
    assert_eq!(broken(&[(x, 3), (y, 2)]).unwrap(), ["small"]);
    assert_eq!(broken(&[(x, 1), (y, 2), (total, 4)]).unwrap(), ["the definition of total"]);
    assert!(broken(&[(x, 4)]).unwrap_err().to_string().starts_with("x = 4 leaves"));
}
