//! A minimal set of rules that cannot all hold, by leaving rules out while there is still no solution.
//!
//! Rules are left out in batches that halve when they prove to hold a culprit, so that a few culprits
//! among many rules take few searches.

use std::fmt;
use std::sync::Arc;

use super::Progress;
use crate::domain::Atom;
use crate::model::{Label, Model};
use crate::search::strategy::Driver;
use crate::search::walk::{Halt, Until};
use crate::search::{Limit, Pass, Search};

/// Rules and assumptions that cannot all hold, though they can without any one of them. It displays as their list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contradiction {
    /// In the order in which they were added.
    pub rules: Vec<Label>,
    /// In the order in which they were assumed.
    pub assumptions: Vec<Atom>,
    words: String,
}

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

pub(in crate::search) struct Suspects {
    /// The assumptions are suspects too, under the numbers that follow the rules'.
    doubts_assumptions: bool,
    /// The rules that are known to conflict, or at first all of them. The first `guilty` are needed.
    rules: Vec<u32>,
    guilty: usize,
    /// How many rules after those the current trial leaves out; 0 in the first trial.
    batch: usize,
    trial: Option<Driver>,
}

impl Suspects {
    fn labels(&self, model: &Model) -> Vec<Label> {
        let rules = self.rules.iter().take_while(|&&rule| (rule as usize) < model.rules().len());
        rules.map(|&rule| model.label(rule).clone()).collect()
    }
}

impl Search {
    /// Rules that cannot all hold, though they can without any one of them, in the order in which
    /// they were added; or `None` if there is a solution. Domains, definitions and assumptions are
    /// taken as given, so the list is empty if those conflict on their own. To have the assumptions that take part
    /// listed too, ask for a [`contradiction`](Self::contradiction).
    ///
    /// This is a pass of its own, from the root: a question after it starts from the root again.
    ///
    /// # Errors
    /// A [`Limit`]; call it again to go on from there, or take the [conflict so far](Self::conflict_so_far).
    pub fn conflicting_rules(&mut self) -> Result<Option<Vec<Label>>, Limit> {
        Ok(self.find_culprits(false)?.map(|found| found.rules))
    }

    /// As [`conflicting_rules`](Self::conflicting_rules), with the assumptions that are part of the conflict.
    ///
    /// ```
    /// use backtrail::{Atom, Model};
    ///
    /// let mut model = Model::new();
    /// let [rain, picnic, walk] = ["rain", "picnic", "walk"].map(|name| model.bool(name));
    /// model.rule("a picnic needs sun", picnic.implies(!rain));
    ///
    /// let mut search = model.search();
    /// search.assume([rain, picnic, walk].map(|flag| Atom::equal(flag, true)));
    /// let found = search.contradiction()?.expect("there is no solution");
    /// assert_eq!(found.to_string(), "a picnic needs sun; assuming rain = true; assuming picnic = true");
    /// # Ok::<(), backtrail::Limit>(())
    /// ```
    ///
    /// # Errors
    /// A [`Limit`]; call it again to go on from there.
    pub fn contradiction(&mut self) -> Result<Option<Contradiction>, Limit> {
        self.find_culprits(true)
    }

    fn find_culprits(&mut self, doubts_assumptions: bool) -> Result<Option<Contradiction>, Limit> {
        let (assumed, first) = (self.walk.assumptions().clone(), self.model.rules().len() as u32);
        let mut suspects = match self.progress.take() {
            Some(Progress::Conflict(own)) if own.doubts_assumptions == doubts_assumptions => own,
            _ => {
                let rules = (0..first).filter(|&rule| !self.model.label(rule).is_definition());
                let doubted = (first..).take(if doubts_assumptions { assumed.len() } else { 0 });
                let rules = rules.chain(doubted).collect();
                Box::new(Suspects { doubts_assumptions, rules, guilty: 0, batch: 0, trial: None })
            }
        };
        let conflicts = self.narrow_down(&mut suspects, &assumed);
        self.walk.assumptions().clone_from(&assumed);
        let rules = suspects.labels(&self.model);
        let assumptions = Vec::from_iter(
            suspects.rules[rules.len()..].iter().map(|number| assumed[(number - first) as usize]),
        );
        let words =
            assumptions.iter().map(|&atom| format!("assuming {}", self.model.describe(atom)));
        let words = Vec::from_iter(rules.iter().map(Label::to_string).chain(words)).join("; ");
        self.progress = conflicts.is_err().then_some(Progress::Conflict(suspects));
        Ok(conflicts?.then_some(Contradiction { rules, assumptions, words }))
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
    fn narrow_down(&mut self, suspects: &mut Suspects, assumed: &[Atom]) -> Result<bool, Limit> {
        let Suspects { doubts_assumptions, rules, guilty, batch, trial } = suspects;
        loop {
            let left_out = *guilty..*guilty + *batch;
            let is_kept =
                |rule| rules.binary_search(&rule).is_ok_and(|place| !left_out.contains(&place));
            let numbered = (self.model.rules().len() as u32..).zip(assumed);
            *self.walk.assumptions() = numbered
                .filter(|own| !*doubts_assumptions || is_kept(own.0))
                .map(|own| *own.1)
                .collect();
            let driver = trial.get_or_insert_with(|| {
                self.walk.begin(Pass::Conflict, None);
                // A rule that defined an auxiliary variable cannot be left out once that is gone.
                let whole = if self.given.has_auxiliaries() { &self.given } else { &*self.model };
                Driver::new(
                    &Arc::new(whole.restricted(is_kept).presolved()),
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
