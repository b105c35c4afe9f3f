//! Random rules of every built-in kind. Their arguments are drawn freely, so variables repeat.

use std::ops::RangeInclusive;

use super::models::Sample;
use crate::*;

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
    pub fn number(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.random.within(range)
    }

    fn var(&mut self) -> Var {
        *self.random.pick(&self.vars)
    }

    pub fn distinct_vars(&mut self, count: usize) -> Vec<Var> {
        let mut left = self.vars.clone();
        (0..count).map(|_| left.swap_remove(self.random.index(left.len()))).collect()
    }

    /// Half of the time, no variable comes twice.
    fn four_vars(&mut self) -> [Var; 4] {
        match self.random.one_in(2) {
            true => self.distinct_vars(4).try_into().unwrap(),
            false => [(); 4].map(|()| self.var()),
        }
    }

    pub fn atom(&mut self) -> Atom {
        let relation =
            *self.random.pick(&[Atom::equal, Atom::not_equal, Atom::at_most, Atom::at_least]);
        relation(self.var(), self.number(0..=3))
    }

    fn atoms(&mut self, count: usize) -> Vec<Atom> {
        (0..count).map(|_| self.atom()).collect()
    }

    pub fn sum(&mut self) -> Expr {
        sum((0..self.number(2..=5)).map(|_| match self.random.one_in(3) {
            true => Expr::from(Rule::from(self.atom())) * self.number(-3..=3),
            false => self.var() * self.number(-2..=3),
        }))
    }

    pub fn rule(&mut self) -> Rule {
        match self.random.below(12) {
            0 => self.plain_rule().iff(self.plain_rule()),
            1 => self.plain_rule() | self.plain_rule(),
            2 => !self.plain_rule(),
            _ => self.plain_rule(),
        }
    }

    fn plain_rule(&mut self) -> Rule {
        match self.random.one_in(40) {
            true => Careless(self.var(), self.var()).into(),
            false if self.random.one_in(8) => self.built_in().because("it says so"),
            false => self.built_in(),
        }
    }

    pub fn built_in(&mut self) -> Rule {
        match self.random.below(8) {
            0..=2 => self.arithmetic(),
            3..=5 => self.global(),
            6 => self.decomposable(),
            _ => self.subgraph_rule(),
        }
    }

    fn arithmetic(&mut self) -> Rule {
        let ([a, b, c, d], number) = (self.four_vars(), self.number(1..=3));
        match self.random.below(19) {
            0 => self.sum().le(number),
            1 => self.sum().eq(number),
            2 => self.sum().ne(number),
            3 => any(self.atoms(3)),
            4 => xor(self.atoms(4)),
            5 => a.ne(b + number - 2),
            6 => a.eq(b + number - 2),
            7 => element([b, c, d], a).ge(number - 1),
            8 => element([2, 0, number, 1], a).ne(b),
            9 => (a * b).le(c + number),
            10 => max([a, b]).ge(min([c, d]) + number - 1),
            11 => ((a - b).abs() / (c + 2)).ne(d),
            12 => (a + number).pow(b % 3).ge(c),
            13 => count([a, b, c], d).le(number - 1),
            14 => (a + b).is_in([0, 2, 3, 5, 71]),
            15 => {
                let (distance, edge) = ((a - b).abs(), number - 1);
                let ways =
                    [distance.le(edge), distance.ge(edge), distance.eq(edge), distance.ne(edge)];
                self.random.pick(&ways).clone()
            }
            16 => element([b, c, d], a - number + 2).eq(number - 1),
            17 => element([b, c, d], a - number + 2).eq(a),
            _ => max([a, b, c]).eq(d),
        }
    }

    fn global(&mut self) -> Rule {
        let ([a, b, c, d], number) = (self.four_vars(), self.number(1..=3));
        let strengths = [Strength::Forward, Strength::Bounds, Strength::Singles, Strength::Full];
        match self.random.below(20) {
            0 => all_different_with([a, b, c, d], *self.random.pick(&strengths)),
            1 => all_different([a + 0, b + number, c - 1]),
            2 => all_different([a, b, c]),
            3 => all_different_except_zero([a, b, c, d]),
            4 => table([a, b, c], (0..40).map(|_| [(); 3].map(|()| self.number(0..=3)))),
            5 => relation([a, b, c], move |[a, b, c]| (a + 2 * b + c) % 4 != number),
            6 => cumulative([(a, 2, 1), (b, number, 2), (c, 1, 1), (d, 2, 1)], 3),
            7 => cumulative([(a, b, c), (c, d, a)], self.var() + number),
            8 => global_cardinality([a, b, c], [(number, d), (0, self.var())]),
            9 => distinct_sum([a, b, c], d + number),
            10 => equation([(1, a), (2, b), (-1, c), (-1, d)], number),
            11 => inverse([a % 2, b % 2], [c, d]) | inverse([a, b, c], [a, d, c]),
            12 => lex_less([a, b], [c, d]) & lex_less_eq([d, a, b], [b, c, self.var()]),
            13 => permutation_of([a, b], [[0, 1], [1, 3], [2, 0], [3, 2]]),
            14 => circuit([a, b, c]),
            15 => subcircuit([a, b, c, d]),
            16 => bin_packing([a + 1, b + 0], [(c % 2, 1), (d % 2, number)]),
            17 => {
                let tasks =
                    [(a, 2, 1), (b, number, 2), (c, 1, number)].map(|own| self.optional(own));
                cumulative(tasks.into_iter().chain([(d, 2, self.var()).into()]), 3)
            }
            18 => {
                let next = [a, b, c];
                let is_first = [1, 2, 3].map(|stop| all(next.map(|next| next.ne(stop))));
                Routes::rule(is_first.into(), &next, number as usize)
            }
            _ => Graph::new(0..4, [(0, 1), (1, 2), (2, 3), (0, 2)])
                .regions(self.atoms(4), [a, b, c, d]),
        }
    }

    fn optional(&mut self, task: impl Into<Task>) -> Task {
        task.into().only_if(self.atom())
    }

    /// A store that learns has more variables for these.
    pub fn decomposable(&mut self) -> Rule {
        let ([a, b, c, d], number) = (self.four_vars(), self.number(1..=3));
        let step = move |state, value| Some((state * 2 + value) % 5).filter(|&next| next != number);
        match self.random.below(8) {
            0 | 1 => disjunctive([(a, 1), (b, number.min(2)), (c, 1), (d, 1)]),
            2 => disjunctive([(a, b), (c, d), (self.var(), a)]),
            3 => no_overlap([(a, b, 2, number), (c, d, number, 2)]),
            4 => no_overlap([(a, b, c, d), (d, self.var(), a, b)]),
            5 => disjunctive([(a, 2), (b, number), (c, 1), (a, 1)].map(|own| self.optional(own))),
            6 => no_overlap([(a % 2, b, 2, 1), (0.into(), c, 2, number), (1.into(), d, 1, 1)]),
            _ => automaton([a, b, c, d], 0, step, |_| true),
        }
    }

    pub fn subgraph_rule(&mut self) -> Rule {
        let nodes = 4 + self.random.index(2);
        let tree = (1..nodes).map(|node| (self.random.index(node), node));
        let mut edges: Vec<_> = tree.collect();
        edges.extend([(0, nodes - 1), (1, 2)].into_iter().filter(|_| self.random.one_in(2)));
        let graph = Graph::new(0..nodes, edges);
        let (nodes, edges) = (self.atoms(nodes), self.atoms(graph.edges().len()));
        let chosen = match self.random.below(4) {
            0 | 1 => graph.with_nodes(nodes),
            2 => graph.with_edges(edges),
            _ => graph.subgraph(nodes, edges),
        };
        match self.random.below(8) {
            0 => chosen.connected(),
            1 => chosen.acyclic(),
            2 => chosen.tree(),
            3 => chosen.path(0, 2),
            4 => chosen.single_loop(),
            _ => chosen.region(self.var()),
        }
    }
}
