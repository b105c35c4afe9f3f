//! Values near the ends of the range, which a model refuses to multiply.

use std::ops::RangeInclusive;

use super::*;
use crate::domain::{Domain, Var};
use crate::model::Model;
use crate::propagation::Constraint;
use crate::testing::{Consistency, check_constraint};

const LIMIT: i64 = Domain::LIMIT;
const ALL: RangeInclusive<i64> = -LIMIT..=LIMIT;

fn check_extremes<C: Constraint>(consistency: Consistency, new: fn(Var, Var, Var) -> C) {
    for [x, y, z] in [[ALL, ALL, ALL], [ALL, -3..=3, ALL], [-3..=3, ALL, ALL], [ALL, ALL, -3..=3]] {
        check_constraint(consistency, |case| {
            new(case.var_in(x.clone()), case.var_in(y.clone()), case.var_in(z.clone()))
        })
        .unwrap();
    }
}

#[test]
fn products_do_not_wrap() {
    check_extremes(Consistency::Sound, Product::new);
}

#[test]
fn quotients_do_not_wrap() {
    check_extremes(Consistency::Sound, Quotient::new);
}

#[test]
fn remainders_do_not_wrap() {
    check_extremes(Consistency::Sound, Remainder::new);
}

#[test]
fn powers_do_not_wrap() {
    check_extremes(Consistency::Bounds, Power::new);
}

#[test]
fn power_is_defined_at_the_edges() {
    assert_eq!([power(0, 0), power(0, 200), power(0, -1)], [Some(1), Some(0), None]);
    assert_eq!([power(-1, -3), power(-1, -4), power(1, -4)], [Some(-1), Some(1), Some(1)]);
    assert_eq!([power(2, -1), power(-2, -1), power(-3, 3)], [Some(0), Some(0), Some(-27)]);
    assert_eq!(power(2, 126), Some(1 << 126));
    assert_eq!([power(-2, LIMIT), power(-2, LIMIT - 1)], [Some(i128::MAX), Some(i128::MIN)]);
}

#[test]
fn roots_are_exact_around_small_and_huge_powers() {
    use interval::Interval;
    for exponent in 2..=61 {
        let largest = power::roots(Interval::point(LIMIT), exponent).max;
        assert!(power(largest + 1, exponent) > Some(LIMIT.into()));
        for base in [2, largest.midpoint(2), largest] {
            let exact = i64::try_from(power(base, exponent).unwrap()).unwrap();
            assert_eq!(power::roots(Interval::point(exact), exponent), Interval::point(base));
            assert!(power::roots(Interval::point(exact - 1), exponent).is_empty());
            assert!(power::roots(Interval::point(exact + 1), exponent).is_empty());
        }
    }
}

#[test]
fn every_way_to_write_a_huge_power_is_found() {
    let mut model = Model::new();
    let (x, y, z) = (model.int("x", ALL), model.int("y", ALL), model.int("z", 1 << 60..=1 << 60));
    model.rule("x ^ y = z", Power::new(x, y, z));
    // 60 has twelve divisors, and the eight even ones take a negative base too.
    assert_eq!(model.search().count(), Ok(20));
}
