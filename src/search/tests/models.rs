//! Seeded random models that are small enough for brute force, and tight enough to have conflicts.

use crate::random::Random;
use crate::*;

pub type Values = Vec<i64>;

pub struct Sample {
    pub model: Model,
    pub vars: Vec<Var>,
    /// Every assignment, and those that are solutions, ascending.
    pub assignments: Vec<Values>,
    pub solutions: Vec<Values>,
    /// By their places in the model.
    pub rules: Vec<Rule>,
    pub random: Random,
}

/// The shapes of model that the strategy and the stores treat differently.
#[derive(Clone, Copy)]
pub enum Family {
    Mixed,
    Clauses,
    Network,
    Cover,
    Schedule,
    Subgraphs,
    /// Pairs of `≠`, links and repeated rules.
    Pairs,
    /// Sums among all-different rules.
    Cages,
}

impl Family {
    fn domains(self, random: &mut Random) -> Vec<Domain> {
        // One word, a bitset of holes, and a map of gaps.
        let far = *random.pick(&[4, 4, 70, 100_000]);
        let mixed = |_| match random.below(6) {
            0 => Domain::from(0..=1),
            1 => Domain::from([-1, 1, 2]),
            2 | 3 => Domain::from([0, 1, 2, 3, far]),
            _ => Domain::from(0..=3),
        };
        match self {
            Self::Mixed => (0..6).map(mixed).collect(),
            Self::Subgraphs => (0..4).map(mixed).collect(),
            Self::Clauses | Self::Cover => vec![(0..=1).into(); 11],
            Self::Network => vec![(0..=2).into(); 7],
            Self::Pairs => (0..5).map(|_| (0..=3 + i64::from(random.one_in(8))).into()).collect(),
            Self::Cages | Self::Schedule => vec![(0..=4).into(); 5],
        }
    }
}

impl Sample {
    pub fn new(seed: u64) -> Self {
        use Family::*;
        let (mut model, mut random) = (Model::new(), Random::new(seed));
        let families =
            [Mixed, Mixed, Mixed, Clauses, Network, Cover, Schedule, Subgraphs, Pairs, Cages];
        let family = *random.pick(&families);
        let (mut vars, mut assignments) = (Vec::new(), vec![Vec::new()]);
        for domain in family.domains(&mut random) {
            let longer = |start: &Values| {
                Vec::from_iter(domain.values().map(|value| [start, &[value][..]].concat()))
            };
            assignments = assignments.iter().flat_map(longer).collect();
            vars.push(model.int(format!("x{}", vars.len()), domain));
        }
        let solutions = assignments.clone();
        let mut sample = Self { model, assignments, solutions, ..Self::over(vars, random) };
        let wanted = *sample.random.pick(&[0, 1, 3, 10, 30, 200]);
        for _ in 0..60 {
            if sample.solutions.len() > wanted {
                sample.try_a_rule(family);
            }
        }
        sample
    }

    /// One that can only draw rules over `vars`.
    pub fn over(vars: Vec<Var>, random: Random) -> Self {
        let (model, assignments, solutions, rules) = Default::default();
        Self { model, vars, assignments, solutions, rules, random }
    }

    /// A rule that removes much would leave the search nothing to do, so it is seldom kept.
    fn try_a_rule(&mut self, family: Family) {
        let rule = self.rule_of(family);
        let left: Vec<Values> =
            self.solutions.iter().filter(|values| holds(&rule, values)).cloned().collect();
        if (left.len() + 1) * 10 > self.solutions.len() || self.random.one_in(16) {
            self.model.require(&rule);
            self.rules.push(rule);
            self.solutions = left;
        }
    }

    fn rule_of(&mut self, family: Family) -> Rule {
        let count = 2 + self.random.index(2);
        match family {
            Family::Mixed => self.rule(),
            Family::Clauses => any(self.distinct_vars(3).iter().map(|x| x.eq(self.number(0..=1)))),
            Family::Network if self.random.one_in(8) => self.atom().into(),
            Family::Network => all_different(self.distinct_vars(count)),
            Family::Cover => sum(self.distinct_vars(count + 1)).eq(1),
            Family::Schedule if self.rules.is_empty() => self.decomposable(),
            Family::Schedule if self.random.one_in(4) => self.decomposable(),
            Family::Schedule => ((self.sum() + 100) % 4).ne(1) & self.sum().le(9),
            Family::Subgraphs => self.subgraph_rule(),
            Family::Cages => match (self.random.below(11), self.distinct_vars(count)) {
                (0 | 1, cells) if self.rules.len() > 1 => {
                    (sum(cells) - self.distinct_vars(1)[0]).eq(self.number(1..=4))
                }
                (2, cells) => distinct_sum(cells, self.number(4..=6)),
                (3, cells) => permutation_of(cells, [0..count as i64, 1..count as i64 + 1]),
                (4, cells) if self.rules.len() > 1 => sum(cells).le(self.number(3..=7)),
                (5, cells) if self.rules.len() > 1 => sum(cells).eq(self.number(3..=7)),
                (6, cells) if self.rules.len() > 1 => {
                    let has = |values: &[i64]| {
                        any(cells.iter().flat_map(|x| values.iter().map(|&value| x.eq(value))))
                    };
                    has(&[self.number(0..=1)]) & has(&[2, self.number(3..=4)])
                }
                (_, cells) => all_different(cells),
            },
            Family::Pairs => {
                let vars = self.distinct_vars(count + 1);
                let before = |at: usize| all(vars[..at].iter().map(|other| other.ne(vars[at])));
                match self.random.below(12) {
                    0 => vars[0].eq(vars[1] + 1),
                    1 => (vars[0] + vars[1]).eq(3),
                    2 => vars[0].eq(self.number(0..=3)),
                    3 => (vars[0] + vars[1] - vars[2]).ne(1),
                    4 | 5 => all((0..vars.len()).map(before)),
                    _ => before(1),
                }
            }
        }
    }

    /// The solutions of which `atoms` are true.
    pub fn such_that(&self, atoms: &[Atom]) -> Vec<Values> {
        self.solutions.iter().filter(|values| accept(atoms, values)).cloned().collect()
    }
}

pub fn holds(rule: &Rule, values: &[i64]) -> bool {
    rule.holds(&|var| values[var.index()])
}

pub fn accept(atoms: &[Atom], values: &[i64]) -> bool {
    atoms.iter().all(|atom| atom.accepts(values[atom.var().index()]))
}
