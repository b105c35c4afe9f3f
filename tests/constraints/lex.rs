//! Lexicographic order.

use backtrail::testing::{Consistency, check_constraint};
use backtrail::{Model, lex_less, lex_less_eq};

use crate::root::left_at_root;

#[test]
fn is_domain_consistent() {
    for values in [0..=2, -(1 << 61)..=1 << 61] {
        check_constraint(Consistency::Domain, |case| {
            let vars = case.vars_in(0..=8, values.clone());
            let middle = (vars.len() + case.number(0..=2) as usize) / 2;
            let (xs, ys) = vars.split_at(middle.min(vars.len()));
            if case.number(0..=1) == 0 { lex_less(xs, ys) } else { lex_less_eq(xs, ys) }
        })
        .unwrap();
    }
}

#[test]
fn lists_compare_as_slices_do() {
    let lists: [&[i64]; 6] = [&[], &[1], &[1, -1], &[1, 2], &[1, 2, 0], &[2]];
    for (xs, ys) in lists.iter().flat_map(|xs| lists.map(|ys| (*xs, ys))) {
        let less = lex_less(xs.to_vec(), ys.to_vec());
        for (rule, holds) in [(less, xs < ys), (lex_less_eq(xs.to_vec(), ys.to_vec()), xs <= ys)] {
            let mut model = Model::new();
            model.rule("order", rule);
            assert_eq!(model.search().count(), Ok(holds.into()), "{xs:?} and {ys:?}");
        }
    }
}

#[test]
fn a_tail_out_of_order_forbids_a_tie() {
    let mut model = Model::new();
    let xs = [model.int("a", 0..=5), model.int("b", 7..=9)];
    let ys = [model.int("c", 0..=5), model.int("d", 0..=6)];
    model.rule("order", lex_less_eq(xs, ys));
    assert_eq!(left_at_root(&model), ["{0..4}", "{7..9}", "{1..5}", "{0..6}"]);
}

#[test]
fn one_long_row_comes_before_the_second() {
    let mut model = Model::new();
    let xs = model.ints("x", 20_000, 0..=1);
    model.rule("order", lex_less(&xs, (1..=20_000).map(|place| i64::from(place == 20_000))));
    assert_eq!(model.search().unique().unwrap().values(&xs), vec![0; 20_000]);
}
