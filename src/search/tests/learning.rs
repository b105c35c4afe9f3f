//! A search that learns gives brute force's answers, and every clause holds in every solution.

use super::models::Sample;
use crate::search::Budgets;
use crate::testing::HASTY;
use crate::*;

const SEEDS: u64 = 450;

/// Learns under the default strategy or a given order, now and then with a restart and a reduction at
/// each conflict.
fn search(sample: &mut Sample) -> Search {
    let mut search = sample.model.search();
    search.learning(Learning::On);
    if sample.random.one_in(2) {
        search.budgets(HASTY);
    }
    let values = *sample.random.pick(&[ValueOrder::Max, ValueOrder::LowerHalf, ValueOrder::NotMin]);
    let branching = Branching::on(&sample.vars).values(values);
    match sample.random.below(6) {
        0 => search.branch(branching),
        1 => search.branch(branching.order(Order::Random)).restarts(Restarts::luby(1)),
        2 => search.suggest(branching),
        _ => &mut search,
    };
    search
}

fn listed(search: &mut Search, vars: &[Var]) -> Vec<Vec<i64>> {
    let mut found: Vec<_> = search.solutions().map(|found| found.unwrap().values(vars)).collect();
    found.sort();
    found
}

/// Keeps the domains of each solution, helpers included.
#[derive(Default)]
struct Solved(Vec<Domains>);

impl Observer for Solved {
    fn node(&mut self, node: &Node<'_>) {
        self.0.extend((node.outcome() == Outcome::Solved).then(|| node.domains().clone()));
    }
}

struct Auditor {
    solutions: Vec<Domains>,
    seed: u64,
    clauses: u64,
}

impl Auditor {
    fn check(&self, clause: &[Atom]) {
        let holds = |solution: &Domains| clause.iter().any(|&atom| solution.is_true(atom));
        assert!(self.solutions.iter().all(holds), "seed {}: {clause:?}", self.seed);
    }
}

impl Observer for Auditor {
    fn node(&mut self, node: &Node<'_>) {
        for change in node.changes().filter(|change| matches!(change.cause(), Cause::Learnt(_))) {
            let reason = change.reason();
            self.check(
                &reason.iter().map(|&atom| !atom).chain([change.atom()]).collect::<Vec<_>>(),
            );
        }
        if let Some(learnt) = node.learnt() {
            let clause: Vec<Atom> = learnt.atoms().collect();
            assert!(clause.iter().all(|&atom| node.domains().is_false(atom)));
            self.check(&clause);
            self.clauses += 1;
        }
    }
}

#[test]
fn every_clause_holds_in_every_solution_and_an_observer_changes_nothing() {
    let mut clauses = 0;
    for seed in 0..SEEDS {
        let sample = &mut Sample::new(seed);
        let mut search = search(sample);
        assert_eq!(listed(&mut search, &sample.vars), sample.solutions, "seed {seed}");
        let unobserved = search.stats();

        search.observe(Solved::default()).count().unwrap();
        let Solved(solutions) = search.take_observer().unwrap();
        search.observe(Auditor { solutions, seed, clauses: 0 }).count().unwrap();
        assert_eq!(search.stats(), unobserved, "seed {seed}");
        clauses += search.take_observer::<Auditor>().unwrap().clauses;
    }
    assert!(clauses > 1500, "{clauses}");
}

/// Keeps each inference of the relaxation as a clause.
#[derive(Default)]
struct Sums(Vec<Vec<Atom>>);

impl Observer for Sums {
    fn node(&mut self, node: &Node<'_>) {
        let clause = |reason: Reason, atom| reason.iter().map(|&own| !own).chain(atom).collect();
        let by_the_relaxation = Some("by adding rules up");
        let changes = node.changes().filter(|own| own.argument() == by_the_relaxation);
        self.0.extend(changes.map(|own| clause(own.reason(), Some(own.atom()))));
        let failure = node.failure().filter(|own| own.argument() == by_the_relaxation);
        self.0.extend(failure.map(|own| clause(own.reason(), own.refused())));
    }
}

#[test]
fn the_relaxation_keeps_the_optimum_and_its_reasons_hold_in_every_solution() {
    let mut clauses = 0;
    for seed in super::seeds(SEEDS) {
        let sample = &mut Sample::new(seed);
        let (cost, mut search) =
            (sample.sum() * 7 + sample.sum() * 3 + sample.sum(), sample.model.search());
        search.budgets(Budgets { least_worth: 1.0, ..HASTY }).observe(Sums::default());
        let best = search.minimise(&cost).best().unwrap().and_then(|best| best.evaluate(&cost));
        let least = sample
            .solutions
            .iter()
            .filter_map(|values| cost.evaluate(&|var| values[var.index()]))
            .min();
        assert_eq!(best.map(i128::from), least, "seed {seed}");

        let (Sums(sums), mut listing) = (search.take_observer().unwrap(), search.model.search());
        listing.observe(Solved::default()).count().unwrap();
        let Solved(solutions) = listing.take_observer().unwrap();
        let auditor = Auditor { solutions, seed, clauses: 0 };
        sums.iter().for_each(|clause| auditor.check(clause));
        clauses += sums.len();
    }
    assert!(clauses > 300, "{clauses}");
}

/// The tactics that an optimisation turned to.
#[derive(Default)]
struct Turns(Vec<Tactic>);

