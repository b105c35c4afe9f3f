//! Whatever the options, a search gives brute force's solutions, sound reasons and exact undo.

use std::collections::HashMap;

use backtrail::{
    Atom, Cause, Domain, Domains, Model, Node, NotUnique, Observer, Order, Outcome, Restarts,
    Search, Step, Strategy, Strength, Var, all_different_with,
};
use fastrand::Rng;

use crate::networks::{Network, extend_all, sorted_solutions};

/// Over one word, a bitset or bounds with gaps, and now and then with a variable twice in a rule.
fn network(rng: &mut Rng, most_vars: usize) -> Network {
    let spread = [1, 1, 50, 1_000_000_000][rng.usize(..4)];
    let mut values: Vec<i64> = (-2..rng.i64(0..=3)).map(|step| step * spread).collect();
    if rng.bool() {
        // Around the edges of words.
        values =
            rng.choose_multiple([-65, -64, -63, -1, 0, 1, 62, 63, 64, 65, 127, 128], values.len());
        values.sort();
    }
    let mut network = Network::random(rng, most_vars, &values);
    if let Some(scope) =
        network.scopes.first_mut().filter(|scope| scope.len() > 1 && rng.u8(0..20) == 0)
    {
        scope[0] = scope[1];
    }
    network
}

fn search(rng: &mut Rng, network: &Network) -> (Search, Vec<Var>) {
    let strengths = [Strength::Check, Strength::Forward, Strength::Singles, Strength::Full];
    let (mut search, vars) = network.search(strengths.get(rng.usize(..5)).copied());
    search.strategy(
        [Strategy::Naive, Strategy::Forward].get(rng.usize(..8)).copied().unwrap_or_default(),
    );
    if let Some(&order) =
        [Order::Input, Order::FewestValues, Order::ConflictWeighted].get(rng.usize(..4))
    {
        search.order(order);
    }
    if let Some(&restarts) = [Restarts::luby(1), Restarts::geometric(1, 1.05)].get(rng.usize(..4)) {
        search.restarts(restarts);
    }
    (search, vars)
}

#[test]
fn every_question_agrees_with_brute_force() {
    let mut restarts_among_solutions = 0;
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let network = network(rng, 6);
        let ((mut search, vars), expected) = (search(rng, &network), network.brute_force());
        assert_eq!(sorted_solutions(&mut search, &vars), expected, "seed {seed}");
        restarts_among_solutions += search.stats().restarts.min(search.stats().solutions);
        assert_eq!(search.smallest().unwrap().map(|s| s.values(&vars)).as_ref(), expected.first());
        assert_eq!(search.count(), Ok(expected.len() as u64), "seed {seed}");
        match (search.unique(), expected.len()) {
            (Ok(only), 1) => assert_eq!(only.values(&vars), expected[0]),
            (Err(NotUnique::Several(one, other)), 2..) => {
                assert!(!one.differences(&other).is_empty())
            }
            (Err(NotUnique::None), 0) => assert_eq!(search.first(), Ok(None)),
            unexpected => panic!("seed {seed}: {unexpected:?}"),
        }
    }
    assert!(restarts_among_solutions > 1000);
}

#[test]
fn full_filtering_leaves_exactly_the_supported_values() {
    struct Root(Option<Vec<Domain>>);
    impl Observer for Root {
        fn node(&mut self, node: &Node) {
            self.0 = node.failure().is_none().then(|| all_domains(node.model(), node.domains()));
        }
    }
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let spread = [1, 30, 1 << 40][rng.usize(..3)];
        let domain = |rng: &mut Rng| (0..rng.usize(1..5)).map(|_| rng.i64(0..7) * spread).collect();
        let domains: Vec<Vec<i64>> = (0..rng.usize(1..7)).map(|_| domain(rng)).collect();
        let network =
            Network { scopes: vec![(0..domains.len()).collect()], domains, assumptions: vec![] };
        let solutions = network.brute_force();
        let supported =
            (0..network.domains.len()).map(|var| solutions.iter().map(|s| s[var]).collect());
        let (mut search, _) = network.search(Some(Strength::Full));
        search.observe(Root(None)).step().unwrap();
        let expected = (!solutions.is_empty()).then(|| supported.collect());
        assert_eq!(search.take_observer::<Root>().unwrap().0, expected, "seed {seed}");
    }
}

