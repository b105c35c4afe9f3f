//! How a rule is worded does not decide what it costs, or what it is called.

use backtrail::trace::TextTrace;
use backtrail::{Model, Rule, sum};

use crate::random_rules::{Maker, brute_force};

/// The trace of the root.
fn root(model: &Model) -> String {
    let mut search = model.search();
    search.observe(TextTrace::new(Vec::<u8>::new())).step().unwrap();
    String::from_utf8(search.take_observer::<TextTrace<Vec<u8>>>().unwrap().finish().unwrap())
        .unwrap()
}

#[test]
fn a_part_that_two_rules_have_is_one_variable() {
    let mut model = Model::new();
    let (x, y, [a, b]) =
        (model.int("x", 0..=99), model.int("y", 0..=99), ["a", "b"].map(|name| model.bool(name)));
    let parts: [fn(_, _) -> Rule; 3] = [
        |x: backtrail::Var, y| x.eq(y),
        |x, y| (x * y).gt(50),
        |x, y| (x - y).abs().lt(9) & x.gt(3),
    ];
    for part in parts {
        let mut model = model.clone();
        model.require(sum([part(x, y), a.into(), b.into()]).eq(3));
        model.require(sum([part(x, y), a.into(), b.into()]).le(2));
        let mut search = model.search();
        assert_eq!((search.count(), search.stats().nodes), (Ok(0), 1));
    }
}

#[test]
fn a_shared_part_outlives_the_rule_that_first_had_it() {
    let mut model = Model::new();
    let (x, y) = (model.int("x", 0..=9), model.int("y", 0..=9));
    model.rule("harmless", (x * y).le(80));
    model.rule("large", (x * y).ge(10));
    model.rule("small", x.le(1));
    let conflict = model.search().conflicting_rules().unwrap().unwrap();
    assert_eq!(conflict.iter().map(ToString::to_string).collect::<Vec<_>>(), ["large", "small"]);
}

#[test]
fn rules_that_repeat_their_parts_have_the_solutions_of_brute_force() {
    for seed in 0..300 {
        let (mut maker, mut model) = Maker::with_model(seed);
        let [(a, is_a), (b, is_b), (c, is_c)] = [(); 3].map(|()| maker.rule(2));
        model.require(a.iff(&b & &c) | (&b ^ &c ^ &a) & !&c);
        model.require(sum([&a, &b, &c]).ne(2) | a.implies(&b));
        let expected = brute_force(&model, |at| {
            let (a, b, c) = (is_a(at), is_b(at), is_c(at));
            (a == (b && c) || (b ^ c ^ a) && !c) && !(a && !b && c)
        });
        assert_eq!(model.search().count(), Ok(expected.len() as u64), "seed {seed}");
    }
}

#[test]
fn gates_need_no_helper() {
    let mut model = Model::new();
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|name| model.bool(name));
    model.rule("gate", a.iff(b & c) & a.implies(b ^ d) & a);
    let text = root(&model);
    assert!(text.contains("d = false") && !text.contains('('), "{text}");
}

#[test]
fn a_cycle_of_differences_is_refuted_at_once() {
    let mut model = Model::new();
    let x = model.ints("x", 3, 0..=1 << 50);
    model.rule("first", x[0].lt(x[1]));
    model.rule("spare", x[0].le(x[2] + 5));
    model.rule("second", x[1].eq(x[2] - 2));
    model.rule("third", x[2].le(x[0]));
    let conflict = model.search().conflicting_rules().unwrap().unwrap();
    assert_eq!(
        conflict.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["first", "second", "third"]
    );
}

#[test]
fn grids_edges_and_links_can_be_named() {
    let mut model = Model::new();
    let (size, wall) = (model.named("size").grid(2, 2, 1..=4), model.named("wall").edges(1, 1));
    let line = model.named("line").links(2, 2);
    assert_eq!(model.name(size[(1, 0)]), "size.r2c1");
    assert_eq!(model.name(wall.around((0, 0))[0]), "top of wall.r1c1");
    assert_eq!(model.name(line.between((1, 1), (0, 1))), "line.r1c2–r2c2");
}

#[test]
fn a_refused_rule_leaves_nothing_behind() {
    let mut model = Model::new();
    let (x, y, foreign) =
        (model.int("x", 0..=3), model.int("y", 0..=3), Model::new().int("z", 0..=1));
    let error = model.try_rule("bad", x.eq(1) & (x * y).eq(y + 7) & foreign.eq(0)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "rule \"bad\" cannot be used: it uses a variable of another model"
    );
    model.try_rule("good", (x * y).gt(y + 1)).unwrap();
    assert_eq!((model.rules().len(), model.search().count()), (1, Ok(5)));
}
