//! Every kernel searches the same tree, and finds brute force's solutions.

use backtrail::{
    Kernel, Model, Node, Observer, Order, Search, Step, Strategy, Sudoku, all_different,
};
use fastrand::Rng;

use crate::networks::{Network, sorted_solutions};

fn kernels() -> impl Iterator<Item = Kernel> {
    Kernel::ALL.iter().copied().filter(|kernel| kernel.is_supported())
}

/// The first nodes in order, which fixes the shape of the tree, with the solutions among them.
fn steps(search: &mut Search, most: usize) -> Vec<Step> {
    let steps = std::iter::repeat_with(|| search.step().unwrap());
    steps.take_while(|step| *step != Step::Finished).take(most).collect()
}

fn assert_same_tree(network: &Network, order: Option<Order>, most: usize) -> Vec<Step> {
    let (mut search, vars) = network.search(None);
    if let Some(order) = order {
        search.order(order);
    }
    let expected = steps(search.kernel(Kernel::Off), most);
    for kernel in kernels() {
        assert_eq!(search.kernel(kernel).kernel_in_use(), kernel, "{network:?}");
        assert!(steps(&mut search, most) == expected, "{kernel} under {order:?}: {network:?}");
    }
    for step in &expected {
        assert!(
            !matches!(step, Step::Solved(solution) if !network.allows(&solution.values(&vars)))
        );
    }
    expected
}

const ORDERS: [Option<Order>; 3] = [None, Some(Order::Input), Some(Order::FewestValues)];

#[test]
fn small_networks_give_one_tree_and_brute_force_solutions() {
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        // Spreading a few values out reaches every size of packed state.
        let (first, spread) = (rng.i64(-20..20), [1, 1, 3, 6, 7][rng.usize(..5)]);
        let values: Vec<i64> = (0..rng.i64(1..=5)).map(|step| first + step * spread).collect();
        let network = Network::random(rng, 7, &values);
        assert_same_tree(&network, ORDERS[rng.usize(..3)], 400);
        if seed % 5 == 0 {
            let ((mut search, vars), expected) = (network.search(None), network.brute_force());
            for kernel in kernels() {
                assert_eq!(
                    sorted_solutions(search.kernel(kernel), &vars),
                    expected,
                    "{kernel}, seed {seed}"
                );
            }
        }
    }
}

#[test]
fn larger_networks_give_one_tree() {
    let mut failures = 0;
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let values: Vec<i64> = (0..[5, 6, 9, 10, 16, 17, 25, 32][rng.usize(..8)]).collect();
        let network = Network::random(rng, 5 * values.len(), &values);
        let steps = assert_same_tree(&network, ORDERS[rng.usize(..3)], 300);
        failures += steps.iter().filter(|&step| *step == Step::Failed).count();
    }
    assert!(failures > 1000, "only {failures} failures were compared");
}

#[test]
fn sudokus_of_every_shape_give_one_tree() {
    for (seed, (height, width)) in
        (0..).zip([(2, 2), (2, 3), (3, 3), (3, 4), (4, 4), (4, 5), (5, 5), (5, 6)])
    {
        let rng = &mut Rng::with_seed(seed);
        for (order, percent_given) in ORDERS.into_iter().zip([40, 25, 35]) {
            assert_same_tree(&Network::sudoku(rng, height, width, percent_given), order, 600);
        }
    }
}

/// As in FlatZinc, where all the cells that are given one digit are one fixed variable.
#[test]
fn rules_that_share_their_givens_are_packed_and_keep_their_solutions() {
    for (seed, side) in (0..).zip([2, 2, 3, 3, 3, 3, 4, 4, 5]) {
        let (mut rng, mut model, size) = (Rng::with_seed(seed), Model::new(), side * side);
        let digits = Vec::from_iter((0..size).map(|digit| model.int("digit", digit..=digit)));
        let places = || (0..size * size).map(|cell| (cell / size, cell % size));
        let cells =
            Vec::from_iter(places().map(|(row, column)| match rng.i64(0..100) < 20 + 8 * side {
                true => digits[((row * side + row / side + column) % size) as usize],
                false => model.int("cell", 0..size),
            }));
        for (kind, house) in (0..3).flat_map(|kind| (0..size).map(move |house| (kind, house))) {
            let members = places().zip(&cells).filter(|&((row, column), _)| {
                [row, column, row / side * side + column / side][kind] == house
            });
            model.require(all_different(members.map(|(_, &cell)| cell)));
        }
        let mut search = model.search();
        let expected = steps(search.kernel(Kernel::Off), 600);
        for kernel in kernels() {
            assert_eq!(search.kernel(kernel).kernel_in_use(), kernel, "seed {seed}");
            assert!(steps(&mut search, 600) == expected, "{kernel}, seed {seed}");
        }
        if side < 4 {
            assert_eq!(search.reset().count(), model.search().strategy(Strategy::Forward).count());
        }
    }
}

#[test]
fn the_tree_stays_the_same_through_an_escalation() {
    // Nine pigeons in eight holes: singles cannot see it, and matching can.
    let mut model = Model::new();
    let pigeons = model.ints("pigeon", 9, 1..=8);
    let roomy = model.int("roomy", 1..=12);
    model.require(all_different(pigeons.iter().chain([&roomy])));
    let mut search = model.search();
    let expected = steps(search.kernel(Kernel::Off), usize::MAX);
    assert_eq!((search.stats().restarts, search.stats().solutions), (1, 0));
    for kernel in kernels() {
        assert_eq!(steps(search.kernel(kernel), usize::MAX), expected);
    }
}

#[test]
fn an_observer_moves_the_search_to_the_general_store_and_leaves_the_tree_alone() {
    struct Idle;
    impl Observer for Idle {
        fn node(&mut self, _: &Node) {}
    }
    let (mut search, _) = Network::sudoku(&mut Rng::with_seed(1), 3, 3, 25).search(None);
    let expected = steps(search.kernel(Kernel::Portable), 500);
    assert_eq!(search.observe(Idle).kernel_in_use(), Kernel::Off);
    assert_eq!(steps(&mut search, 500), expected);
}

#[test]
fn sudoku_is_packed_unless_the_strategy_needs_the_general_store() {
    let mut search = Sudoku::empty().model().search();
    assert_eq!(search.kernel(Kernel::Portable).kernel_in_use(), Kernel::Portable);
    assert_eq!(search.strategy(Strategy::Forward).kernel_in_use(), Kernel::Off);
}
