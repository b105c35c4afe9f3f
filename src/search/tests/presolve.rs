//! Presolve keeps the solutions, and each inference follows from the rules and the facts that it names.

use std::collections::HashSet;

use super::models::{Sample, Values, accept, holds};
use crate::random::Random;
use crate::testing::HASTY;
use crate::*;

/// Four variables, auxiliary ones that stand for views and atoms, and random rules over them all.
fn with_auxiliaries(seed: u64, is_auxiliary: bool) -> (Model, Vec<Var>) {
    let (mut model, mut random) = (Model::new(), Random::new(seed));
    let mut declared = model.ints("x", 3, 0..=3);
    declared.push(model.bool("b").as_int());
    let mut sample = Sample::over(declared.clone(), Random::new(random.next()));
    for _ in 0..6 {
        let (other, atom) = (*random.pick(&sample.vars), sample.atom());
        let (is_flag, domain) = (random.one_in(2), -2..=random.within(2..=6));
        let var = match (is_flag, is_auxiliary) {
            (true, true) => model.auxiliary_bool("a").as_int(),
            (true, false) => model.bool("a").as_int(),
            (false, true) => model.auxiliary_int("a", domain),
            (false, false) => model.int("a", domain),
        };
        model.require(match random.below(4) {
            _ if is_flag => var.eq(1).iff(atom),
            0 => var.eq(3 - other),
            1 => var.eq(other + 1),
            _ => var.eq(other),
        });
        sample.vars.push(var);
        // Then the auxiliary variables before it cannot be numbered anew.
        declared.extend(random.one_in(12).then(|| model.int("late", 0..=1)));
    }
    (0..2).for_each(|_| model.require(sample.rule()));
    (model, declared)
}

#[test]
fn auxiliary_variables_go_and_the_solutions_stay() {
    let (mut gone, mut solvable) = (0, 0);
    for seed in super::seeds(1500) {
        let [(plain, expected), (lean, found)] = [false, true].map(|is_auxiliary| {
            let (model, declared) = with_auxiliaries(seed, is_auxiliary);
            let mut search = model.search();
            search.budgets(HASTY);
            let mut solutions =
                Vec::from_iter(search.solutions().map(|own| own.unwrap().values(&declared)));
            solutions.sort();
            let best = search
                .maximise(sum(&declared))
                .best()
                .unwrap()
                .map(|best| best.evaluate(sum(&declared)));
            let conflict = search
                .conflicting_rules()
                .unwrap()
                .map(|rules| Vec::from_iter(rules.iter().map(Label::index)));
            (model.size(), (solutions, best, conflict))
        });
        assert_eq!(found, expected, "seed {seed}");
        gone += plain.variables.saturating_sub(lean.variables);
        solvable += usize::from(!found.0.is_empty());
    }
    assert!(gone > 3000 && solvable > 300, "{gone} {solvable}");
}

#[test]
fn a_rule_that_is_used_twice_at_each_level_takes_linear_space() {
    let mut model = Model::new();
    let bits = model.bools("bit", 61);
    let (mut is_odd, mut count) = (Rule::from(bits[0]), Expr::from(bits[0]));
    for &bit in &bits[1..] {
        is_odd = (is_odd.clone() & !bit) | (!is_odd & bit);
        count = Expr::from(count.eq(0) & bit) + (count.ne(0) & !bit);
    }
    model.require(&is_odd);
    model.require(count.eq(&is_odd));
    assert!(model.size().constraints < 40 * bits.len(), "{:?}", model.size());
    let solution = model.search().first().unwrap().unwrap();
    assert_eq!(solution.values(&bits).iter().filter(|&&bit| bit).count() % 2, 1);
    assert_eq!((solution.evaluate(&is_odd), solution.evaluate(count)), (Some(1), Some(1)));
}

fn keep_apart(model: &mut Model, vars: &[Var]) {
    for (at, var) in vars.iter().enumerate() {
        vars[..at].iter().for_each(|other| model.require(var.ne(other)));
    }
}

