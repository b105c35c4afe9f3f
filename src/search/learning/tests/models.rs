//! Seeded random models that are small enough for brute force, and tight enough to have conflicts.

use crate::random::Random;
use crate::*;

const VARIABLES: usize = 7;

pub struct Sample {
    pub model: Model,
    pub vars: Vec<Var>,
    /// By brute force, ascending.
    pub solutions: Vec<Vec<i64>>,
    pub random: Random,
}

/// A user's constraint whose `explain` is wrong, and which has not said otherwise.
#[derive(Clone)]
struct Careless(Var, Var);

impl Constraint for Careless {
    fn scope(&self) -> Vec<Var> {
        vec![self.0, self.1]
    }

    fn holds(&self, values: &[i64]) -> bool {
        values[0] <= values[1]
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        domains.set_max(self.0, domains.max(self.1))
    }

    fn explain(&self, _: &Inference<'_>) -> Reason {
        Reason::default()
    }
}

impl Sample {
    pub fn new(seed: u64) -> Self {
        let (mut model, mut random) = (Model::new(), Random::new(seed));
        // One word, a bitset of holes, and a map of gaps.
        let far = *random.pick(&[4, 4, 70, 100_000]);
        let vars: Vec<Var> = (0..VARIABLES)
            .map(|index| {
                let domain = match random.below(6) {
                    0 => Domain::from(0..=1),
                    1 => Domain::from([-1, 1, 2]),
                    2 | 3 => Domain::from([0, 1, 2, 3, far]),
                    _ => Domain::from(0..=3),
                };
                model.int(format!("x{index}"), domain)
            })
            .collect();
        let values = |&var: &Var| model.domain(var).values().collect::<Vec<_>>();
        let choices: Vec<Vec<i64>> = vars.iter().map(values).collect();
        let mut solutions = vec![Vec::new()];
        for own in &choices {
            let longer = |start: &Vec<i64>| {
                own.iter().map(|&v| [start, &[v][..]].concat()).collect::<Vec<_>>()
            };
            solutions = solutions.iter().flat_map(longer).collect();
        }
        let mut sample = Self { model, vars, solutions, random };
        let wanted = *sample.random.pick(&[0, 3, 30, 200]);
        // A rule that removes much would leave the search nothing to do.
        for _ in 0..40 {
            let rule = sample.rule(1);
            let holds = |values: &&Vec<i64>| rule.holds(&|var| values[var.index()]);
            let left: Vec<Vec<i64>> = sample.solutions.iter().filter(holds).cloned().collect();
            if sample.solutions.len() > wanted && (left.len() + 1) * 8 > sample.solutions.len() {
                sample.model.require(rule);
                sample.solutions = left;
            }
        }
        sample
    }

    fn var(&mut self) -> Var {
        *self.random.pick(&self.vars)
    }

    pub fn atom(&mut self) -> Atom {
        let relation =
            *self.random.pick(&[Atom::equal, Atom::not_equal, Atom::at_most, Atom::at_least]);
        relation(self.var(), self.random.within(0..=3))
    }

    pub fn sum(&mut self) -> Expr {
        let terms = (0..self.random.within(2..=5)).map(|_| match self.random.one_in(3) {
            true => Expr::from(Rule::from(self.atom())) * self.random.within(-3..=3),
            false => self.var() * self.random.within(-2..=3),
        });
        sum(terms.collect::<Vec<_>>())
    }

    fn rule(&mut self, depth: u32) -> Rule {
        let [a, b, c, d] = [(); 4].map(|()| self.var());
        let number = self.random.within(1..=3);
        match self.random.below(18 + 3 * u64::from(depth)) {
            0 => self.sum().le(number),
            1 => self.sum().eq(number),
            2 => self.sum().ne(number),
            3 => any([self.atom(), self.atom(), self.atom()]),
            4 => xor([self.atom(), self.atom(), self.atom()]),
            5 => a.ne(b + number - 2),
            6 => {
                let strengths =
                    [Strength::Forward, Strength::Bounds, Strength::Singles, Strength::Full];
                all_different_with([a, b, c, d], *self.random.pick(&strengths))
            }
            7 => table(
                [a, b, c],
                (0..40).map(|_| [(); 3].map(|()| self.random.within(0..=3))).collect::<Vec<_>>(),
            ),
            8 => element([b, c, d], a).ge(number - 1),
            9 => (a * b).le(c + number),
            10 => max([a, b]).ge(min([c, d]) + number - 1),
            11 => ((a - b).abs() / (c + 2)).ne(d),
            12 => disjunctive([(a, 1), (b, number), (c, 1)]),
            13 => cumulative([(a, 2, 1), (b, number, 2), (c, 1, 1), (d, 2, 1)], 3),
            14 => no_overlap([(a, b, 2, number), (c, d, number, 2)]),
            15 => automaton(
                [a, b, c, d],
                0,
                move |s, v| Some((s * 2 + v) % 5).filter(|&s| s != number),
                |_| true,
            ),
            16 => count([a, b, c], d).le(number - 1),
            17 => Careless(a, b).into(),
            18 => self.rule(0).iff(self.rule(0)),
            _ => self.rule(0) | self.rule(0),
        }
    }

    /// The solutions of which `atoms` are true.
    pub fn such_that(&self, atoms: &[Atom]) -> Vec<Vec<i64>> {
        let accepted =
            |values: &&Vec<i64>| atoms.iter().all(|a| a.accepts(values[a.var().index()]));
        self.solutions.iter().filter(accepted).cloned().collect()
    }
}
