//! Making puzzles: taking clues away for as long as the answer stays unique.

use super::NotUnique;
use crate::domain::Atom;
use crate::model::{Model, Rule, Solution, any};
use crate::random::Random;
use crate::search::options::Options;
use crate::search::walk::{Halt, Job, Until};
use crate::search::{Limit, Pass, Search};

impl Search {
    /// Takes `clues` away, in an order that `seed` decides, for as long as the [answer](Model::answer) stays
    /// unique. Gives the places of those that are left, ascending: with all of them the model has one answer,
    /// and without any one it has more. The result is the same on every machine, whatever the options.
    ///
    /// It runs searches of its own, under this one's options, assumptions and limits.
    ///
    /// ```
    /// use backtrail::{Model, all_different};
    ///
    /// let mut model = Model::new();
    /// let x = model.ints("x", 3, 1..=3);
    /// model.require(all_different(&x));
    ///
    /// let clues = [x[0].eq(2), x[1].eq(3), x[2].eq(1)];
    /// assert_eq!(model.search().needed_clues(&clues, 7)?.len(), 2);
    /// # Ok::<(), backtrail::NotUnique>(())
    /// ```
    ///
    /// # Errors
    /// If all the clues together leave no answer or several, or at a limit. Another call starts again.
    ///
    /// # Panics
    /// As [`Model::rule`].
    #[track_caller]
    pub fn needed_clues(
        &mut self,
        clues: impl IntoIterator<Item: Into<Rule>>,
        seed: u64,
    ) -> Result<Vec<usize>, NotUnique> {
        let (mut model, mut switches) = (self.given.clone(), Vec::new());
        for (place, clue) in clues.into_iter().enumerate() {
            switches.push(model.define_truth(format!("clue {place}"), &clue.into()));
        }

        let mut trials = self.trials(&model);
        let first = trials.under(switches.clone())?.ok_or(NotUnique::None)?;

        // From here on only other answers are solutions, and each refutation leaves clauses for the next.
        let answer = first.atoms().filter(|atom| model.is_in_answer(atom.var()));
        let other = any(answer.map(|atom| !atom));
        model.rule("another answer", other);
        let mut trials = trials.trials(&model);
        if let Some(second) = trials.under(switches.clone())? {
            return Err(NotUnique::Several(first, second));
        }
        let (mut untried, mut needed) = ((0..switches.len()).collect::<Vec<_>>(), Vec::new());
        let mut random = Random::new(seed);
        while !untried.is_empty() {
            let doubted = untried.swap_remove(random.index(untried.len()));
            let others = untried.iter().chain(&needed).map(|&clue| switches[clue]);
            if trials.under(others.chain([!switches[doubted]]).collect())?.is_some() {
                needed.push(doubted);
            }
        }
        needed.sort_unstable();
        Ok(needed)
    }

    /// A search of `model` with the same options and assumptions, and what is left of the limits.
    fn trials(&mut self, model: &Model) -> Self {
        let mut trials = model.search();
        trials.options = Options { key: None, part: None, threads: 1, ..self.options.clone() };
        trials.assume(self.walk.question().assumptions.iter().copied()).begin(Pass::Common);
        trials.walk.limits = self.walk.limits.of_time_only();
        trials.walk.limits.nodes = self.walk.limits.nodes;
        trials.walk.credit(self.stats());
        trials
    }

    /// Some solution of which `atoms` are true.
    fn under(&mut self, atoms: Vec<Atom>) -> Result<Option<Solution>, Limit> {
        let (walk, driver) = self.parts();
        walk.search_only(Job::of(atoms));
        driver.rewind();
        Ok((driver.run(walk, Until::Solution)? != Halt::Finished).then(|| self.solution()))
    }
}
