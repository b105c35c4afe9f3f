//! Each built-in order makes the decision that it says, and none changes the solutions.

use backtrail::{Atom, Branching, Model, Node, Observer, Order, Search, ValueOrder};

use crate::random_rules::{Maker, brute_force};

fn decisions(search: &mut Search, count: u64) -> Vec<String> {
    struct Decisions(Vec<Atom>);
    impl Observer for Decisions {
        fn node(&mut self, node: &Node) {
            self.0.extend(node.decision());
        }
    }
    let _ = search.observe(Decisions(vec![])).node_limit(count + 1).count();
    let Decisions(atoms) = search.take_observer().unwrap();
    atoms.into_iter().map(|atom| search.model().describe(atom)).collect()
}

const ORDERS: [(Order, &str); 9] = [
    (Order::Input, "first"),
    (Order::FewestValues, "few"),
    (Order::MostValues, "many"),
    (Order::Smallest, "low"),
    (Order::Largest, "high"),
    (Order::MostConstraints, "busy"),
    (Order::MostConstrained, "tight"),
    (Order::MaxRegret, "gappy"),
    (Order::ConflictWeighted, "busy"),
];

const VALUES: [(ValueOrder, &str); 9] = [
    (ValueOrder::Min, "x = 1"),
    (ValueOrder::Max, "x = 20"),
    (ValueOrder::Median, "x = 3"),
    (ValueOrder::Middle, "x = 12"),
    (ValueOrder::LowerHalf, "x ≤ 10"),
    (ValueOrder::UpperHalf, "x ≥ 11"),
    (ValueOrder::FirstRun, "x ≤ 3"),
    (ValueOrder::NotMin, "x ≠ 1"),
    (ValueOrder::NotMax, "x ≠ 20"),
];

#[test]
fn variable_orders() {
    let mut model = Model::new();
    let domains: [(&str, &[i64]); 8] = [
        ("first", &[1, 2, 3]),
        ("few", &[1, 2]),
        ("many", &[1, 2, 3, 4, 5]),
        ("low", &[0, 1, 2]),
        ("high", &[1, 2, 99]),
        ("tight", &[1, 2]),
        ("gappy", &[1, 9, 10]),
        ("busy", &[1, 2, 3]),
    ];
    let vars = domains.map(|(name, values)| model.int(name, values));
    for other in [5, 2, 3, 4] {
        model.require(vars[7].ne(vars[other]));
    }
    for (order, name) in ORDERS {
        let decision =
            decisions(model.search().branch(Branching::on(vars).order(order)), 1).remove(0);
        assert_eq!(decision.split(' ').next(), Some(name), "{order:?}");
    }
}

#[test]
fn value_orders() {
    let mut model = Model::new();
    let x = model.int("x", [1, 2, 3, 5, 12, 20]);
    for (values, decision) in VALUES {
        assert_eq!(
            decisions(model.search().branch(Branching::on([x]).values(values)), 1),
            [decision]
        );
    }
    let wide = model.int("wide", backtrail::Domain::from_ranges([0..=99, 1000..=1_000_000_099]));
    let median = Branching::on([wide]).values(ValueOrder::Median);
    assert_eq!(decisions(model.search().branch(median), 1), ["wide = 500000499"]);
}

#[test]
fn branchings_take_turns() {
    let mut model = Model::new();
    let [a, b, _] = ["a", "b", "c"].map(|name| model.bool(name));
    let mut search = model.search();
    search.branch(Branching::on([b]).values(ValueOrder::Max)).branch(Branching::on([a]));
    assert_eq!(decisions(&mut search, 3), ["b = true", "a = false", "c = false"]);
}

#[test]
fn a_seed_fixes_the_random_orders() {
    let mut model = Model::new();
    let x = model.ints("x", 20, 0..1_000_000);
    let random =
        |seed| Branching::on(&x).order(Order::Random).values(ValueOrder::Random).seed(seed);
    let mut search = model.search();
    let first = search.branch(random(1)).first().unwrap();
    assert_eq!(search.reset().first().unwrap(), first);
    assert_ne!(model.search().branch(random(2)).first().unwrap(), first);
}

#[test]
fn no_order_loses_or_repeats_a_solution() {
    for seed in 0..1000 {
        let (mut maker, mut model) = Maker::with_model(seed);
        let (rule, truth) = maker.rule(2);
        model.require(rule);
        let order = ORDERS.get(maker.rng.usize(..10)).map_or(Order::Random, |order| order.0);
        let values =
            VALUES.get(maker.rng.usize(..10)).map_or(ValueOrder::Random, |values| values.0);
        let branching = Branching::on(&maker.vars[1..]).order(order).values(values);
        assert_eq!(
            model.search().branch(branching).count(),
            Ok(brute_force(&model, &*truth).len() as u64)
        );
    }
}
