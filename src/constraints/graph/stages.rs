//! A circuit's graph is strongly connected, and more: without one node, the root, it has a path
//! through all the others.
//!
//! That path passes through the strongly connected components, its stages, one after another. So an
//! arc may not skip a stage, and each stage needs an arc to the next (Fages and Lorca's reduced
//! path). The stages are numbered from the last, 1, upward. An arc into the root ends
//! at stage 0, and an arc out of it begins above all the others.

use super::successors::{Successors, is_about_range};
use crate::constraints::components::Components;
use crate::domain::{Conflict, Domains, Relation, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup};

/// The arcs from one stage to the next.
#[derive(Clone, Copy)]
enum Crossing {
    Missing,
    Only(usize, usize),
    Several,
}

/// The arcs at one moment, and their stages.
#[derive(Clone, Default)]
struct Layout {
    root: usize,
    /// The targets of node `n`'s arcs are `targets[starts[n]..starts[n + 1]]`.
    starts: Vec<usize>,
    targets: Vec<u32>,
    components: Components,
    stages: Vec<usize>,
    /// For each stage, the arcs into it from the stage above.
    crossings: Vec<Crossing>,
}

impl Layout {
    fn survey(&mut self, root: usize, successors: impl Iterator<Item: Iterator<Item = usize>>) {
        self.root = root;
        self.starts.clear();
        self.targets.clear();
        for targets in successors {
            self.starts.push(self.targets.len());
            self.targets.extend(targets.map(|target| target as u32));
        }
        let nodes = self.starts.len();
        self.starts.push(self.targets.len());
        // Without its arcs the root is a component of its own, which takes no stage.
        let arcs = |node: usize| {
            &self.targets[self.starts[node]..self.starts[node + usize::from(node != root)]]
        };
        self.components
            .find(nodes, arcs, |target| Some(target).filter(|&target| target as usize != root));
        let skipped = self.components.of(root);
        self.stages.clear();
        self.stages.extend(
            (0..nodes)
                .map(|node| self.components.of(node))
                .map(|own| own + usize::from(own < skipped)),
        );
        self.stages[root] = 0;
        self.crossings.clear();
        self.crossings.resize(self.components.count(), Crossing::Missing);
        for from in 0..nodes {
            let below = self.stage_left(from) - 1;
            for arc in self.starts[from]..self.starts[from + 1] {
                let to = self.targets[arc] as usize;
                if self.stage_entered(to) == below {
                    self.crossings[below] = match self.crossings[below] {
                        Crossing::Missing => Crossing::Only(from, to),
                        _ => Crossing::Several,
                    };
                }
            }
        }
    }

    fn stage_left(&self, node: usize) -> usize {
        if node == self.root { self.crossings.len() } else { self.stages[node] }
    }

    fn stage_entered(&self, node: usize) -> usize {
        self.stages[node]
    }

    /// The lowest stage that the one above it has no arc to.
    fn gap(&self) -> Option<usize> {
        self.crossings.iter().position(|crossing| matches!(crossing, Crossing::Missing))
    }
}

#[derive(Clone)]
pub(crate) struct Stages {
    successors: Successors,
    layout: Layout,
}

impl Stages {
    pub fn new(successors: &[Var], first: i64) -> Self {
        Self { successors: Successors::new(successors, first), layout: Layout::default() }
    }
}

impl Constraint for Stages {
    fn scope(&self) -> Vec<Var> {
        self.successors.vars.to_vec()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.successors.is_circuit(values)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup
            .runs_cost(self.successors.len())
            .priority(Priority::Low)
            .checks_itself()
            .explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { successors, layout } = self;
        if successors.vars.is_empty() {
            return Ok(());
        }
        successors.keep_nodes(false, domains)?;
        let root = successors.vars.iter().position(|&var| !domains.is_fixed(var)).unwrap_or(0);
        let targets = |&var: &Var| domains.values(var).map(|value| successors.node(value));
        layout.survey(root, successors.vars.iter().map(targets));
        domains.hint(root as u32);
        if layout.gap().is_some() {
            return domains.fail();
        }
        let changes = domains.trail().len();
        for from in 0..successors.len() {
            for &to in &layout.targets[layout.starts[from]..layout.starts[from + 1]] {
                if layout.stage_entered(to as usize) + 1 < layout.stage_left(from) {
                    domains.impose(!successors.arc(from, to as usize))?;
                }
            }
        }
        for &crossing in &layout.crossings {
            match crossing {
                // This may split a stage, and `explain` must find the stages that were used.
                Crossing::Only(from, to) if !domains.is_fixed(successors.vars[from]) => {
                    return domains.impose(successors.arc(from, to));
                }
                _ => {}
            }
        }
        if domains.trail().len() == changes {
            domains.at_fixpoint();
        }
        Ok(())
    }

    /// No arc leads back up past the stages concerned; and, unless an arc skipped a stage, no other
    /// arc crosses between them.
    fn argument(&self, inference: &Inference<'_>) -> Option<&'static str> {
        (!is_about_range(inference)).then_some(match inference.atom().map(|atom| atom.relation()) {
            Some(Relation::Equal) => "it is the only way on from a part of the tour",
            Some(_) => "a part of the tour would be cut off",
            None => "a part of the tour is cut off",
        })
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (past, mut reason) = (inference.past(), Reason::default());
        if is_about_range(inference) {
            return reason;
        }
        let node_of = |value| self.successors.node(value);
        let domains: Vec<_> = self.successors.vars.iter().map(|&var| past.domain(var)).collect();
        let mut layout = Layout::default();
        layout.survey(
            inference.hint() as usize,
            domains.iter().map(|domain| domain.values().map(node_of)),
        );
        let lower = match inference.atom() {
            Some(atom) => layout.stage_entered(node_of(atom.value())),
            None => layout.gap().expect("it fails only at a gap"),
        };
        let skipped = inference.atom().is_some_and(|atom| atom.relation() == Relation::NotEqual);
        for (node, &var) in self.successors.vars.iter().enumerate() {
            let from = layout.stage_left(node);
            let matters = |to: usize| match from.checked_sub(lower) {
                Some(1) if to == lower => !skipped,
                _ => to > from && to >= lower,
            };
            if from <= lower + 1 {
                reason.extend(past.describe(var).filter(|atom| {
                    atom.relation() != Relation::NotEqual
                        || matters(layout.stage_entered(node_of(atom.value())))
                }));
            }
        }
        reason
    }
}
