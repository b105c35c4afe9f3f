//! The batches against brute force, on random sums and cages among random all-different rules.

use super::{Batches, Peers, Rule, Term, sets_with_sum};
use crate::random::Random;
use crate::testing::{Case, Consistency, check_constraint};
use crate::{Kernel, Var};

/// Some variables with values in a short range, and rules over some of them.
struct Scene {
    origin: i64,
    vars: Vec<Var>,
    /// An assignment that most of the rules allow.
    planted: Vec<i64>,
    peers: Peers,
    rules: Vec<Rule>,
    random: Random,
}

impl Scene {
    fn new(case: &mut Case, width: i64) -> Self {
        let mut random = Random::new(case.number(0..=1 << 40) as u64);
        let origin = *random.pick(&[1, 0, -3, 1000]);
        let mut planted = Vec::from_iter(origin..origin + width);
        random.shuffle(&mut planted);
        let var = |&own: &i64| {
            let others = [(); 3].map(|()| random.within(origin..=origin + width - 1));
            case.model().int("x", [&others[..], &[own]].concat())
        };
        let vars = planted[..5].iter().map(var).collect();
        Self { origin, vars, planted, peers: Peers::default(), rules: Vec::new(), random }
    }

    /// Two or more of the variables, each with its planted value.
    fn some(&mut self) -> Vec<(Var, i64)> {
        let mut some = Vec::from_iter(self.vars.iter().copied().zip(self.planted.iter().copied()));
        self.random.shuffle(&mut some);
        some.truncate(2 + self.random.index(4));
        some
    }

    fn add_group(&mut self) {
        let (cells, bits): (Vec<Var>, Vec<i64>) =
            self.some().into_iter().map(|(var, value)| (var, value - self.origin)).unzip();
        let sets = match self.random.below(3) {
            0 => None,
            1 => Some(vec![bits.iter().map(|bit| 1 << bit).sum()]),
            _ => sets_with_sum(u16::MAX, cells.len(), bits.iter().sum::<i64>().into()),
        };
        self.peers.add(cells.clone());
        self.rules.push(Rule::Group { cells, sets });
    }

    fn add_cover(&mut self) {
        let (cells, values): (Vec<Var>, Vec<i64>) = self.some().into_iter().unzip();
        let class = |value: &i64| 1 << (value - self.origin) | 1 << self.random.below(6);
        let classes = values[1..].iter().map(class).collect();
        self.rules.push(Rule::Cover { cells, classes });
    }

    fn add_sum(&mut self) {
        let (mut terms, mut total) = (Vec::new(), *self.random.pick(&[0, 0, 0, 0, 1, -1, 1 << 40]));
        for (var, value) in self.some() {
            let sign = *self.random.pick(&[1, 1, -1]);
            terms.push((sign, var));
            total += sign * value;
        }
        let terms = Term::grouped(&self.peers.groups(&terms));
        self.rules.push(Rule::Sum {
            terms,
            total: total.into(),
            is_equation: !self.random.one_in(3),
        });
    }
}

#[test]
fn they_keep_every_solution_and_no_other() {
    let kernels = Kernel::ALL.iter().filter(|kernel| kernel.is_supported()).cycle();
    for (&kernel, width) in kernels.zip([16, 5, 9, 6]) {
        check_constraint(Consistency::Sound, |case| {
            let mut scene = Scene::new(case, width);
            (0..case.number(1..=3)).for_each(|_| scene.add_group());
            (0..case.number(0..=2)).for_each(|_| scene.add_sum());
            (0..case.number(0..=1)).for_each(|_| scene.add_cover());
            Batches::new(scene.rules, scene.origin, kernel, &case.model().declared_domains())
        })
        .unwrap();
    }
}

#[test]
fn an_equation_of_two_cells_leaves_only_values_with_a_partner() {
    check_constraint(Consistency::Domain, |case| {
        let mut scene = Scene::new(case, 16);
        let terms = Vec::from_iter(
            scene.vars[..2].iter().map(|&var| (*scene.random.pick(&[1, -1]), vec![var])),
        );
        let total =
            terms.iter().zip(&scene.planted).map(|(term, value)| i128::from(term.0 * value)).sum();
        let sum = Rule::Sum { terms: Term::grouped(&terms), total, is_equation: true };
        Batches::new(vec![sum], scene.origin, Kernel::usual(), &case.model().declared_domains())
    })
    .unwrap();
}

#[test]
fn the_sets_with_a_sum_are_all_listed_unless_they_are_many() {
    for (values, count, total) in (0..300).map(|seed| (seed * 7919 % 65_536, seed % 7, seed % 41)) {
        let numbers = |set: u16| crate::domain::ones(set.into());
        let fits = |&set: &u16| {
            set & !(values as u16) == 0
                && numbers(set).count() == count
                && numbers(set).sum::<usize>() == total
        };
        let all = Vec::from_iter((0..=values as u16).rev().filter(fits));
        assert_eq!(
            sets_with_sum(values as u16, count, total as i128),
            (all.len() <= super::MOST_SETS).then_some(all)
        );
    }
}
