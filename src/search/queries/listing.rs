//! The questions that a search answers by listing solutions.

use crate::domain::Var;
use crate::model::Solution;
use crate::search::walk::{Halt, Until};
use crate::search::{Limit, Outcome, Pass, Search};

/// What one [`Search::step`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// A node that needs a decision.
    Open,
    /// A node with a conflict.
    Failed,
    /// A node that is a solution.
    Solved(Solution),
    /// No node was left to visit.
    Finished,
}

/// Why [`Search::unique`] has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotUnique {
    /// There is no solution.
    #[error("there is no solution")]
    None,
    /// There are at least these two.
    #[error("there are several solutions{}", first_difference(.0, .1))]
    Several(Solution, Solution),
    /// The search stopped before it could tell.
    #[error(transparent)]
    Stopped(#[from] Limit),
}

fn first_difference(first: &Solution, second: &Solution) -> String {
    let describe =
        |&var: &Var| format!(": one has {}, another {}", first.describe(var), second.describe(var));
    first
        .differences(second)
        .iter()
        .find(|&&var| first.model().is_in_answer(var))
        .map(describe)
        .unwrap_or_default()
}

type NextSolution<'a> = Box<dyn FnMut() -> Result<Option<Solution>, Limit> + Send + 'a>;

/// The iterator of [`Search::solutions`] and of [`Optimisation::improvements`](crate::Optimisation::improvements).
#[must_use = "it searches only when it is iterated"]
pub struct Solutions<'a> {
    /// `None` once it has given a limit.
    next: Option<NextSolution<'a>>,
}

impl<'a> Solutions<'a> {
    pub(super) fn new(next: impl FnMut() -> Result<Option<Solution>, Limit> + Send + 'a) -> Self {
        Self { next: Some(Box::new(next)) }
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution, Limit>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.next.as_mut()?();
        self.next.take_if(|_| next.is_err());
        next.transpose()
    }
}

impl std::fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}

/// Each of these returns a [`Limit`] as its error, and goes on from there when it is called again.
impl Search {
    /// Visits one node.
    pub fn step(&mut self) -> Result<Step, Limit> {
        Ok(match self.advance(Until::AnyNode)? {
            Halt::Visited(Outcome::Open) => Step::Open,
            Halt::Visited(Outcome::Failed) => Step::Failed,
            Halt::Visited(Outcome::Solved) => Step::Solved(self.solution()),
            Halt::Finished | Halt::Stuck | Halt::Returned | Halt::Roamed => Step::Finished,
        })
    }

    /// The next solution, or `None` if all have been found.
    pub fn next_solution(&mut self) -> Result<Option<Solution>, Limit> {
        Ok((self.advance(Until::Solution)? != Halt::Finished).then(|| self.solution()))
    }

    /// The solutions not yet found, each searched for only when it is asked for. A limit is the
    /// last item, so it cannot be taken for the end.
    pub fn solutions(&mut self) -> Solutions<'_> {
        Solutions::new(move || self.next_solution())
    }

    /// The first solution, or `None` if there is none.
    pub fn first(&mut self) -> Result<Option<Solution>, Limit> {
        self.find(0)?;
        Ok(self.kept[0].clone())
    }

    /// The number of solutions, those found earlier included.
    pub fn count(&mut self) -> Result<u64, Limit> {
        while self.advance(Until::Solution)? != Halt::Finished {
            if let (Some(team), [_, Some(_)]) = (&mut self.team, &self.kept) {
                team.count_ahead(&mut self.walk);
            }
        }
        Ok(self.walk.stats().solutions)
    }

    /// The solution, with proof that there is no other.
    ///
    /// # Errors
    /// [`NotUnique`] says what was found instead.
    pub fn unique(&mut self) -> Result<Solution, NotUnique> {
        self.find(1)?;
        match self.kept.clone() {
            [Some(only), None] => Ok(only),
            [Some(first), Some(second)] => Err(NotUnique::Several(first, second)),
            [None, _] => Err(NotUnique::None),
        }
    }

    /// Searches until `kept[place]` is filled, or to the end.
    fn find(&mut self, place: usize) -> Result<(), Limit> {
        while self.kept[place].is_none() && self.advance(Until::Solution)? != Halt::Finished {}
        Ok(())
    }

    fn advance(&mut self, until: Until) -> Result<Halt, Limit> {
        if self.walk.question().pass != Pass::Solutions {
            self.begin(Pass::Solutions);
            self.kept = [None, None];
        }
        let halt = self.run(until)?;
        if let (Halt::Visited(Outcome::Solved), found @ 1..=2) = (halt, self.walk.stats().solutions)
        {
            self.kept[found as usize - 1] = Some(self.solution());
        }
        Ok(halt)
    }

    /// Turns to another question, from the root.
    pub(super) fn begin(&mut self, pass: Pass) {
        (self.progress, self.jobs_of_the_part) = (None, None);
        self.walk.begin(pass, self.options.key.clone().filter(|_| pass == Pass::Solutions));
        if let Some(driver) = &mut self.driver {
            driver.start_over();
        }
    }

    /// The solution that the loop has just returned at.
    pub(super) fn solution(&mut self) -> Solution {
        let values = match self.team.as_ref().filter(|_| self.is_shared()) {
            Some(team) => team.solution.clone(),
            None => self.parts().1.values(),
        };
        Solution::new(&self.model, values)
    }
}
