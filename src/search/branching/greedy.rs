//! Decisions as a greedy algorithm would make them: what is cheapest first, and then what can start soonest.

use crate::domain::{Atom, Domains};
use crate::model::{Model, Part, Resource, Use};

/// It goes through them all at each node, so it takes on no more parts or tasks than this.
const MOST_SCANNED: usize = 2000;

pub(super) struct Greedy {
    /// Of the objective, each with its weight.
    parts: Vec<(i64, Part)>,
    tasks: Vec<Use>,
}

impl Greedy {
    pub fn new(model: &Model) -> Self {
        let parts =
            model.cost().iter().flat_map(|cost| &cost.parts).copied().take(MOST_SCANNED).collect();
        let tasks = model.resources().flat_map(|resource| match resource {
            Resource::Shared(tasks, _) => tasks,
            Resource::Plane(_) => Vec::new(),
        });
        Self { parts, tasks: tasks.take(MOST_SCANNED).collect() }
    }

    pub fn decide(&self, domains: &Domains) -> Option<Atom> {
        self.cheapest(domains).or_else(|| self.soonest(domains))
    }

    /// The part that would lose most by its next best value takes its best.
    fn cheapest(&self, domains: &Domains) -> Option<Atom> {
        let regrets = self.parts.iter().filter_map(|&(weight, part)| {
            let (least, step) = match part {
                Part::Flag(atom) => {
                    (!domains.is_true(atom) && !domains.is_false(atom)).then_some((0, 1))?
                }
                Part::Minus(var) => (!domains.is_fixed(var)).then(|| (-domains.max(var), 1))?,
                Part::Plus(var) => {
                    (domains.min(var), domains.values(var).nth(1)? - domains.min(var))
                }
            };
            Some((weight.saturating_mul(step), part.at_most(least)))
        });
        regrets.max_by_key(|&(regret, _)| regret).map(|(_, decision)| decision)
    }

    /// Of the tasks that can start soonest, the most urgent runs in its quickest way, and starts then.
    fn soonest(&self, domains: &Domains) -> Option<Atom> {
        let open = self.tasks.iter().filter_map(|task| {
            let start = domains.min(task.start);
            let decision = match task.presence.filter(|&flag| !domains.is_true(flag)) {
                Some(flag) => (!domains.is_false(flag)).then_some(flag)?,
                None => {
                    (!domains.is_fixed(task.start)).then(|| Atom::at_most(task.start, start))?
                }
            };
            Some(((start, domains.max(task.start), domains.min(task.duration)), decision))
        });
        open.min_by_key(|&(rank, _)| rank).map(|(_, decision)| decision)
    }
}
