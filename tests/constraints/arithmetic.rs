//! Products, quotients, remainders, powers, absolute values, minima and maxima.

use backtrail::testing::{Consistency, check_constraint};
use backtrail::{Model, Rule, Var, max, min};

use crate::root::left_at_root;

type Operation = fn(Var, Var, Var) -> Rule;
type Bounds = (i64, i64);

const PRODUCT: Operation = |x, y, z| (x * y).eq(z);
const SQUARE: Operation = |x, _, z| (x * x).eq(z);
const QUOTIENT: Operation = |x, y, z| (x / y).eq(z);
const REMAINDER: Operation = |x, y, z| (x % y).eq(z);
const POWER: Operation = |x, y, z| x.pow(y).eq(z);
const ABS: Operation = |x, _, z| x.abs().eq(z);
const MIN: Operation = |x, y, z| min([x, y]).eq(z);
const MAX: Operation = |x, y, z| max([x, y]).eq(z);

fn check(consistency: Consistency, operation: Operation, reaches: &[[i64; 3]]) {
    for reach in reaches {
        check_constraint(consistency, |case| {
            let [x, y, z] = reach.map(|reach| case.var_in(-reach..=reach));
            operation(x, y, z)
        })
        .unwrap();
    }
}

fn model(operation: Operation, bounds: [Bounds; 3]) -> Model {
    let mut model = Model::new();
    let [x, y, z] = [("x", 0), ("y", 1), ("z", 2)].map(|(name, at)| {
        let (min, max) = bounds[at];
        model.int(name, min..=max)
    });
    model.rule("the operation", operation(x, y, z));
    model
}

fn left(operation: Operation, bounds: [Bounds; 3]) -> Vec<String> {
    left_at_root(&model(operation, bounds))
}

#[test]
fn product_and_division_pass_the_kit() {
    for operation in [PRODUCT, QUOTIENT, REMAINDER] {
        check(Consistency::Sound, operation, &[[4, 4, 4], [30, 4, 9], [1 << 20; 3]]);
    }
}

#[test]
fn power_and_abs_are_bounds_consistent() {
    check(Consistency::Bounds, POWER, &[[4, 4, 4], [9, 4, 90], [1, 1 << 20, 2], [2, 60, 1 << 20]]);
    check(Consistency::Bounds, ABS, &[[4, 0, 4], [1 << 20, 0, 1 << 20]]);
}

#[test]
fn min_and_max_are_bounds_consistent() {
    check_constraint(Consistency::Bounds, |case| min(case.vars(1..=4)).eq(case.var())).unwrap();
    check_constraint(Consistency::Bounds, |case| max(case.vars(1..=4)).eq(case.var())).unwrap();
}

#[test]
fn each_means_what_it_does_in_rust() {
    type Meaning = fn(i64, i64) -> Option<i64>;
    let power: Meaning = |x, y| match x.pow(y.unsigned_abs() as u32) {
        power if y < 0 => 1i64.checked_div(power),
        power => Some(power),
    };
    let meanings: [(Operation, Meaning); 8] = [
        (PRODUCT, i64::checked_mul),
        (SQUARE, |x, _| Some(x * x)),
        (QUOTIENT, i64::checked_div),
        (REMAINDER, i64::checked_rem),
        (POWER, power),
        (ABS, |x, _| Some(x.abs())),
        (MIN, |x, y| Some(x.min(y))),
        (MAX, |x, y| Some(x.max(y))),
    ];
    for (operation, meaning) in meanings {
        let model = model(operation, [(-13, 13), (-6, 6), (-200, 200)]);
        let mut search = model.search();
        let mut found: Vec<_> =
            search.solutions().map(|s| s.unwrap().values(model.vars())).collect();
        found.sort();
        let pairs = (-13..=13).flat_map(|x| (-6..=6).map(move |y| (x, y)));
        let triples = pairs.filter_map(|(x, y)| Some(vec![x, y, meaning(x, y)?]));
        assert_eq!(found, triples.filter(|triple| triple[2].abs() <= 200).collect::<Vec<_>>());
    }
}

#[test]
fn operands_are_narrowed_from_the_result() {
    assert_eq!(left(PRODUCT, [(-2, 99), (-3, 3), (10, 12)]), ["{4..12}", "{1..3}", "{10..12}"]);
    assert_eq!(left(SQUARE, [(-2, 99), (0, 0), (5, 50)]), ["{3..7}", "{0}", "{9..49}"]);
    assert_eq!(
        left(QUOTIENT, [(20, 30), (-99, 99), (-6, -4)]),
        ["{20..30}", "{-7..-3}", "{-6..-4}"]
    );
    assert_eq!(left(REMAINDER, [(-99, 99), (7, 7), (3, 4)]), ["{3..95}", "{7}", "{3, 4}"]);
    assert_eq!(left(REMAINDER, [(20, 20), (0, 99), (6, 6)]), ["{20}", "{7..14}", "{6}"]);
    assert_eq!(left(POWER, [(2, 2), (-9, 60), (5, 1000)]), ["{2}", "{3..9}", "{8..512}"]);
    assert_eq!(left(ABS, [(-2, 99), (0, 0), (3, 5)]), ["{3..5}", "{0}", "{3..5}"]);
    assert_eq!(left(MAX, [(0, 3), (0, 9), (5, 7)]), ["{0..3}", "{5..7}", "{5..7}"]);
}

#[test]
fn a_remainder_is_never_its_own_divisor() {
    let model = model(|x, y, _| (x % y).eq(y), [(0, 1 << 60), (1, 1 << 60), (0, 0)]);
    assert_eq!(model.search().node_limit(10).count(), Ok(0));
}

#[test]
fn a_million_has_its_49_divisors() {
    let (factor, million) = ((1, 1_000_000_000), (1_000_000, 1_000_000));
    assert_eq!(model(PRODUCT, [factor, factor, million]).search().count(), Ok(49));
}
