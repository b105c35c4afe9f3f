//! A model as text, for a person and for MiniZinc.

use backtrail::*;

values! { enum Drink { Tea, Milk } }

fn sample() -> Model {
    let mut model = Model::new();
    let (x, wet, drink) =
        (model.ints("x", 3, 0..=2), model.bool("wet"), model.var::<Drink>("drink"));
    let total = model.define("total", sum(&x) + 1);
    model.rule("a tour", circuit(&x));
    model.rule("ordered", x[0].lt(x[1]) & (x[1] + x[2]).ge(2) & (3 * x[0] - total).ne(-2));
    model.rule("tea when wet", wet.implies(drink.eq(Drink::Tea)));
    model.rule(
        "two\nlines",
        wet.iff((x[0] * (x[1] + 1) / 2).is_in([0, 2]) | !lex_less(&x[..1], &x[1..])),
    );
    model.rule("tasks", cumulative([(x[0], 2, 1), (x[1], 1, 2)], 2));
    model.rule("mine", relation([x[0], x[2]], |[a, b]| a != b));
    model.soft("small", 4, (count(&x, 2) + wet + x[0].ge(1)).le(element([2, 1, 3], x[2])));
    let deep = max([(x[0] - x[1]).abs(), x[2].into()]) % 2;
    model.rule("shared", (&deep + x[0]).le(2) | deep.eq(x[1]));
    model
}

#[test]
fn a_model_prints_as_its_rules() {
    insta::assert_snapshot!(sample());
}

#[test]
fn a_model_exports_as_minizinc() {
    insta::assert_snapshot!(sample().to_minizinc().unwrap());
}

#[test]
fn a_part_that_is_used_twice_at_each_level_is_written_once() {
    let mut model = Model::new();
    let bits = model.bools("bit", 60);
    model.require(bits.iter().fold(Rule::from(false), |odd, &bit| (&odd & !bit) | (!odd & bit)));
    assert!(model.to_string().len() < 6000 && model.to_minizinc().unwrap().len() < 12_000);
}

#[test]
fn what_cannot_be_exported_is_refused_by_name() {
    let mut model = Model::new();
    let x = model.ints("x", 2, 0..=999);
    model.rule("coprime", relation([x[0], x[1]], |[a, b]| (2..=a).all(|d| a % d + b % d > 0)));
    assert_eq!(model.to_minizinc(), Err(ExportError::Opaque("coprime".to_owned())));
    model.forget_written_rules();
    assert_eq!(model.to_minizinc(), Err(ExportError::Forgotten));
}
