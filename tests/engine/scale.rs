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
