//! How much each variable has been involved in conflicts, recent ones counting more.

use crate::domain::Var;
use crate::propagation::Engine;

/// Each conflict counts this many times as much as the one before.
const GROWTH: f64 = 1.01;

/// All weights are scaled down when they near the end of `f64`.
const CEILING: f64 = 1e100;

pub(super) struct Weights {
    weights: Vec<f64>,
    increment: f64,
    /// How many constraints each variable is in.
    degrees: Vec<u32>,
    /// The scope of each constraint that has failed.
    scopes: Vec<Option<Box<[Var]>>>,
}

impl Weights {
    pub fn new(engine: &Engine, memberships: &[Var]) -> Self {
        let mut degrees = vec![0; engine.domains.vars().len()];
        memberships.iter().for_each(|var| degrees[var.index()] += 1);
        for constraint in 0..engine.constraint_count() as u32 {
            engine.constraint(constraint).scope().iter().for_each(|var| degrees[var.index()] += 1);
        }
        let scopes = vec![None; engine.constraint_count()];
        let mut weights = Self { weights: Vec::new(), increment: 1.0, degrees, scopes };
        weights.reset();
        weights
    }

    /// A variable starts with a weight for each constraint that it is in.
    pub fn reset(&mut self) {
        self.weights.clear();
        self.weights.extend(self.degrees.iter().map(|&degree| f64::from(degree.max(1))));
        self.increment = 1.0;
    }

    pub fn degree(&self, var: Var) -> u32 {
        self.degrees[var.index()]
    }

    #[inline]
    pub fn of(&self, var: Var) -> f64 {
        self.weights[var.index()]
    }

    /// Blames the variables that the analysis of a conflict went through.
    pub fn blame_all(&mut self, vars: impl Iterator<Item = Var>) {
        vars.for_each(|var| self.weights[var.index()] += self.increment);
        self.age();
    }

    /// Blames every variable that the failed node fixed.
    pub fn blame_chain(&mut self, engine: &Engine, node_start: usize) {
        let fixed = engine.domains.trail()[node_start..].iter().filter(|entry| entry.events.fixed);
        self.blame_all(fixed.map(|entry| Var::stamped(entry.var, 0)));
    }

    /// Blames the variables of the failed constraint that were open when its node began.
    pub fn blame(&mut self, engine: &Engine, node_start: usize) {
        let domains = &engine.domains;
        let source = domains.failure().map(|failure| failure.source);
        let Some(culprit) = source.and_then(|source| engine.constraint_behind(source)) else {
            return;
        };
        let scope = self.scopes[culprit as usize]
            .get_or_insert_with(|| engine.constraint(culprit).scope().into());
        for &var in &**scope {
            if !domains.is_fixed(var) || domains.last_change(var) > node_start {
                self.weights[var.index()] += self.increment;
            }
        }
        self.age();
    }

    fn age(&mut self) {
        self.increment *= GROWTH;
        if self.increment > CEILING {
            self.weights
                .iter_mut()
                .for_each(|weight| *weight = (*weight / CEILING).max(1.0 / CEILING));
            self.increment /= CEILING;
        }
    }
}
