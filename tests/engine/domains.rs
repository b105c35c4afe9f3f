//! The three kinds of domain against a plain set, under random changes and backtracking.

use std::collections::BTreeSet;

use backtrail::{Atom, Brancher, Choice, Domain, Domains, Model, Node, Observer, Var};
use fastrand::Rng;

use crate::networks::RELATIONS;

#[derive(Clone)]
struct AnyAtom(Var, Rng);

impl Brancher for AnyAtom {
    fn decide(&mut self, choice: &mut Choice) -> Option<Atom> {
        let Self(var, rng) = self;
        let values: Vec<i64> = choice.values(*var).collect();
        let atoms = std::iter::repeat_with(|| {
            Atom::new(
                *var,
                RELATIONS[rng.usize(..4)],
                values[rng.usize(..values.len())] + rng.i64(-1..=1),
            )
        });
        atoms.take(100).find(|&atom| !choice.is_true(atom) && !choice.is_false(atom))
    }
}

struct AgainstASet(Var, BTreeSet<i64>);

impl AgainstASet {
    fn compare(&self, domains: &Domains, set: &BTreeSet<i64>) {
        let var = self.0;
        assert_eq!(domains.domain(var), set.iter().copied().collect());
        assert!(domains.values(var).eq(set.iter().copied()));
        assert_eq!((Some(&domains.min(var)), Some(&domains.max(var))), (set.first(), set.last()));
        assert_eq!(domains.size(var), set.len() as u64);
        for probe in
            self.1.iter().flat_map(|value| value - 1..=value + 1).chain([i64::MIN, i64::MAX])
        {
            assert_eq!(domains.contains(var, probe), set.contains(&probe));
            assert_eq!(domains.next_value(var, probe), set.range(probe..).next().copied());
        }
    }
}

impl Observer for AgainstASet {
    fn node(&mut self, node: &Node) {
        let path = node.path();
        let left =
            self.1.iter().copied().filter(|&value| path.iter().all(|atom| atom.accepts(value)));
        self.compare(node.domains(), &left.collect());
    }
}

#[test]
fn domains_behave_as_sets() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let reach = [4, 30, 33, 300, 1 << 20, Domain::LIMIT - 10][rng.usize(..6)];
        let run = |rng: &mut Rng| {
            let first = rng.i64(-reach..reach);
            first..first + rng.i64(1..8)
        };
        let set: BTreeSet<i64> = (0..6).flat_map(|_| run(&mut rng)).collect();
        let mut model = Model::new();
        let x = model.int("x", Domain::from_iter(set.iter().copied()));
        let mut search = model.search();
        search.branch(AnyAtom(x, rng)).observe(AgainstASet(x, set.clone()));
        assert_eq!(search.count(), Ok(set.len() as u64));
    }
}

#[test]
fn a_huge_domain_is_halved_rather_than_listed() {
    let mut model = Model::new();
    let x = model.int("x", -Domain::LIMIT..=Domain::LIMIT);
    let mut search = model.search();
    let first =
        search.assume([Atom::not_equal(x, 7), Atom::at_least(x, 7)]).first().unwrap().unwrap();
    assert_eq!(first.get(x), 8);
    assert!(search.stats().nodes < 64);
}