#[test]
fn pairs_that_differ_are_searched_as_all_different_rules() {
    let mut pigeons = Model::new();
    let holes = pigeons.ints("hole", 30, 1..=29);
    keep_apart(&mut pigeons, &holes);
    assert_eq!(pigeons.search().node_limit(2).first(), Ok(None));

    let mut latin = Model::new();
    let square = latin.grid(4, 4, 1..=4);
    for line in square.rows().chain(square.cols()) {
        keep_apart(&mut latin, &Vec::from_iter(line));
    }
    assert_eq!(latin.search().kernel(Kernel::Portable).kernel_in_use(), Kernel::Portable);
    assert_eq!(latin.search().count(), Ok(576));
}

#[test]
fn aliases_and_cycles_are_settled_without_a_search() {
    let chain = |link: fn(Var, Var) -> Rule, ends: fn(Var, Var) -> Rule| {
        let mut model = Model::new();
        let x = model.ints("x", 100, 0..=1 << 40);
        x.windows(2).for_each(|pair| model.require(link(pair[0], pair[1])));
        model.require(ends(x[0], x[99]));
        model.search().node_limit(2).first()
    };
    assert_eq!(chain(|a, b| b.eq(a + 1), |first, last| last.ne(first + 99)), Ok(None));
    assert_eq!(chain(|a, b| a.lt(b), |first, last| max([first, last]).le(first + 98)), Ok(None));
}

#[test]
fn repeated_and_satisfied_constraints_are_set_aside() {
    let mut model = Model::new();
    let x = model.ints("x", 3, 0..=9);
    model.rule("fact", x[0].eq(4));
    model.rule("satisfied", x[0].ge(2) | (x[1] + x[2]).le(3));
    model.rule("stated", (x[1] - x[2]).ne(1));
    model.rule("repeated", (x[2] + 1).ne(x[1]));
    assert_eq!(model.size().constraints, 2);
}

/// Checks each inference that names only the sample's own variables.
struct Auditor {
    assignments: Vec<Values>,
    rules: Vec<Rule>,
    checked: HashSet<(Vec<usize>, Vec<i128>)>,
}

impl Auditor {
    fn check(&mut self, rules: Vec<&Label>, reason: Reason, conclusion: Option<Atom>) {
        let facts = Vec::from_iter(reason.iter().copied().chain(conclusion.map(|atom| !atom)));
        let rules = Vec::from_iter(rules.iter().map(|label| label.index()));
        if rules.is_empty()
            || facts.iter().any(|fact| fact.var().index() >= self.assignments[0].len())
            || !self.checked.insert((rules.clone(), facts.iter().map(|fact| fact.key()).collect()))
        {
            return;
        }
        let is_exception = |values: &&Values| {
            accept(&facts, values) && rules.iter().all(|&rule| holds(&self.rules[rule], values))
        };
        let exception = self.assignments.iter().find(is_exception);
        assert!(exception.is_none(), "rules {rules:?} and {facts:?} allow {exception:?}");
    }
}

impl Observer for Auditor {
    fn node(&mut self, node: &Node<'_>) {
        node.changes().for_each(|own| self.check(own.rules(), own.reason(), Some(own.atom())));
        node.failure()
            .into_iter()
            .for_each(|own| self.check(own.rules(), own.reason(), own.refused()));
    }
}

#[test]
fn the_rules_and_facts_that_an_inference_names_imply_it() {
    let mut checked = 0;
    for seed in super::seeds(600) {
        let Sample { model, assignments, rules, .. } = Sample::new(seed);
        // A user's own constraint may give wrong reasons.
        if model.to_string().contains("constraint(") {
            continue;
        }
        let mut search = model.search();
        search.learning(if seed % 2 == 0 { Learning::Auto } else { Learning::Off });
        search.budgets(HASTY).observe(Auditor { assignments, rules, checked: HashSet::new() });
        _ = search.node_limit(300).count();
        checked += search.take_observer::<Auditor>().unwrap().checked.len();
    }
    assert!(checked > 5000, "{checked}");
}
