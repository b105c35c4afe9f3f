//! Small random models, and their solutions by brute force.

use backtrail::{Atom, Domain, Model, Order, Restarts, Search, Strategy, Var, all_different};
use fastrand::Rng;

pub const VARS: usize = 5;

type Check = Box<dyn Fn(&[i64]) -> bool>;

pub struct Case {
    pub model: Model,
    pub vars: Vec<Var>,
    /// The meaning of each rule.
    pub checks: Vec<Check>,
}

impl Case {
    pub fn new(rng: &mut Rng) -> Self {
        let mut model = Model::new();
        let step = [1, 1, 40, 100_000][rng.usize(..4)];
        let mut domain = || (0..5).map(|_| rng.i64(-2..4) * step).collect::<Domain>();
        let vars: Vec<_> = (0..VARS).map(|var| model.int(format!("x{var}"), domain())).collect();
        let mut checks = Vec::<Check>::new();
        for _ in 0..4 {
            let [i, j, k] = [(); 3].map(|()| rng.usize(..VARS));
            let [a, b, c] = [i, j, k].map(|var| vars[var]);
            let (rule, check): (_, fn(i64, i64, i64) -> bool) = match rng.u8(0..5) {
                0 => (all_different([a, b, c]), |a, b, c| a != b && b != c && a != c),
                1 => ((a + b).le(c) | a.eq(0), |a, b, c| a + b <= c || a == 0),
                2 => ((a - b).abs().ne(c), |a, b, c| (a - b).abs() != c),
                3 => ((a + b).ge(c), |a, b, c| a + b >= c),
                _ => (a.lt(b) ^ c.gt(0), |a, b, c| (a < b) != (c > 0)),
            };
            model.require(rule);
            checks.push(Box::new(move |values| check(values[i], values[j], values[k])));
        }
        Self { model, vars, checks }
    }

    pub fn search(&self, rng: &mut Rng) -> Search {
        let mut search = self.model.search();
        match rng.u8(0..4) {
            0 => search.order(Order::ConflictWeighted).restarts(Restarts::luby(1)),
            1 => search.strategy(Strategy::Naive),
            2 => search.assume([Atom::at_least(self.vars[0], 0)].into_iter().take(rng.usize(..2))),
            _ => &mut search,
        };
        search
    }

    /// Declared values for some of the variables, or all.
    pub fn answer(&self, rng: &mut Rng) -> Vec<(Var, i64)> {
        let is_full = rng.bool();
        let value = |&var: &Var| {
            let value = rng.choice(Vec::from_iter(self.model.domain(var).values()))?;
            (is_full || rng.bool()).then_some((var, value))
        };
        self.vars.iter().filter_map(value).collect()
    }

    /// Every assignment that agrees with `answer`.
    pub fn completions(&self, answer: &[(Var, i64)]) -> Vec<Vec<i64>> {
        let mut all = self.vars.iter().fold(vec![vec![]], |starts: Vec<Vec<i64>>, &var| {
            let values = self.model.domain(var).values();
            values
                .flat_map(|v| starts.iter().map(move |start| [start, &[v][..]].concat()))
                .collect()
        });
        all.retain(|values| answer.iter().all(|&(var, value)| values[var.index()] == value));
        all
    }
}
