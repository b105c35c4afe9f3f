//! The solution that comes first in dictionary order.
//!
//! A search in input order finds it first, but may take very long to refute an early decision. If
//! it gets stuck, we descend instead: keep some solution, and ask of each variable in turn whether it
//! can be smaller while those before it stay. Each of those searches is free to choose its order.

use std::sync::Arc;

use super::Progress;
use crate::domain::Atom;
use crate::model::Solution;
use crate::search::branching::Guide;
use crate::search::strategy::Phase;
use crate::search::walk::{Halt, Job, Until};
use crate::search::{Limit, Pass, Search};

pub(in crate::search) enum Descent {
    InInputOrder,
    /// Looking for a solution that agrees with `best` before the variable at `place` and is smaller
    /// there, or for any solution if there is no `best` yet.
    Improving {
        best: Option<Solution>,
        place: usize,
    },
    Done(Option<Solution>),
}

impl Search {
    /// The solution that is smallest in dictionary order, taking the variables in order of creation,
    /// or `None` if there is none. It is the same whatever the options.
    ///
    /// This is a pass of its own, from the root: a question after it starts from the root again.
    ///
    /// # Errors
    /// A [`Limit`]; call it again to go on from there.
    pub fn smallest(&mut self) -> Result<Option<Solution>, Limit> {
        if self.options.is_lexicographic() {
            return self.first();
        }
        if !matches!(self.progress, Some(Progress::Smallest(_))) {
            self.begin(Pass::Smallest);
            let phase = Phase::plain(Guide::Input, self.options.budgets.quick_failures);
            let (walk, driver) = self.parts();
            driver.begin(phase, walk);
            self.progress = Some(Progress::Smallest(Descent::InInputOrder));
        }
        loop {
            let descent = match &self.progress {
                Some(Progress::Smallest(Descent::Done(smallest))) => return Ok(smallest.clone()),
                Some(Progress::Smallest(Descent::Improving { best, place })) => {
                    self.improve(best.clone(), *place)?
                }
                _ => self.try_input_order()?,
            };
            self.progress = Some(Progress::Smallest(descent));
        }
    }

    /// As [`smallest`](Self::smallest), but `None` too if that takes more than `nodes` further nodes.
    pub(crate) fn smallest_within(&mut self, nodes: u64) -> Result<Option<Solution>, Limit> {
        let (limit, budget) = (self.walk.limits.nodes, self.stats().nodes + nodes);
        let smallest = self.node_limit(limit.min(budget)).smallest();
        self.node_limit(limit);
        match smallest {
            Err(Limit::Nodes) if budget < limit => Ok(None),
            outcome => outcome,
        }
    }

    fn try_input_order(&mut self) -> Result<Descent, Limit> {
        let (walk, driver) = self.parts();
        Ok(match driver.run_phase(walk, Until::Solution)? {
            Halt::Visited(_) => Descent::Done(Some(self.solution())),
            Halt::Finished => Descent::Done(None),
            Halt::Stuck | Halt::Returned | Halt::Roamed => self.aim_below(self.kept[0].clone(), 0),
        })
    }

    fn improve(&mut self, best: Option<Solution>, place: usize) -> Result<Descent, Limit> {
        let (walk, driver) = self.parts();
        Ok(match driver.run(walk, Until::Solution)? {
            Halt::Visited(_) => {
                let better = self.solution();
                self.aim_below(Some(better), place)
            }
            _ if best.is_some() => self.aim_below(best, place + 1),
            _ => Descent::Done(None),
        })
    }

    /// Sets the search to look for a solution that first falls below `best` at `place`.
    fn aim_below(&mut self, best: Option<Solution>, place: usize) -> Descent {
        let mut job = Job::default();
        if let Some(best) = &best {
            let path: Arc<[Atom]> = best.atoms().collect();
            let Some(kept) = path.get(place) else { return Descent::Done(Some(best.clone())) };
            job = Job::new(&path, place, Atom::at_most(kept.var(), kept.value() - 1));
        }
        let (walk, driver) = self.parts();
        walk.search_only(job);
        driver.rewind();
        Descent::Improving { best, place }
    }
}
