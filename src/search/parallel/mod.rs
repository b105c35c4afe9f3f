//! The options that share a search among threads or processes.

mod parts;
mod team;

pub(super) use parts::Part;
pub(super) use team::Team;

use super::walk::{Halt, Until};
use super::{Limit, Pass, Search};

impl Search {
    /// Lists, counts and optimises on this many threads, 1 by default. Counts and optima stay the
    /// same; the order of solutions and the number of nodes may differ from run to run. Threads split
    /// the tree to list and count. To optimise, or to find a first solution that is slow to come, the
    /// default strategy runs a portfolio of searches that share solutions, bounds and short clauses.
    ///
    /// A [`step`](Self::step) then goes on to the next solution, and a limit on nodes may be passed by
    /// a few. An observed search, and every other question, stays on the caller's thread.
    ///
    /// ```
    /// use backtrail::{Model, all_different};
    ///
    /// let mut model = Model::new();
    /// let x = model.ints("x", 7, 1..=7);
    /// model.require(all_different(&x));
    /// assert_eq!(model.search().threads(4).count(), Ok(5040));
    /// ```
    ///
    /// # Panics
    /// If `threads` is 0.
    #[track_caller]
    pub fn threads(&mut self, threads: usize) -> &mut Self {
        assert!(threads > 0, "a search needs at least one thread");
        self.options.threads = threads;
        self.replan()
    }

    /// Lists, counts and optimises only within the `part`-th, from 1, of `parts` parts. These have no
    /// solution in common, and together have them all. Every other question is still about the whole.
    ///
    /// The parts are the same on any machine and any number of threads, given the same model,
    /// assumptions, options and release.
    ///
    /// ```
    /// use backtrail::{Model, all_different};
    ///
    /// let mut model = Model::new();
    /// let x = model.ints("x", 7, 1..=7);
    /// model.require(all_different(&x));
    /// let counts = (1..=3).map(|part| model.search().part(part, 3).count());
    /// assert_eq!(counts.sum::<Result<u64, _>>(), Ok(5040));
    /// ```
    ///
    /// # Panics
    /// If `part` is not within `1..=parts`.
    #[track_caller]
    pub fn part(&mut self, part: u32, parts: u32) -> &mut Self {
        assert!((1..=parts).contains(&part), "there is no part {part} of {parts}");
        self.options.part =
            (parts > 1).then(|| Part { index: u64::from(part - 1), count: parts.into() });
        self.replan()
    }

    /// Runs the loop for the passes that can be shared.
    #[inline]
    pub(super) fn run(&mut self, until: Until) -> Result<Halt, Limit> {
        if let Some(part) = self.options.part {
            if self.jobs_of_the_part.is_none() {
                self.jobs_of_the_part = Some(self.cut(part)?);
            }
            self.walk.confine_to(self.jobs_of_the_part.as_deref().unwrap_or_default());
        }
        if self.is_shared() {
            let team =
                self.team.get_or_insert_with(|| Box::new(Team::new(&self.model, &self.options)));
            return team.run(&mut self.walk);
        }
        let (walk, driver) = self.parts();
        driver.run(walk, until)
    }

    #[inline]
    pub(super) fn is_shared(&self) -> bool {
        self.uses_threads && matches!(self.walk.question().pass, Pass::Solutions | Pass::Optimum)
    }
}
