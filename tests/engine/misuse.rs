//! Misuse is a panic that says what was wrong, and odd but legal models are solved.

use backtrail::{Atom, Brancher, Choice, Model, Var, all_different};

#[test]
#[should_panic(expected = "variable \"x\" has an empty domain")]
fn an_empty_domain() {
    Model::new().int("x", 3..3);
}

#[test]
#[should_panic(expected = "values must be within")]
fn a_domain_beyond_the_limit() {
    Model::new().int("x", 0..=i64::MAX);
}

#[test]
#[should_panic(expected = "rule \"mixed\" cannot be used: it uses a variable of another model")]
fn a_variable_of_a_diverged_clone_in_a_rule() {
    let mut model = Model::new();
    let x = model.int("x", 1..=2);
    let stranger = model.clone().int("y", 1..=2);
    model.int("y", 1..=2);
    model.rule("mixed", all_different([x, stranger]));
}

#[test]
#[should_panic(expected = "an assumption is about a variable of another model")]
fn a_stranger_in_an_assumption() {
    let (mut model, mut other) = (Model::new(), Model::new());
    model.int("x", 1..=2);
    model.search().assume([Atom::equal(other.int("x", 1..=2), 1)]);
}

#[test]
#[should_panic(expected = "a brancher chose x ≤ 2, which is settled already")]
fn a_decision_that_decides_nothing() {
    #[derive(Clone)]
    struct Idle(Var);
    impl Brancher for Idle {
        fn decide(&mut self, _: &mut Choice) -> Option<Atom> {
            Some(Atom::at_most(self.0, 2))
        }
    }
    let mut model = Model::new();
    let x = model.int("x", 1..=2);
    let _ = model.search().branch(Idle(x)).first();
}

#[test]
fn a_model_without_variables_has_one_solution() {
    let mut model = Model::new();
    model.require(all_different(Vec::<Var>::new()));
    assert_eq!(model.search().count(), Ok(1));
}
