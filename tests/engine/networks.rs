//! Random networks of all-different rules, and brute force to check them against.

use backtrail::{Atom, Model, Relation, Search, Strength, Var, all_different, all_different_with};
use fastrand::Rng;

#[derive(Debug)]
pub struct Network {
    pub domains: Vec<Vec<i64>>,
    pub scopes: Vec<Vec<usize>>,
    pub assumptions: Vec<(usize, Relation, i64)>,
}

pub const RELATIONS: [Relation; 4] =
    [Relation::Equal, Relation::NotEqual, Relation::AtMost, Relation::AtLeast];

impl Network {
    /// Up to `most_vars` variables over some of `values`. Many scopes are as large as can be, and
    /// many are built on an earlier one, so that hidden singles and overlaps have work to do.
    pub fn random(rng: &mut Rng, most_vars: usize, values: &[i64]) -> Self {
        let count = rng.usize(values.len().min(most_vars)..=most_vars);
        let holes = rng.u8(0..4);
        let domain = |rng: &mut Rng| {
            let kept = values[rng.usize(..values.len())];
            values.iter().copied().filter(|&value| value == kept || rng.u8(0..8) >= holes).collect()
        };
        let domains: Vec<Vec<i64>> = (0..count).map(|_| domain(rng)).collect();
        let mut scopes: Vec<Vec<usize>> = Vec::new();
        for _ in 0..rng.usize(0..=2 + 3 * count / values.len()) {
            let mut scope: Vec<usize> = (0..count).collect();
            rng.shuffle(&mut scope);
            if let Some(earlier) = rng.choice(&scopes).filter(|_| rng.bool()) {
                let shared = &earlier[..rng.usize(..=earlier.len())];
                scope.sort_by_key(|var| !shared.contains(var));
            }
            scope.truncate(if rng.u8(0..4) == 0 {
                rng.usize(..=values.len())
            } else {
                values.len()
            });
            rng.shuffle(&mut scope);
            scopes.push(scope);
        }
        let assumption = |rng: &mut Rng| {
            let value = values[rng.usize(..values.len())]
                + i64::from(rng.u8(0..20) == 0) * rng.i64(-40..40);
            (rng.usize(..count), RELATIONS[rng.usize(..4)], value)
        };
        let assumptions = (0..rng.usize(0..4)).map(|_| assumption(rng)).collect();
        Self { domains, scopes, assumptions }
    }

    /// A Sudoku with boxes of the given shape, and a share of a shuffled solution as its givens.
    pub fn sudoku(rng: &mut Rng, height: usize, width: usize, percent_given: u8) -> Self {
        let side = height * width;
        let house = |of: &dyn Fn(usize, usize) -> usize, index| {
            (0..side * side).filter(|cell| of(cell / side, cell % side) == index).collect()
        };
        let kinds: [&dyn Fn(usize, usize) -> usize; 3] =
            [&|row, _| row, &|_, col| col, &|row, col| row / height * height + col / width];
        let mut digits: Vec<i64> = (1..=side as i64).collect();
        let domains = vec![digits.clone(); side * side];
        rng.shuffle(&mut digits);
        let digit =
            |row: usize, col: usize| digits[(row % height * width + row / height + col) % side];
        let givens = (0..side * side).filter(|_| rng.u8(0..100) < percent_given);
        Self {
            domains,
            scopes: (0..side).flat_map(|index| kinds.map(|of| house(of, index))).collect(),
            assumptions: givens
                .map(|cell| (cell, Relation::Equal, digit(cell / side, cell % side)))
                .collect(),
        }
    }

    pub fn model(&self, strength: Option<Strength>) -> (Model, Vec<Var>) {
        let mut model = Model::new();
        let vars: Vec<Var> =
            (0..).zip(&self.domains).map(|(i, d)| model.int(format!("x{i}"), &d[..])).collect();
        for (index, scope) in self.scopes.iter().enumerate() {
            let scope = scope.iter().map(|&var| vars[var]);
            let rule = match strength {
                Some(strength) => all_different_with(scope, strength),
                None => all_different(scope),
            };
            model.rule(index.to_string(), rule);
        }
        (model, vars)
    }

    pub fn search(&self, strength: Option<Strength>) -> (Search, Vec<Var>) {
        let (model, vars) = self.model(strength);
        let mut search = model.search();
        search.assume(
            self.assumptions
                .iter()
                .map(|&(var, relation, value)| Atom::new(vars[var], relation, value)),
        );
        (search, vars)
    }

    /// Whether the first variables may take `values`.
    pub fn allows(&self, values: &[i64]) -> bool {
        let distinct = |scope: &Vec<usize>| {
            let taken: Vec<_> = scope.iter().filter_map(|&var| values.get(var)).collect();
            (0..taken.len()).all(|at| !taken[..at].contains(&taken[at]))
        };
        let assumed = |&(var, relation, bound): &(usize, Relation, i64)| {
            values.get(var).is_none_or(|&value| match relation {
                Relation::Equal => value == bound,
                Relation::NotEqual => value != bound,
                Relation::AtMost => value <= bound,
                Relation::AtLeast => value >= bound,
            })
        };
        self.scopes.iter().all(distinct) && self.assumptions.iter().all(assumed)
    }

    /// All solutions in dictionary order.
    pub fn brute_force(&self) -> Vec<Vec<i64>> {
        extend_all(&self.domains, |values| self.allows(values))
    }
}

/// The assignments of `domains`, in dictionary order, all of whose prefixes are `allowed`.
pub fn extend_all(domains: &[Vec<i64>], allowed: impl Fn(&[i64]) -> bool) -> Vec<Vec<i64>> {
    domains.iter().fold(vec![vec![]], |prefixes, domain| {
        let longer = prefixes
            .iter()
            .flat_map(|prefix| domain.iter().map(move |&v| [prefix, &[v][..]].concat()));
        longer.filter(|values| allowed(values)).collect()
    })
}

pub fn sorted_solutions(search: &mut Search, vars: &[Var]) -> Vec<Vec<i64>> {
    let mut solutions: Vec<_> =
        search.solutions().map(|solution| solution.unwrap().values(vars)).collect();
    solutions.sort();
    solutions
}
