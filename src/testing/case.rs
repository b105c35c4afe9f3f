//! One small random problem, as the code under test asks for it.

use std::ops::RangeInclusive;

use super::pool::{draw, pool};
use crate::domain::{Atom, Var};
use crate::model::Model;
use crate::random::Random;

/// The values of a variable whose range was not given. A product of three fits in a domain.
const USUAL_VALUES: RangeInclusive<i64> = -(1 << 20)..=1 << 20;

/// Domains are shrunk so that a case has no more assignments than this.
const MOST_ASSIGNMENTS: u64 = 4096;

/// A list of variables leaves this factor to those asked for later, unless it must fix some to do so.
const ROOM_KEPT: u64 = 6;

/// Hands out the variables and parameters of one random problem.
///
/// A domain has at most six values, but they may be negative, far apart, or at the ends of their
/// range. The more variables a case has, the smaller their domains, and some are fixed. In one case
/// of four, variables are handed out more than once, within an argument and across arguments.
///
/// Each method panics if it is given an empty range.
#[derive(Debug)]
pub struct Case {
    pub(super) seed: u64,
    pub(super) model: Model,
    /// What each call returned, in words, which shows a rule's parameters and repeats.
    pub(super) handed_out: Vec<String>,
    random: Random,
    pool_seed: u64,
    largest_domain: usize,
    repeats: bool,
}

impl Case {
    pub(super) fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let (pool_seed, repeats) = (random.next(), random.one_in(4));
        let largest_domain = *random.pick(&[2, 3, 4, 5, 6, 6]);
        let (model, handed_out) = (Model::new(), Vec::new());
        Self { seed, model, handed_out, random, pool_seed, largest_domain, repeats }
    }

    /// A variable with values within ±2²⁰.
    pub fn var(&mut self) -> Var {
        self.var_in(USUAL_VALUES)
    }

    /// A variable with some of `values`.
    #[track_caller]
    pub fn var_in(&mut self, values: RangeInclusive<i64>) -> Var {
        self.vars_in(1..=1, values)[0]
    }

    /// Some `count` of variables with values within ±2²⁰.
    #[track_caller]
    pub fn vars(&mut self, count: RangeInclusive<usize>) -> Vec<Var> {
        self.vars_in(count, USUAL_VALUES)
    }

    /// Some `count` of variables, each with some of `values`.
    #[track_caller]
    pub fn vars_in(
        &mut self,
        count: RangeInclusive<usize>,
        values: RangeInclusive<i64>,
    ) -> Vec<Var> {
        assert!(!count.is_empty(), "a case was asked for {count:?} variables, an empty range");
        let count = count.start() + self.random.index(count.end() - count.start() + 1);
        let pool = self.pool(&values);
        let sizes = self.sizes(count, pool.len());
        let var = |size| self.repeat(&values).unwrap_or_else(|| self.declare(&pool, size));
        let vars: Vec<Var> = sizes.into_iter().map(var).collect();
        let names: Vec<&str> = vars.iter().map(|&var| self.model.name(var)).collect();
        self.handed_out.push(format!("[{}]", names.join(", ")));
        vars
    }

    /// A Boolean variable.
    pub fn bool(&mut self) -> Var<bool> {
        self.bools(1..=1)[0]
    }

    /// Some `count` of Boolean variables.
    #[track_caller]
    pub fn bools(&mut self, count: RangeInclusive<usize>) -> Vec<Var<bool>> {
        self.vars_in(count, 0..=1).into_iter().map(Var::cast).collect()
    }

    /// Some `count` of conditions, for a rule that takes any [`Rule`](crate::Rule) as a flag. In a case that
    /// repeats variables, some compare an earlier one with a value.
    #[track_caller]
    pub fn conditions(&mut self, count: RangeInclusive<usize>) -> Vec<Atom> {
        let earlier: Vec<Var> = self.model.vars().collect();
        let mut atoms: Vec<Atom> =
            self.vars_in(count, 0..=1).into_iter().map(|var| Atom::equal(var, 1)).collect();
        for atom in atoms.iter_mut().filter(|_| self.repeats && !earlier.is_empty()) {
            if self.random.one_in(2) {
                let var = *self.random.pick(&earlier);
                let values: Vec<i64> = self.model.domain(var).values().take(8).collect();
                let relations = [Atom::equal, Atom::not_equal, Atom::at_most, Atom::at_least];
                *atom = self.random.pick(&relations)(var, *self.random.pick(&values));
            }
        }
        let words: Vec<String> = atoms.iter().map(|&atom| self.model.describe(atom)).collect();
        *self.handed_out.last_mut().expect("it has handed them out") =
            format!("[{}]", words.join(", "));
        atoms
    }

    /// A number for a parameter of the rule. It is often a value that variables have too.
    #[track_caller]
    pub fn number(&mut self, values: RangeInclusive<i64>) -> i64 {
        let pool = self.pool(&values);
        let random = &mut self.random;
        let number = if random.one_in(3) { random.within(values) } else { *random.pick(&pool) };
        self.handed_out.push(number.to_string());
        number
    }

    /// The model, for variables of another shape, such as a grid. Add no rule to it, and keep it
    /// to a few thousand assignments: every one is tried, and more than 2¹⁷ are refused.
    pub fn model(&mut self) -> &mut Model {
        &mut self.model
    }

    #[track_caller]
    fn pool(&self, values: &RangeInclusive<i64>) -> Vec<i64> {
        assert!(!values.is_empty(), "a case was asked for values in {values:?}, an empty range");
        pool(self.pool_seed, values)
    }

    /// The sizes of `count` new domains, which fit in the room that is left.
    fn sizes(&mut self, count: usize, pool_size: usize) -> Vec<usize> {
        let largest = self.largest_domain.min(pool_size);
        let random = &mut self.random;
        let mut size = || match largest > 1 && !random.one_in(8) {
            true => 2 + random.index(largest - 1),
            false => 1,
        };
        let mut sizes: Vec<usize> = (0..count).map(|_| size()).collect();
        let declared = self.model.vars().map(|var| self.model.domain(var).size());
        let declared = declared.fold(1, u64::saturating_mul);
        while let Some(&largest) = sizes.iter().max().filter(|&&largest| largest > 1) {
            let kept = if count > 1 && largest > 2 { ROOM_KEPT } else { 1 };
            let factors = sizes.iter().map(|&size| size as u64).chain([kept]);
            if factors.fold(declared, u64::saturating_mul) <= MOST_ASSIGNMENTS {
                break;
            }
            let places: Vec<usize> = (0..count).filter(|&place| sizes[place] == largest).collect();
            sizes[*self.random.pick(&places)] -= 1;
        }
        sizes
    }

    /// Now and then, an earlier variable that lies within `values`.
    fn repeat(&mut self, values: &RangeInclusive<i64>) -> Option<Var> {
        if !self.repeats || self.random.one_in(2) {
            return None;
        }
        let within = |(min, max)| values.contains(&min) && values.contains(&max);
        let fits = |&var: &Var| self.model.domain(var).bounds().is_some_and(within);
        let earlier: Vec<Var> = self.model.vars().filter(fits).collect();
        (!earlier.is_empty()).then(|| *self.random.pick(&earlier))
    }

    fn declare(&mut self, pool: &[i64], size: usize) -> Var {
        let name = format!("x{}", self.model.vars().count());
        self.model.int(name, draw(&mut self.random, pool, size))
    }
}
