//! The constraints that comparisons and logic are lowered to, each through the kit at its strength.

use backtrail::testing::{Case, Consistency, check_constraint};
use backtrail::{Atom, Expr, Kernel, Model, Relation, Rule, all_different, any, sum, xor};

fn check(consistency: Consistency, rule: impl Fn(&mut Case) -> Rule) {
    check_constraint(consistency, |case| rule(case)).unwrap();
}

/// A rule alone, half-reified and reified.
fn check_in_every_context(consistency: Consistency, rule: impl Fn(&mut Case) -> Rule) {
    check(consistency, &rule);
    check(consistency, |case| !rule(case));
    check(consistency, |case| case.bool().implies(rule(case)));
    check(consistency, |case| case.bool().iff(rule(case)));
}

fn weighted(case: &mut Case, most: i64) -> Expr {
    let vars = case.vars(0..=4);
    sum(vars.iter().map(|var| var * case.number(-most..=most)).collect::<Vec<_>>())
}

fn atoms(case: &mut Case) -> Vec<Atom> {
    let relations = [Relation::Equal, Relation::NotEqual, Relation::AtMost, Relation::AtLeast];
    let vars = case.vars_in(0..=5, -2..=2);
    vars.into_iter()
        .map(|var| Atom::new(var, relations[case.number(0..=3) as usize], case.number(-2..=2)))
        .collect()
}

#[test]
fn linear_inequalities() {
    check_in_every_context(Consistency::Domain, |case| weighted(case, 5).le(case.number(-9..=9)));
}

#[test]
fn linear_equations() {
    check_in_every_context(Consistency::Sound, |case| weighted(case, 5).eq(case.number(-9..=9)));
    check(Consistency::Bounds, |case| weighted(case, 1).eq(case.number(-9..=9)));
    check(Consistency::Domain, |case| weighted(case, 5).ne(case.number(-9..=9)));
}

#[test]
fn equalities_of_two_variables() {
    check_in_every_context(Consistency::Domain, |case| {
        case.var().eq(case.var() * (2 * case.number(0..=1) - 1) + case.number(-2..=2))
    });
}

#[test]
fn membership() {
    check_in_every_context(Consistency::Domain, |case| {
        let runs: Vec<_> = (0..case.number(0..=3)).map(|_| case.number(-9..=9)).collect();
        case.var().is_in(backtrail::Domain::from_ranges(
            runs.iter().map(|&start| start..=start + start.pow(4)),
        ))
    });
}

#[test]
fn clauses() {
    check_in_every_context(Consistency::Domain, |case| any(atoms(case)));
}

#[test]
fn exclusive_or() {
    check_in_every_context(Consistency::Domain, |case| xor(atoms(case)));
}

#[test]
fn a_global_rule_can_be_nested() {
    check_in_every_context(Consistency::Sound, |case| all_different(case.vars(0..=4)));
}

#[test]
fn a_huge_gap_is_stepped_over() {
    let mut model = Model::new();
    let x = model.int("x", 0..=1 << 50);
    model.require(x.is_in([i64::MIN, 3, 1 << 40, i64::MAX]));
    assert_eq!(model.search().count(), Ok(2));
}

#[test]
fn an_offset_in_all_different_needs_no_helper() {
    let mut model = Model::new();
    let (x, y) = (model.int("x", 1..=2), model.int("y", 3..=5));
    model.rule("apart", all_different([x + 3, y + 0]));
    let mut search = model.search();
    search
        .assume([Atom::equal(x, 1)])
        .observe(backtrail::trace::TextTrace::new(Vec::<u8>::new()))
        .step()
        .unwrap();
    let trace: backtrail::trace::TextTrace<Vec<u8>> = search.take_observer().unwrap();
    assert_eq!(
        String::from_utf8(trace.finish().unwrap()).unwrap(),
        "#0 root\n  x = 1: given\n  y ≠ 4: apart, since x = 1\n"
    );
}

#[test]
fn givens_written_as_rules_keep_a_network_packed_and_its_tree_the_same() {
    let mut model = Model::new();
    let square = model.grid(5, 5, 1..=5);
    square.lines().for_each(|line| model.require(all_different(line)));
    model.require(square[(0, 0)].eq(2) & square[(1, 1)].gt(3) & square[(2, 0)].ne(1));
    let mut search = model.search();
    let outcomes = [Kernel::Off, Kernel::Portable].map(|kernel| {
        assert_eq!(search.kernel(kernel).kernel_in_use(), kernel);
        (search.count(), search.stats())
    });
    assert_eq!(outcomes[0], outcomes[1]);
}
