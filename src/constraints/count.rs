//! How many of some variables equal a value.
//!
//! The result lies between the number that have the value and the number that can. At either end,
//! the undecided ones all go the same way. Once the value is fixed, that is domain consistency.

use crate::domain::{Atom, Conflict, Domains, Relation, Reversible, Var, ones};
use crate::propagation::{Constraint, Inference, Reason, Setup};

/// An open value with more candidates than this is narrowed only by its bounds.
const MOST_CANDIDATES: u64 = 256;

// The hints: what was narrowed.
const RANGE: u32 = 0;
const RESULT: u32 = 1;
const OPERAND: u32 = 2;
const CANDIDATE: u32 = 3;
const VALUE_BOUND: u32 = 4;

#[derive(Clone)]
pub(crate) struct Count {
    xs: Vec<Var>,
    value: Var,
    result: Var,
    /// A bit for each of `xs` not yet seen to have the fixed value or to lack it, 64 to a cell.
    undecided: Vec<Reversible<u64>>,
    /// How many were seen to have it.
    matches: Reversible<i64>,
}

impl Count {
    pub fn new(xs: Vec<Var>, value: Var, result: Var) -> Self {
        Self { xs, value, result, undecided: Vec::new(), matches: Reversible::default() }
    }

    fn count_fixed(&self, value: i64, domains: &mut Domains) -> Result<(), Conflict> {
        let blocks = self.xs.chunks(64).zip(&self.undecided);
        let (mut matches, mut open) = (domains.get(self.matches), 0);
        for (xs, &cell) in blocks.clone() {
            let mut undecided = domains.get(cell);
            for bit in ones(undecided) {
                let possible = domains.contains(xs[bit], value);
                if !possible || domains.is_fixed(xs[bit]) {
                    undecided &= !(1 << bit);
                    matches += i64::from(possible);
                }
            }
            domains.set(cell, undecided);
            open += i64::from(undecided.count_ones());
        }
        domains.set(self.matches, matches);
        domains.hint(RESULT).set_min(self.result, matches)?;
        domains.set_max(self.result, matches + open)?;
        let relation = if domains.max(self.result) == matches {
            Relation::NotEqual
        } else if domains.min(self.result) == matches + open {
            Relation::Equal
        } else {
            domains.at_fixpoint();
            return Ok(());
        };
        for (xs, &cell) in blocks {
            for bit in ones(domains.get(cell)) {
                domains.hint(OPERAND).impose(Atom::new(xs[bit], relation, value))?;
            }
        }
        domains.entailed();
        Ok(())
    }

    /// Keeps the values that can be counted as often as the result says, and the reverse.
    fn count_candidates(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let (mut fewest, mut most) = (i64::MAX, 0);
        let mut next = Some(domains.min(self.value));
        while let Some(value) = next {
            let holders = self.xs.iter().filter(|&&x| domains.contains(x, value));
            let (sure, possible) = holders.fold((0, 0), |(sure, possible), &x| {
                (sure + i64::from(domains.is_fixed(x)), possible + 1)
            });
            if domains.next_value(self.result, sure).is_some_and(|count| count <= possible) {
                (fewest, most) = (fewest.min(sure), most.max(possible));
            } else {
                domains.hint(CANDIDATE).remove(self.value, value)?;
            }
            next = domains.next_value(self.value, value + 1);
        }
        domains.hint(RESULT).set_min(self.result, fewest)?;
        domains.set_max(self.result, most)
    }

    /// A value that occurs lies within the bounds of the `xs`.
    fn bound_value(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let bounds = self.xs.iter().map(|&x| (domains.min(x), domains.max(x)));
        if domains.min(self.result) > 0
            && let Some((min, max)) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        {
            domains.hint(VALUE_BOUND).set_min(self.value, min)?;
            domains.set_max(self.value, max)?;
        }
        Ok(())
    }
}

impl Constraint for Count {
    fn scope(&self) -> Vec<Var> {
        [&self.xs[..], &[self.value, self.result]].concat()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let [xs @ .., value, result] = values else { unreachable!("the scope has both") };
        xs.iter().filter(|&x| x == value).count() as i64 == *result
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        let blocks = self.xs.chunks(64);
        self.undecided = blocks.map(|xs| setup.reversible(u64::MAX >> (64 - xs.len()))).collect();
        self.matches = setup.reversible(0);
        setup.checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        domains.hint(RANGE).set_min(self.result, 0)?;
        domains.set_max(self.result, self.xs.len() as i64)?;
        match domains.value(self.value) {
            Some(value) => self.count_fixed(value, domains),
            None if domains.size(self.value) <= MOST_CANDIDATES => self.count_candidates(domains),
            None => self.bound_value(domains),
        }
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (atom, past) =
            (inference.needed().expect("it fails only by narrowing"), inference.past());
        let known = |relation, value| {
            let atoms = self.xs.iter().map(move |&x| Atom::new(x, relation, value));
            atoms.filter(move |&atom| past.is_true(atom))
        };
        let (having, lacking) = (|v| known(Relation::Equal, v), |v| known(Relation::NotEqual, v));
        let at_least = Atom::at_least(self.result, past.min(self.result));
        let at_most = Atom::at_most(self.result, past.max(self.result));
        let (value, bound) = (past.min(self.value), atom.value());
        let mut reason: Reason = match (inference.hint(), atom.relation()) {
            (RANGE, _) => return Reason::default(),
            (VALUE_BOUND, relation) => {
                return known(relation, bound).chain([Atom::at_least(self.result, 1)]).collect();
            }
            (CANDIDATE, _) => {
                return having(bound)
                    .chain(lacking(bound))
                    .chain(past.describe(self.result))
                    .collect();
            }
            (OPERAND, Relation::Equal) => lacking(value).chain([at_least]).collect(),
            (OPERAND, _) => having(value).chain([at_most]).collect(),
            // The result's bound holds for each value that was left.
            (_, relation) => (past.domain(self.value).values())
                .flat_map(|value| match relation {
                    Relation::AtLeast => having(value).take(bound as usize),
                    _ => lacking(value).take(self.xs.len() - bound as usize),
                })
                .collect(),
        };
        reason.extend(past.describe(self.value));
        reason
    }
}
