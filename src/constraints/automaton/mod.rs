//! A state machine that must accept a line of variables. It is unrolled into a layered graph; one
//! that is too large for that is run along the fixed start of the line instead.

mod graph;
mod unroll;

pub(crate) use unroll::{Transition, Unrolled};

use std::hash::Hash;
use std::sync::Arc;

use self::graph::Graph;
use self::unroll::unroll;
use super::column::WALKABLE;
use crate::domain::{Conflict, Domain, Domains, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup};

/// The most pairs of a state and a value that are tried, over the whole line, to make a graph.
const MOST_STEPS: u64 = 1 << 22;

type Step<S> = Box<dyn Fn(S, i64) -> Option<S> + Send + Sync>;

pub(crate) struct Machine<S> {
    pub start: S,
    pub step: Step<S>,
    pub accepts: Box<dyn Fn(S) -> bool + Send + Sync>,
}

/// A machine, whatever its states are.
pub(crate) trait AnyMachine: Send + Sync {
    fn propagator(self: Arc<Self>, line: &[Var]) -> Box<dyn Constraint>;

    /// Its steps along a line of these `domains`, unless it takes more than `budget` to find them.
    fn unroll(&self, domains: &[&Domain], budget: u64) -> Option<Unrolled>;
}

impl<S: Clone + Eq + Hash + Send + Sync + 'static> AnyMachine for Machine<S> {
    fn propagator(self: Arc<Self>, line: &[Var]) -> Box<dyn Constraint> {
        Box::new(Automaton::new(line, self))
    }

    fn unroll(&self, domains: &[&Domain], budget: u64) -> Option<Unrolled> {
        let declared =
            Domains::new((0..).map(|at| Var::stamped(at, 0)).zip(domains.iter().copied()));
        unroll(self, declared.vars(), &declared, budget)
    }
}

/// The hint of an inference is its position in the line.
#[derive(Clone)]
struct Automaton<S> {
    line: Vec<Var>,
    machine: Arc<Machine<S>>,
    most_steps: u64,
    graph: Option<Graph>,
}

impl<S: Clone> Automaton<S> {
    pub fn new(line: &[Var], machine: Arc<Machine<S>>) -> Self {
        Self { line: line.to_vec(), machine, most_steps: MOST_STEPS, graph: None }
    }

    /// Follows the fixed variables, and filters the first open one.
    fn run_prefix(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let Machine { start, step, accepts } = &*self.machine;
        let mut state = start.clone();
        for (position, &var) in self.line.iter().enumerate() {
            let is_last = position + 1 == self.line.len();
            let next =
                |value| step(state.clone(), value).filter(|s| !is_last || accepts(s.clone()));
            domains.hint(position as u32);
            if (2..=WALKABLE).contains(&domains.size(var)) {
                domains.retain(var, |value| next(value).is_some())?;
            }
            match domains.value(var).map(next) {
                Some(Some(next)) => state = next,
                Some(None) => return domains.fail(),
                None => break,
            }
        }
        domains.at_fixpoint();
        Ok(())
    }
}

impl<S: Clone + Eq + Hash + Send + Sync + 'static> Constraint for Automaton<S> {
    fn scope(&self) -> Vec<Var> {
        self.line.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let Machine { start, step, accepts } = &*self.machine;
        values.iter().copied().try_fold(start.clone(), step).is_some_and(accepts)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        let unrolled = unroll(&self.machine, &self.line, setup.domains(), self.most_steps);
        self.graph = unrolled.map(|unrolled| Graph::new(&self.line, unrolled, setup));
        setup.checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        match &mut self.graph {
            Some(graph) => graph.propagate(domains),
            None => self.run_prefix(domains),
        }
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        match &self.graph {
            Some(graph) => graph.explain(inference),
            None => inference.domains_of(&self.line[..=inference.hint() as usize]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Consistency, check_constraint};

    #[test]
    fn without_a_graph_it_is_sound() {
        check_constraint(Consistency::Sound, |case| {
            let (line, goal) = (case.vars(1..=5), case.number(0..=3));
            let step = |sum: i64, value: i64| Some((sum + value).rem_euclid(5)).filter(|&s| s < 4);
            let accepts = Box::new(move |sum| sum >= goal);
            let machine = Arc::new(Machine { start: 0, step: Box::new(step), accepts });
            Automaton { most_steps: 0, ..Automaton::new(&line, machine) }
        })
        .unwrap();
    }
}
