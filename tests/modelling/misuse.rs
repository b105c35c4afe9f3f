//! Misuse is a panic that names the rule.

use std::panic::{AssertUnwindSafe, catch_unwind};

use backtrail::{Domain, Expr, Model, Rule, Var, all_different, element, max};

fn refusal(rule: impl FnOnce(Var, Var) -> Rule) -> String {
    let mut model = Model::new();
    let (x, stranger) = (model.int("x", 0..=Domain::LIMIT), Model::new().int("x", 0..=1));
    let panic =
        catch_unwind(AssertUnwindSafe(|| model.rule("mine", rule(x, stranger)))).unwrap_err();
    let message = panic.downcast::<String>().unwrap();
    message.strip_prefix("rule \"mine\" cannot be used: ").unwrap().to_owned()
}

#[test]
fn a_stranger_is_found_wherever_it_hides() {
    let rules: [fn(Var, Var) -> Rule; 5] = [
        |x, stranger| (x + 0 * stranger).eq(1),
        |x, stranger| x.abs().eq(stranger),
        |x, stranger| x.ge(0) | !stranger.is_in([1]),
        |x, stranger| element(Vec::<Var>::new(), stranger).eq(x),
        |x, stranger| all_different([x + 0, stranger + 1]),
    ];
    for rule in rules {
        assert_eq!(refusal(rule), "it uses a variable of another model");
    }
}

#[test]
fn arithmetic_that_could_overflow_is_refused() {
    assert_eq!(
        refusal(|x, _| (x * x).lt(5)),
        "(x × x) could overflow: values must stay within ±2^61"
    );
    assert_eq!(
        refusal(|x, _| (x + 1).abs().lt(5)),
        "(x + 1) could overflow: values must stay within ±2^61"
    );
    assert_eq!(
        refusal(|x, _| all_different([x + 1, x + 0])),
        "(x + 1) could overflow: values must stay within ±2^61"
    );
    assert_eq!(
        refusal(|x, _| (x * i64::MAX * 2).lt(5)),
        "a coefficient or a constant in it overflows"
    );
    assert_eq!(refusal(|x, _| (x * i64::MAX + x).lt(5)), "a sum in it could overflow");
    assert!(refusal(|x, _| Expr::from(2).pow(x).lt(5)).contains("could overflow"));
}

#[test]
fn the_largest_of_nothing_is_refused() {
    assert_eq!(
        refusal(|x, _| max(Vec::<Var>::new()).eq(x)),
        "it takes the smallest or the largest of no values"
    );
}

#[test]
fn deep_nesting_is_refused_rather_than_overflow_the_stack() {
    let nested = |depth| move |x: Var, _| (0..depth).fold(x.eq(0), |rule, _| !(rule & x.eq(1)));
    assert!(refusal(nested(100_000)).starts_with("it is nested more than 256 deep"));
    assert!(
        refusal(|x, _| (0..100_000).fold(x.abs(), |e, _| e.abs()).eq(1))
            .starts_with("it is nested")
    );
    let mut model = Model::new();
    let x = model.int("x", 0..=1);
    model.require(nested(120)(x, x));
    assert_eq!(model.search().count(), Ok(1));
}

#[test]
#[should_panic(expected = "2×2 boxes do not tile a 3×3 grid")]
fn boxes_must_tile_their_grid() {
    let _ = Model::new().grid(3, 3, 0..=1).boxes(2, 2);
}
