//! The stand-ins against brute force, on random sums among random all-different rules.

use super::{GroupedSum, Peers, cage};
use crate::propagation::Constraint;
use crate::random::Random;
use crate::testing::{Case, Consistency, check_constraint};
use crate::{Rule, Var, all, all_different};

/// Some variables with values in a short range, and all-different rules over some of them.
struct Scene {
    vars: Vec<Var>,
    peers: Peers,
    rules: Vec<Rule>,
    random: Random,
}

impl Scene {
    fn new(case: &mut Case, width: i64) -> Self {
        let mut random = Random::new(case.number(0..=1 << 40) as u64);
        let first = *random.pick(&[1, 1, -3, 1000]);
        let var = |_| {
            let values: Vec<i64> = (0..5).map(|_| random.within(first..=first + width)).collect();
            case.model().int("x", values)
        };
        let vars: Vec<Var> = (0..6).map(var).collect();
        let mut scene = Self { vars, peers: Peers::default(), rules: Vec::new(), random };
        for _ in 0..3 {
            let some = scene.some();
            scene.differ(some);
        }
        scene
    }

    fn some(&mut self) -> Vec<Var> {
        let kept = self.random.index(self.vars.len());
        let is_kept = |&(place, _): &(usize, Var)| place == kept || self.random.one_in(2);
        self.vars.iter().copied().enumerate().filter(is_kept).map(|(_, var)| var).collect()
    }

    fn differ(&mut self, vars: Vec<Var>) {
        self.rules.push(all_different(&vars));
        self.peers.add(vars);
    }

    /// What `terms` add up to under some assignment.
    fn total(&mut self, terms: &[(i64, Var)], case: &mut Case) -> i64 {
        let term = |&(coefficient, var): &(i64, Var)| {
            let values: Vec<i64> = case.model().domain(var).values().collect();
            coefficient * self.random.pick(&values)
        };
        terms.iter().map(term).sum()
    }
}

/// Under the scene's rules, `stand_in` must hold just where `terms` add up to `total`.
fn assert_means(
    stand_in: &dyn Constraint,
    scene: &Scene,
    terms: &[(i64, Var)],
    total: i64,
    case: &mut Case,
) {
    let mut model = case.model().clone();
    model.require(all(&scene.rules));
    for solution in model.search().solutions().take(200) {
        let solution = solution.unwrap();
        let values: Vec<i64> = stand_in.scope().iter().map(|&var| solution.get(var)).collect();
        let sum: i64 = terms.iter().map(|&(factor, var)| factor * solution.get(var)).sum();
        assert_eq!(stand_in.holds(&values), sum == total, "{values:?}");
    }
}

#[test]
fn a_grouped_sum_keeps_every_solution_and_no_other() {
    for width in [5, 8, 31] {
        check_constraint(Consistency::Sound, |case| {
            let mut scene = Scene::new(case, width);
            let coefficients =
                *scene.random.pick(&[[1, 1, 1], [1, 1, -1], [10, 1, -1], [-2, -2, 3]]);
            let terms: Vec<_> = scene
                .some()
                .into_iter()
                .map(|var| (*scene.random.pick(&coefficients), var))
                .collect();
            let (total, groups) = (scene.total(&terms, case), scene.peers.groups(&terms));
            let declared = case.model().declared_domains();
            let sum = GroupedSum::new(&groups, total.into(), &scene.peers, &declared).unwrap();
            assert_means(&sum, &scene, &terms, total, case);
            all(scene.rules) & Rule::from(sum)
        })
        .unwrap();
    }
}

#[test]
fn a_cage_among_peers_keeps_every_solution_and_no_other() {
    for width in [5, 8] {
        check_constraint(Consistency::Sound, |case| {
            let mut scene = Scene::new(case, width);
            let cells = scene.some();
            scene.differ(cells.clone());
            let terms: Vec<_> = cells.iter().map(|&cell| (1, cell)).collect();
            let total = scene.total(&terms, case);
            let declared = case.model().declared_domains();
            let stand_in = cage(&cells, total.into(), &scene.peers, &declared).unwrap();
            assert_means(&stand_in, &scene, &terms, total, case);
            all(scene.rules) & Rule::from(stand_in)
        })
        .unwrap();
    }
}
