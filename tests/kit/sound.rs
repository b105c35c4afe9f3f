//! Sound constraints pass, at their own strength and no higher.

use backtrail::testing::{Consistency, FaultKind, check_constraint};
use backtrail::{Domain, Strength, all_different_with};

#[test]
fn all_different_is_sound_at_every_strength() {
    for strength in [Strength::Check, Strength::Forward, Strength::Singles] {
        let check = |consistency| {
            check_constraint(consistency, |case| all_different_with(case.vars(0..=5), strength))
        };
        check(Consistency::Sound).unwrap();
        assert_eq!(check(Consistency::Domain).unwrap_err().kind(), FaultKind::WeakerThanClaimed);
    }
}

#[test]
fn full_all_different_leaves_only_supported_values() {
    for values in [1..=5, -Domain::LIMIT..=Domain::LIMIT] {
        check_constraint(Consistency::Domain, |case| {
            all_different_with(case.vars_in(0..=6, values.clone()), Strength::Full)
        })
        .unwrap();
    }
}