impl Turns {
    fn count(&self, tactic: Tactic) -> usize {
        self.0.iter().filter(|&&own| own == tactic).count()
    }
}

impl Observer for Turns {
    fn node(&mut self, _: &Node<'_>) {}

    fn tactic(&mut self, tactic: Tactic) {
        self.0.push(tactic);
    }
}

/// Weighted clauses and bounds over a few small variables, and a cost with parts of every kind.
fn priced_model(seed: u64) -> (Model, Expr) {
    let (mut random, mut model) = (fastrand::Rng::with_seed(seed), Model::new());
    let x = model.ints("x", 7, -1..=2);
    let var = |random: &mut fastrand::Rng| x[random.usize(..x.len())];
    let mut cost = sum(x.iter().map(|x| x * random.i64(-4..=4)));
    for _ in 0..5 {
        let (a, b, c) = (var(&mut random), var(&mut random), var(&mut random));
        model.require((a + b * random.i64(-2..=2) - c).le(random.i64(0..=3)));
    }
    for _ in 0..random.usize(5..40) {
        let (a, b, value) = (var(&mut random), var(&mut random), random.i64(-1..=2));
        match random.u8(..4) {
            0 => cost += (a - b + value).abs() * random.i64(1..=3),
            1 => model.soft("apart", random.i64(1..=9), a.ne(b + value)),
            _ => model.soft("either", random.i64(1..=9), a.eq(value) | b.lt(value)),
        }
    }
    let cost = cost + model.penalty();
    (model, cost)
}

#[test]
fn cores_and_roaming_keep_the_optimum_and_never_bound_past_it() {
    let mut turns = [0; 2];
    for seed in 0..100 {
        let (model, cost) = priced_model(seed);
        let mut plain = model.search();
        let all = plain.learning(Learning::Off).solutions();
        let least = all.map(|found| found.unwrap().evaluate(&cost).unwrap()).min();

        let mut search = model.search();
        // The relaxation would close these before the others had their turns.
        let budgets = Budgets { relaxation_wait: 1 << 40, ..HASTY };
        search.budgets(budgets).learning(Learning::On).observe(Turns::default());
        let mut cheapest = search.minimise(&cost);
        let best = (1..).find_map(|round| {
            let best = cheapest.node_limit(20 * round).best().ok();
            assert!(least.is_none_or(|least| cheapest.bound() <= least), "seed {seed}");
            best
        });
        assert_eq!(best.unwrap().and_then(|best| best.evaluate(&cost)), least, "seed {seed}");
        let own: Turns = search.take_observer().unwrap();
        turns = [turns[0] + own.count(Tactic::Cores), turns[1] + own.count(Tactic::Roaming)];
        assert_eq!(own.count(Tactic::Plain), 0, "it was told always to learn");

        let best = model.search().threads(2).minimise(&cost).best().unwrap();
        assert_eq!(best.and_then(|best| best.evaluate(&cost)), least, "seed {seed}");
    }
    assert!(turns[0] > 1000 && turns[1] > 100, "{turns:?}");
}

#[test]
fn the_plain_search_keeps_the_optimum_where_it_has_the_last_word() {
    let mut last_words = 0;
    for seed in 0..100 {
        let (model, cost) = priced_model(seed);
        let least = model.search().learning(Learning::Off).minimise(&cost).best().unwrap();
        let mut search = model.search();
        search.budgets(Budgets { relaxation_wait: 1 << 40, ..HASTY }).observe(Turns::default());
        let best = search.minimise(&cost).best().unwrap();
        let [best, least] = [best, least].map(|own| own?.evaluate(&cost));
        assert_eq!(best, least, "seed {seed}");
        let Turns(turns) = search.take_observer().unwrap();
        last_words += usize::from(turns.last() == Some(&Tactic::Plain));
    }
    assert!(last_words > 5, "{last_words}");
}

/// The hole of each pigeon, with at most one in each. Sums hide that from all-different's reasoning.
fn pigeons(count: usize, room: i64) -> (Model, Vec<crate::Var>) {
    let mut model = Model::new();
    let holes = model.ints("hole", count, 0..room);
    for hole in 0..room {
        model.require(sum(holes.iter().map(|own| Expr::from(own.eq(hole)))).le(1));
    }
    (model, holes)
}

/// Clauses are of no use against pigeonholes, and each hole takes as long as the last to rule out.
#[test]
fn the_plain_search_goes_on_while_the_end_of_its_tree_is_in_sight() {
    let (model, holes) = pigeons(9, 9);
    let mut search = model.search();
    search.without([Tactic::Relaxation]).observe(Turns::default());
    let last = crate::max(&holes);
    assert_eq!(search.minimise(&last).best().unwrap().unwrap().evaluate(&last), Some(8));
    let turns: Turns = search.take_observer().unwrap();
    assert_eq!(turns.0.last(), Some(&Tactic::Plain));
    assert!(turns.count(Tactic::Plain) < 6, "{}", turns.count(Tactic::Plain));
}

#[test]
fn a_seed_varies_a_search_that_learns_but_not_its_answer() {
    let (model, _) = pigeons(8, 7);
    let nodes = [0, 1, 1, 2].map(|seed| {
        let mut search = model.search();
        assert_eq!(search.learning(Learning::On).seed(seed).count(), Ok(0));
        search.stats().nodes
    });
    assert!(nodes[1] == nodes[2] && nodes[0] != nodes[1] && nodes[2] != nodes[3], "{nodes:?}");
}
