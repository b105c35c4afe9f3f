//! Routes and schedules, and the tactics that know their structure.

use backtrail::{
    Expr, Limit, Model, Optimisation, Tactic, Task, Var, circuit, disjunctive, element, sum,
};
use fastrand::Rng;

#[test]
fn each_plan_is_found_once() {
    // The Lah numbers count the ways to split stops into so many ordered lists.
    for (stops, vans, plans) in
        [(0, 0, 1), (1, 0, 0), (1, 5, 1), (4, 1, 24), (4, 2, 24 + 36), (4, 9, 73)]
    {
        let mut model = Model::new();
        let routes = model.routes(stops, vans);
        let mut search = model.search();
        let found = Vec::from_iter(search.solutions().map(|plan| routes.read(&plan.unwrap())));
        assert_eq!(found.len(), plans);
        assert!(found.iter().all(|plan| plan.concat().len() == stops && plan.len() <= vans));
    }
}

/// The objective that `optimisation` has reached at its limit.
fn reached(mut optimisation: Optimisation<'_>, objective: impl Into<Expr>) -> Option<i64> {
    let best = optimisation.best().unwrap_or_else(|stopped| {
        assert_eq!(stopped.limit, Limit::Nodes);
        stopped.best
    });
    best?.evaluate(objective.into())
}

/// Twelve stops of one parcel lie at each of three distances along a road, and a van holds twelve.
fn far_apart(from: usize, to: usize) -> i64 {
    let along = |place: usize| if place == 0 { 0 } else { 100 * (1 + place as i64 % 3) };
    (along(from) - along(to)).abs() + 1
}

const SHORTEST: i64 = 2 * (100 + 200 + 300) + 36 + 3;

#[test]
fn rerouting_reads_loads_however_they_are_written() {
    let mut library = Model::new();
    let (routes, loads) = (library.routes(36, 3), library.ints("load", 36, 0..=12));
    library.require(routes.carry(&loads, |_, _| 1));

    // One tour through three copies of the depot, which are its last nodes.
    let mut tour = Model::new();
    let place = |node: usize| if node < 36 { node + 1 } else { 0 };
    let (next, loads) = (tour.ints("next", 39, 0..39), tour.ints("load", 36, 0..=12));
    tour.require(circuit(&next));
    let arrivals = Vec::from_iter(loads.iter().copied().chain(tour.ints("total", 3, 0..=13)));
    for (node, &next) in next.iter().enumerate() {
        let load = loads.get(node).map_or(Expr::from(0), Expr::from);
        tour.require(element(&arrivals, next).eq(load + 1));
    }
    let legs = next.iter().enumerate();
    let length =
        sum(legs.map(|(from, next)| {
            element((0..39).map(|to| far_apart(place(from), place(to))), next)
        }));

    let others = {
        use Tactic::*;
        let by_values =
            [GraphNeighbourhood, LineNeighbourhood, ValueNeighbourhood, WindowNeighbourhood];
        [
            &by_values[..],
            &[NearbyNeighbourhood, Roaming, Cores, Activity, Weighted, Greedy, Relaxation],
        ]
        .concat()
    };
    for (model, length) in [(library, routes.total(far_apart)), (tour, length)] {
        let best = |others: &[Tactic]| {
            let mut search = model.search();
            reached(search.node_limit(10_000).without(others.to_vec()).minimise(&length), &length)
        };
        assert_eq!(best(&others), Some(SHORTEST));
        assert_ne!(best(&[&others[..], &[Tactic::Rerouting]].concat()), Some(SHORTEST));
    }
}

/// Three jobs of three steps, each on either of two machines.
fn shop(seed: u64) -> (Model, Var) {
    let (mut model, mut random) = (Model::new(), Rng::with_seed(seed));
    let (end, mut machines) = (model.int("end", 0..=60), [Vec::new(), Vec::new()]);
    for _ in 0..3 {
        let mut next = end;
        for start in model.ints("start", 3, 0..=60) {
            let (way, times) = (model.int("way", 0..=1), [random.i64(1..=6), random.i64(1..=6)]);
            model.require((start + element(times, way)).le(std::mem::replace(&mut next, start)));
            for (machine, tasks) in machines.iter_mut().enumerate() {
                // A start of its own, as MiniZinc would give it.
                let (own, is_taken) = (model.int("own", 0..=60), way.eq(machine as i64));
                model.require(
                    is_taken.clone().implies(own.eq(start)) & (is_taken.clone() | own.eq(0)),
                );
                tasks.push(Task::new(own, times[machine]).only_if(is_taken));
            }
        }
    }
    machines.into_iter().for_each(|tasks| model.require(disjunctive(tasks)));
    (model, end)
}

#[test]
fn a_seed_or_a_missing_tactic_changes_the_search_but_not_the_optimum() {
    let mut differ = 0;
    for seed in 0..8 {
        let (model, end) = shop(seed);
        let run = |seed, without: &[Tactic]| {
            let mut search = model.search();
            let best =
                reached(search.seed(seed).without(without.iter().copied()).minimise(end), end);
            (best, search.stats().nodes)
        };
        let (usual, seeded) = (run(0, &[]), run(5, &[]));
        let bare = run(0, &[Tactic::Guided, Tactic::Activity, Tactic::Weighted, Tactic::Greedy]);
        assert_eq!((seeded, seeded.0, bare.0), (run(5, &[]), usual.0, usual.0));
        differ += usize::from(usual.1 != seeded.1 && usual.1 != bare.1);
    }
    assert!(differ > 0);
}

#[test]
fn objectives_in_order_break_each_others_ties() {
    for seed in 0..50 {
        let (mut model, mut random) = (Model::new(), Rng::with_seed(seed));
        let x = model.ints("x", 4, -2..=2);
        let mut some_sum = || sum(x.iter().map(|x| x * random.i64(-2..=2)));
        model.require(some_sum().le(1) & some_sum().ne(0));
        let objectives = [some_sum() / 3, -some_sum(), some_sum().abs()];
        let values =
            |found: backtrail::Solution| objectives.each_ref().map(|own| found.evaluate(own));
        let least = model.search().solutions().map(|found| values(found.unwrap())).min();
        let best = model.search().minimise(model.in_order(&objectives)).best().unwrap();
        assert_eq!(best.map(values), least, "seed {seed}");
    }
}

#[test]
#[should_panic = "the objectives have too many values between them"]
fn objectives_in_order_must_fit() {
    let mut model = Model::new();
    let x = model.ints("x", 3, 0..=1 << 21);
    _ = model.in_order(x);
}
