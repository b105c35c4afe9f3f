//! A minimal set of rules that cannot all hold, by leaving rules out while there is still no solution.
//!
//! Rules are left out in batches that halve when they prove to hold a culprit, so that a few culprits
//! among many rules take few searches.

use std::sync::Arc;

use super::Progress;
use crate::model::{Label, Model};
use crate::search::strategy::Driver;
use crate::search::walk::{Halt, Until};
use crate::search::{Limit, Pass, Search};

pub(in crate::search) struct Suspects {
    /// The rules that are known to conflict, or at first all of them. The first `guilty` are needed.
    rules: Vec<u32>,
    guilty: usize,
    /// How many rules after those the current trial leaves out; 0 in the first trial.
    batch: usize,
    trial: Option<Driver>,
}

impl Suspects {
    fn labels(&self, model: &Model) -> Vec<Label> {
        self.rules.iter().map(|&rule| model.label(rule).clone()).collect()
    }
}

impl Search {
    /// Rules that cannot all hold, though they can without any one of them, in the order in which
    /// they were added; or `None` if there is a solution. Domains, definitions and assumptions are
    /// taken as given, so the list is empty if those conflict on their own.
    ///
    /// This is a pass of its own, from the root: a question after it starts from the root again.
    ///
    /// # Errors
    /// A [`Limit`]; call it again to go on from there, or take the [conflict so far](Self::conflict_so_far).
    pub fn conflicting_rules(&mut self) -> Result<Option<Vec<Label>>, Limit> {
        let mut suspects = match self.progress.take() {
            Some(Progress::Conflict(suspects)) => suspects,
            _ => {
                let rules =
                    (0..).zip(self.model.rules()).filter(|(_, label)| !label.is_definition());
                Box::new(Suspects {
                    rules: rules.map(|(rule, _)| rule).collect(),
                    guilty: 0,
                    batch: 0,
                    trial: None,
                })
            }
        };
        let conflicts = self.narrow_down(&mut suspects);
        let labels = suspects.labels(&self.model);
        self.progress = conflicts.is_err().then_some(Progress::Conflict(suspects));
        Ok(conflicts?.then_some(labels))
    }

    /// After [`conflicting_rules`](Self::conflicting_rules) has stopped at a limit: the fewest rules
    /// that it has shown to conflict, of which some may not be needed. `None` if it has not yet shown
    /// that there is no solution.
    pub fn conflict_so_far(&self) -> Option<Vec<Label>> {
        match &self.progress {
            Some(Progress::Conflict(suspects)) if suspects.batch > 0 => {
                Some(suspects.labels(&self.model))
            }
            _ => None,
        }
    }

    /// Tells whether there is a conflict at all.
    fn narrow_down(&mut self, suspects: &mut Suspects) -> Result<bool, Limit> {
        let Suspects { rules, guilty, batch, trial } = suspects;
        loop {
            let left_out = *guilty..*guilty + *batch;
            let driver = trial.get_or_insert_with(|| {
                let is_kept =
                    |rule| rules.binary_search(&rule).is_ok_and(|place| !left_out.contains(&place));
                self.walk.begin(Pass::Conflict, None);
                Driver::new(
                    &Arc::new(self.model.restricted(is_kept)),
                    &self.options,
                    &mut self.walk,
                )
            });
            let is_solvable = driver.run(&mut self.walk, Until::Solution)? != Halt::Finished;
            *trial = None;
            match (is_solvable, *batch) {
                (true, 0) => return Ok(false),
                (false, 0) => *batch = rules.len().div_ceil(2),
                (true, 1) => (*guilty, *batch) = (*guilty + 1, 2),
                (true, _) => *batch /= 2,
                (false, _) => {
                    rules.drain(left_out);
                    *batch *= 2;
                }
            }
            *batch = (*batch).min(rules.len() - *guilty);
            if *batch == 0 {
                return Ok(true);
            }
        }
    }
}
