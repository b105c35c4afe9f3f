//! Expressions mean what a plain evaluator says.

use backtrail::testing::{Consistency, check_constraint};
use backtrail::{
    Atom, Brancher, Choice, Domain, Expr, Model, Strategy, all_different, any, product, sum, values,
};

use crate::random_rules::{Maker, brute_force};

#[test]
fn random_nested_rules_have_brute_forces_solutions() {
    let mut telling = 0;
    for seed in 0..4000 {
        let (mut maker, mut model) = Maker::with_model(seed);
        let (rule, truth) = maker.rule(seed as u32 % 4);
        model.require(rule);
        let expected = brute_force(&model, &*truth);
        let mut search = model.search();
        search.strategy(if seed % 3 == 0 { Strategy::Naive } else { Strategy::Default });
        let mut found: Vec<_> =
            search.solutions().map(|solution| solution.unwrap().values(&maker.vars)).collect();
        found.sort();
        assert_eq!(found, expected, "seed {seed}");
        telling += usize::from(
            !expected.is_empty() && expected.len() < brute_force(&model, |_| true).len(),
        );
    }
    assert!(telling > 1500, "only {telling} rules were neither always true nor always false");
}

#[test]
fn a_solution_evaluates_and_a_definition_names_any_expression() {
    for seed in 0..1000 {
        let (mut maker, mut model) = Maker::with_model(seed);
        let (expr, number) = maker.expr(2);
        for solution in model.search().solutions().flatten() {
            assert_eq!(
                solution.evaluate(&expr),
                number(&solution.values(&maker.vars)),
                "seed {seed}"
            );
        }
        let with_value = brute_force(&model, |at| number(at).is_some()).len();
        let defined = model.define("it", &expr);
        let solutions: Vec<_> = model.search().solutions().flatten().collect();
        assert_eq!((model.name(defined), solutions.len()), ("it", with_value), "seed {seed}");
        assert!(
            solutions
                .iter()
                .all(|solution| Some(solution.get(defined)) == solution.evaluate(&expr))
        );
    }
}

#[test]
fn random_nested_rules_pass_the_kit() {
    check_constraint(Consistency::Sound, |case| {
        let rng = fastrand::Rng::with_seed(case.number(0..=1_000_000) as u64);
        Maker { rng, vars: case.vars_in(1..=3, -3..=4) }.rule(2).0
    })
    .unwrap();
}

#[test]
fn a_part_without_a_value_makes_only_its_own_comparison_false() {
    let count = |rule: fn(backtrail::Var) -> backtrail::Rule| {
        let mut model = Model::new();
        let y = model.int("y", 0..=2);
        model.require(rule(y));
        model.search().count().unwrap()
    };
    assert_eq!(count(|y| (2 / y).ne(1)), 1);
    assert_eq!(count(|y| !(2 / y).eq(1)), 2);
    assert_eq!(count(|y| y.eq(0) | (2 / y).eq(1)), 2);
}

#[test]
fn sums_widen_rather_than_wrap() {
    let mut model = Model::new();
    let big = model.ints("big", 8, [Domain::LIMIT - 1, Domain::LIMIT]);
    model.require((sum(&big) * 1_000_000).gt(Expr::from(Domain::LIMIT) * 8_000_000 - 1_500_000));
    assert_eq!(model.search().count(), Ok(9));
}

#[test]
fn an_equation_without_whole_solutions_fails_at_once() {
    let mut model = Model::new();
    let (x, y) = (model.int("x", 0..=1 << 60), model.int("y", 0..=1 << 60));
    model.require((2 * x).eq(2 * y + 1));
    assert_eq!(model.search().first(), Ok(None));
}

#[test]
fn long_folds_do_not_nest() {
    let mut model = Model::new();
    let bits = model.bools("bit", 20_000);
    model.require(bits.iter().fold(Expr::default(), |total, bit| bit + total).le(1));
    model.require(bits.iter().fold(any([false]), |either, bit| bit | either));
    model.require(product(bits[1..].iter().map(|bit| !bit)).eq(1));
    assert!(model.search().unique().unwrap().get(bits[0]));
}

#[test]
fn a_part_shared_many_times_over_is_lowered_once() {
    let mut model = Model::new();
    let x = model.int("x", -1..=1);
    let square = (0..100).fold(1 / x, |power, _| &power * &power);
    model.require(square.eq(1) | x.eq(0));
    assert_eq!(model.search().count(), Ok(3));
}

#[test]
fn enums_and_booleans_keep_their_types_and_names() {
    values! { enum Colour { Red, Green, Blue } }
    let mut model = Model::new();
    let (flag, bright) = (model.array::<Colour>("stripe", 3), model.bool("bright"));
    model.require(
        all_different(&flag)
            & flag[0].is_in([Colour::Green, Colour::Blue])
            & flag[1].eq(Colour::Red),
    );
    model.require(bright.iff(flag[2].ne(Colour::Blue)) & bright);
    let solution = model.search().unique().unwrap();
    assert_eq!(solution.values(&flag), [Colour::Blue, Colour::Red, Colour::Green]);
    let words: Vec<String> = solution.atoms().map(|atom| model.describe(!atom)).collect();
    assert_eq!(
        words,
        ["stripe[0] ≠ Blue", "stripe[1] ≠ Red", "stripe[2] ≠ Green", "bright = false"]
    );
}

#[test]
fn a_propagation_too_long_for_the_trail_is_still_undone_exactly() {
    let mut model = Model::new();
    let cyclic = model.bool("cyclic");
    let (x, y) = (model.int("x", 0..=400_000), model.int("y", 0..=400_000));
    model
        .require(cyclic.implies(x.ne(300_000)) & cyclic.implies(x.lt(y)) & cyclic.implies(y.lt(x)));
    let mut search = model.search();
    let guesses = [Atom::equal(cyclic.as_int(), 1), Atom::equal(x, 300_000), Atom::equal(y, 0)];
    let first = search.branch(InTurn(guesses.to_vec())).first().unwrap().unwrap();
    assert_eq!((first.get(cyclic), first.get(x), first.get(y)), (false, 300_000, 0));
}

#[derive(Clone)]
struct InTurn(Vec<Atom>);

impl Brancher for InTurn {
    fn decide(&mut self, choice: &mut Choice) -> Option<Atom> {
        self.0.iter().copied().find(|&atom| !choice.is_true(atom) && !choice.is_false(atom))
    }
}
