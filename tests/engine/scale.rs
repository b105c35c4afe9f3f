//! Depth and width cost no stack.

use backtrail::{Model, Order, all_different};

#[test]
fn a_million_decisions_fit_a_small_stack() {
    let deep = || {
        let mut model = Model::new();
        model.ints("x", 1_000_000, 0..=1);
        let mut search = model.search();
        assert_eq!(search.order(Order::Input).solutions().take(2).flatten().count(), 2);
        search.stats().max_depth
    };
    let thread = std::thread::Builder::new().stack_size(256 * 1024).spawn(deep).unwrap();
    assert_eq!(thread.join().unwrap(), 1_000_000);
}

#[test]
fn a_permutation_wider_than_a_word_is_solved_by_hidden_singles() {
    let mut model = Model::new();
    let stairs: Vec<_> = (0..200).map(|step| model.int("x", -100..=step - 100)).collect();
    model.require(all_different(&stairs));
    let mut search = model.search();
    assert!(search.unique().unwrap().values(&stairs).into_iter().eq(-100..100));
    assert_eq!(search.stats().nodes, 1);
}

#[test]
fn bounds_cross_a_long_chain_in_few_changes() {
    struct Changes(usize);
    impl backtrail::Observer for Changes {
        fn node(&mut self, node: &backtrail::Node) {
            self.0 += node.changes().count();
        }
    }
    for (low, high) in [(0, 1), (1, 0)] {
        let mut model = Model::new();
        let chain = model.ints("x", 2000, 0..2000);
        chain.windows(2).for_each(|pair| model.require(pair[low].lt(pair[high])));
        let mut search = model.search();
        assert_eq!(search.observe(Changes(0)).count(), Ok(1));
        assert!(search.take_observer::<Changes>().unwrap().0 < 4 * chain.len());
    }
}

#[test]
fn a_sum_in_parts_has_each_solution_once() {
    let mut model = Model::new();
    let x = model.ints("x", 600, 0..=2);
    model.require(backtrail::sum(x.iter().zip(1..).map(|(x, weight)| x * weight)).eq(12));
    // The partitions of 12 in which no part occurs three times.
    assert_eq!(model.search().count(), Ok(36));
}

#[test]
fn a_sparse_all_different_has_brute_forces_solutions() {
    let mut model = Model::new();
    let mut x: Vec<_> = (0..1030).map(|at| model.int("given", 2 * at..=2 * at)).collect();
    let free = model.ints("free", 3, 0..=1 << 40);
    free.iter().for_each(|free| model.require(free.le(9)));
    x.extend(free);
    model.require(all_different(&x));
    for learning in [backtrail::Learning::Off, backtrail::Learning::On] {
        assert_eq!(model.search().learning(learning).count(), Ok(5 * 4 * 3));
    }
}
