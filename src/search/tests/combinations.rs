//! One differential test for the features in combination: a random model of all the built-in rules, random
//! options, and a random sequence of queries on one search.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::models::Sample;
use super::session::Session;
use crate::random::Random;
use crate::search::Budgets;
use crate::testing::{Case, Consistency, HASTY, check_constraint};
use crate::*;

const SEEDS: u64 = 400;
const SEARCHES_OF_A_MODEL: usize = 4;
const QUERIES_OF_A_SEARCH: usize = 8;

fn budgets(random: &mut Random) -> Budgets {
    let mut small = || 1 + random.below(4);
    let varied = Budgets {
        quick_network_failures: small(),
        quick_failures: small(),
        plain_work: 100 * small(),
        restart_unit: small(),
        first_rest: small(),
        first_trial: small(),
        patience: small() - 1,
        neighbourhood_failures: small(),
        clauses: 4 * small() as usize,
        nodes_before_a_race: 4 * small(),
        jobs_in_a_part: small(),
        slice: 8 << small(),
        relaxation_wait: 1 << (4 * small() - 4),
        least_worth: (small() % 2) as f64,
    };
    *random.pick(&[HASTY, varied, varied, Budgets::default()])
}

struct Idle;

impl Observer for Idle {
    fn node(&mut self, node: &Node<'_>) {
        node.changes().for_each(|change| _ = change.reason());
    }
}

fn search(model: &Model, vars: &[Var], mut random: Random) -> Search {
    use Learning::*;
    let mut search = model.search();
    search.budgets(budgets(&mut random)).keep_learnt(random.one_in(2));
    search.learning(*random.pick(&[Auto, Auto, Auto, On, Off]));
    let values = [ValueOrder::Max, ValueOrder::LowerHalf, ValueOrder::NotMin, ValueOrder::Random];
    let order = [Order::Input, Order::FewestValues, Order::ConflictWeighted, Order::Random];
    let (values, order) = (*random.pick(&values), *random.pick(&order));
    let branching = Branching::on(&vars[random.index(3)..]).order(order).values(values);
    match random.below(16) {
        0 => search.branch(branching),
        1 => search.branch(branching).restarts(Restarts::luby(1)),
        2 => search.restarts(Restarts::linear(1)),
        3 | 4 => search.order(order),
        5 | 6 => search.suggest(branching),
        7 => search.strategy(*random.pick(&[Strategy::Naive, Strategy::Forward])),
        8 => search.observe(Idle),
        _ => &mut search,
    };
    search
}

fn run(seed: u64) {
    let mut sample = Sample::new(seed);
    for _ in 0..SEARCHES_OF_A_MODEL {
        let (mut model, vars) = (sample.model.clone(), sample.vars.clone());
        let mut answer = vars.clone();
        if sample.random.one_in(3) {
            answer.retain(|_| !sample.random.one_in(3));
            model.answer::<i64>(&answer);
        }
        let random = Random::new(sample.random.next());
        let setting = || search(&model, &vars, random.clone());
        let mut session = Session::new(&mut sample, answer, &setting);
        (0..QUERIES_OF_A_SEARCH).for_each(|_| session.ask());
    }
}

#[test]
fn any_sequence_of_queries_agrees_with_brute_force() {
    let fails = |&seed: &u64| catch_unwind(AssertUnwindSafe(|| run(seed))).is_err();
    let failed: Vec<u64> = super::seeds(SEEDS).filter(fails).collect();
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
}

#[test]
fn every_built_in_rule_passes_the_kit_though_its_variables_repeat() {
    for seed in super::seeds(SEEDS).step_by(100) {
        let mut random = Random::new(seed);
        let build = |case: &mut Case| {
            let mut vars = case.vars_in(2..=4, -1..=4);
            vars.extend_from_within(..);
            Sample::over(vars, Random::new(random.next())).built_in()
        };
        check_constraint(Consistency::Sound, build)
            .unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
    }
}
