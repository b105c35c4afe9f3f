//! Sound constraints pass, at their own strength and no higher.

use backtrail::testing::{Consistency, FaultKind, check_constraint};
use backtrail::{
    Changes, Conflict, Constraint, Domain, Domains, Setup, Strength, Var, Wake, all_different,
    all_different_with, any,
};

use crate::specimen::{Specimen, at_most, equal, meaning};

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

#[test]
fn a_meaning_alone_is_sound() {
    let even_sum = |x: &[i64]| x.iter().sum::<i64>() % 2 == 0;
    check_constraint(Consistency::Sound, |case| meaning(case.vars(0..=4), even_sum)).unwrap();
}

#[test]
fn true_claims_and_exact_reasons_pass() {
    check_constraint(Consistency::Domain, at_most).unwrap();
    check_constraint(Consistency::Bounds, equal).unwrap();
}

/// With holes, a bound's only support may be a value that another variable does not have.
#[test]
fn a_bound_may_be_supported_by_a_hole() {
    check_constraint(Consistency::Bounds, |case| Specimen {
        propagate: |x, domains| {
            for &var in x {
                let rest = |bound: fn(&_, _) -> i64| {
                    x.iter().map(|&other| bound(domains, other)).sum::<i64>() - bound(domains, var)
                };
                let (least, most) = (rest(Domains::min), rest(Domains::max));
                domains.set_min(var, -most)?;
                domains.set_max(var, -least)?;
            }
            Ok(())
        },
        ..meaning(case.vars(0..=4), |x| x.iter().sum::<i64>() == 0)
    })
    .unwrap();
}

#[test]
fn clauses_of_a_dozen_booleans_pass() {
    check_constraint(Consistency::Domain, |case| any(case.bools(0..=12))).unwrap();
}

#[test]
fn a_rule_with_hidden_variables_passes() {
    check_constraint(Consistency::Sound, |case| {
        let (x, y, z) = (case.var(), case.var(), case.var());
        (x * y).le(z + case.number(-3..=3)) | case.bool().iff(at_most(case))
    })
    .unwrap();
}

#[test]
fn inferences_from_two_overlapping_rules_pass() {
    check_constraint(Consistency::Sound, |case| {
        let x = case.vars_in(6..=6, 1..=4);
        all_different(&x[..4]) & all_different(&x[2..])
    })
    .unwrap();
}

#[test]
fn a_grid_from_the_model_passes() {
    check_constraint(Consistency::Domain, |case| any(case.model().bool_grid(2, 3).cells()))
        .unwrap();
}

/// At most one flag is true. It looks only at those that have changed.
#[derive(Clone)]
struct AtMostOne(Vec<Var>, Changes);

impl Constraint for AtMostOne {
    fn scope(&self) -> Vec<Var> {
        self.0.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        values.iter().filter(|&&value| value == 1).count() <= 1
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.1 = setup.track(&self.0, Wake::Fixed);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        while let Some(changed) = domains.next_change(self.1) {
            if domains.value(self.0[changed]) == Some(1) {
                (0..self.0.len())
                    .filter(|&at| at != changed)
                    .try_for_each(|at| domains.remove(self.0[at], 1))?;
            }
        }
        Ok(())
    }
}

#[test]
fn a_constraint_that_tracks_its_changes_misses_none() {
    check_constraint(Consistency::Domain, |case| {
        AtMostOne(case.vars_in(0..=5, 0..=2), Default::default())
    })
    .unwrap();
}