#[test]
fn each_strength_sees_more_than_the_one_before() {
    let root = |domains: &[&[i64]], strength| {
        let mut model = Model::new();
        let vars: Vec<Var> = domains.iter().map(|&domain| model.int("x", domain)).collect();
        model.require(all_different_with(vars, strength));
        matches!(model.search().step().unwrap(), Step::Solved(_) | Step::Failed)
    };
    let strengths = [Strength::Check, Strength::Forward, Strength::Singles, Strength::Full];
    let settled = |domains: &[&[i64]]| strengths.map(|strength| root(domains, strength));
    assert_eq!(settled(&[&[1], &[1], &[2, 3]]), [true; 4]);
    assert_eq!(settled(&[&[1], &[1, 2]]), [false, true, true, true]);
    assert_eq!(settled(&[&[1, 2, 3, 4], &[1, 2], &[1, 2], &[1, 2]]), [false, false, true, true]);
    assert_eq!(settled(&[&[1, 2], &[1, 2], &[1, 2]]), [false, false, false, true]);
}

fn all_domains(model: &Model, domains: &Domains) -> Vec<Domain> {
    model.vars().map(|var| domains.domain(var)).collect()
}

/// Replays every change on plain copies of the domains, and checks every reason by brute force.
struct Auditor {
    network: Network,
    vars: Vec<Var>,
    at_node: HashMap<u64, Vec<Domain>>,
    backtracks: usize,
}

impl Auditor {
    fn check(&self, now: &[Domain], cause: Cause, reason: &[Atom], conclusion: Option<Atom>) {
        let rules = match cause {
            Cause::Rule(rule) => vec![rule],
            Cause::Rules(rule, partner) => vec![rule, partner],
            _ => return assert!(reason.is_empty()),
        };
        let is_true =
            |atom: &Atom| now[atom.var().index()].values().all(|value| atom.accepts(value));
        assert!(reason.iter().all(is_true), "{reason:?} did not hold in {now:?}");
        let scopes = rules
            .iter()
            .map(|rule| self.network.scopes[rule.to_string().parse::<usize>().unwrap()].clone());
        let premises = reason.iter().copied().chain(conclusion.map(|atom| !atom));
        let counterexamples = Network {
            domains: vec![],
            scopes: scopes.collect(),
            assumptions: premises
                .map(|atom| (atom.var().index(), atom.relation(), atom.value()))
                .collect(),
        };
        let found = extend_all(&self.network.domains, |values| counterexamples.allows(values));
        assert!(found.is_empty(), "{reason:?} does not imply {conclusion:?} in {:?}", self.network);
    }
}

impl Observer for Auditor {
    fn node(&mut self, node: &Node) {
        let declared =
            || self.network.domains.iter().map(|values| Domain::from(&values[..])).collect();
        let mut now: Vec<Domain> =
            node.parent().map_or_else(declared, |parent| self.at_node[&parent].clone());
        assert_eq!(node.path().last().copied(), node.decision());
        for change in node.changes() {
            let atom = change.atom();
            self.check(&now, change.cause(), &change.reason(), Some(atom));
            let domain = &mut now[atom.var().index()];
            *domain = domain.values().filter(|&value| atom.accepts(value)).collect();
        }
        assert_eq!(now, all_domains(node.model(), node.domains()));
        assert_eq!(node.failure().is_some(), node.outcome() == Outcome::Failed);
        if let Some(failure) = node.failure() {
            self.check(&now, failure.cause(), &failure.reason(), failure.refused());
            assert!(failure.refused().is_none_or(|atom| node.domains().is_false(atom)));
        }
        self.at_node.insert(node.id(), now);
    }

    fn backtrack(&mut self, to: u64, domains: &Domains) {
        let restored: Vec<Domain> = self.vars.iter().map(|&var| domains.domain(var)).collect();
        assert_eq!(restored, self.at_node[&to]);
        self.backtracks += 1;
    }
}

#[test]
fn backtracks_restore_exactly_and_reasons_imply_their_conclusions() {
    let mut backtracks = 0;
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let network = network(rng, 5);
        let (mut search, vars) = search(rng, &network);
        let _ = search
            .observe(Auditor { network, vars, at_node: HashMap::new(), backtracks: 0 })
            .node_limit(30)
            .count();
        backtracks += search.take_observer::<Auditor>().unwrap().backtracks;
    }
    assert!(backtracks > 3000);
}

#[test]
fn offsets_change_nothing_but_the_values() {
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let network = Network { assumptions: vec![], ..network(rng, 5) };
        let offsets: Vec<i64> =
            network.domains.iter().map(|_| [0, 1, -1, 63, -64, 1 << 40][rng.usize(..6)]).collect();
        let mut model = Model::new();
        let shifted = |(values, offset): (&Vec<i64>, &i64)| {
            model.int("x", values.iter().map(|value| value - offset).collect::<Domain>()) + *offset
        };
        let terms: Vec<_> = network.domains.iter().zip(&offsets).map(shifted).collect();
        for scope in &network.scopes {
            let strength = [Strength::Singles, Strength::Bounds, Strength::Full][rng.usize(..3)];
            model.require(all_different_with(scope.iter().map(|&var| &terms[var]), strength));
        }
        assert_eq!(model.search().count(), Ok(network.brute_force().len() as u64), "seed {seed}");
    }
}
