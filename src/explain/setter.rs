//! Chooses a puzzle's clues: takes them away while the answer stays unique, and puts some back if it is too hard.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Budget, rating};
use crate::model::Model;
use crate::random::Random;
use crate::search::{CancelToken, Limit, NotUnique};

/// Why a [`Setter`] has no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetterError {
    /// All the clues together leave no answer, or several.
    #[error("the clues do not have exactly one answer")]
    NotUnique,
    /// No puzzle that it tried had such a rating. Another seed or other clues may give one.
    #[error("no puzzle with such a rating was found")]
    Rating,
    /// It was stopped.
    #[error(transparent)]
    Stopped(#[from] Limit),
}

/// Makes a puzzle from a list of clues. The result depends on the seed and the ratings, and not on the machine.
///
/// ```
/// use backtrail::explain::Setter;
/// use backtrail::{Model, all, all_different};
///
/// let mut rules = Model::new();
/// let x = rules.ints("x", 3, 1..=3);
/// rules.require(all_different(&x));
///
/// let clues = [x[0].eq(2), x[1].eq(3), x[2].eq(1)];
/// let kept = Setter::new(7).choose(clues.len(), |kept| {
///     let mut model = rules.clone();
///     kept.iter().for_each(|&clue| model.require(&clues[clue]));
///     model
/// });
/// assert_eq!(kept?.len(), 2);
/// # Ok::<(), backtrail::explain::SetterError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Setter {
    seed: u64,
    ratings: Option<RangeInclusive<f64>>,
    budget: Budget,
}

impl Setter {
    /// One that takes clues away in the order that `seed` decides.
    pub fn new(seed: u64) -> Self {
        Self { seed, ratings: None, budget: Budget::default() }
    }

    /// Takes only a puzzle whose [`rating`] is in this range.
    pub fn ratings(&mut self, ratings: impl Into<Option<RangeInclusive<f64>>>) -> &mut Self {
        self.ratings = ratings.into();
        self
    }

    /// Stops once this much time has passed from now.
    pub fn time_limit(&mut self, time: impl Into<Option<Duration>>) -> &mut Self {
        self.budget.allow(time.into());
        self
    }

    /// Stops when `token` is cancelled, from any thread.
    pub fn cancel_on(&mut self, token: impl Into<Option<CancelToken>>) -> &mut Self {
        self.budget.token = token.into();
        self
    }

    #[cfg(feature = "puzzles")]
    pub(crate) fn within(&mut self, budget: &Budget) -> &mut Self {
        self.budget = budget.clone();
        self
    }

    /// Which of `count` clues to keep, ascending. `model_of` gives the puzzle with just some of them. A clue may be
    /// any rule, or several that are to stay or go together.
    ///
    /// Each clue that is kept was needed for a unique [answer](Model::answer), or else for the rating.
    ///
    /// # Errors
    /// If all the clues do not give one answer, the rating is not met, or a limit is hit.
    pub fn choose(
        &self,
        count: usize,
        model_of: impl Fn(&[usize]) -> Model,
    ) -> Result<Vec<usize>, SetterError> {
        self.choose_by(count, &model_of)
    }

    fn choose_by(
        &self,
        count: usize,
        model_of: &dyn Fn(&[usize]) -> Model,
    ) -> Result<Vec<usize>, SetterError> {
        let without =
            |gone: &[usize]| Vec::from_iter((0..count).filter(|clue| !gone.contains(clue)));
        let is_unique = |gone: &[usize]| match self
            .budget
            .limit(&mut model_of(&without(gone)).search())
            .unique()
        {
            Err(NotUnique::Stopped(limit)) => Err(limit),
            found => Ok(found.is_ok()),
        };
        if !is_unique(&[])? {
            return Err(SetterError::NotUnique);
        }
        let (mut untried, mut gone, mut random) =
            (Vec::from_iter(0..count), Vec::new(), Random::new(self.seed));
        while !untried.is_empty() {
            gone.push(untried.swap_remove(random.index(untried.len())));
            if !is_unique(&gone)? {
                gone.pop();
            }
        }
        let Some(ratings) = &self.ratings else { return Ok(without(&gone)) };
        // Those that went last are put back, and their number is bisected.
        let (mut open, mut length) = (0..gone.len() + 1, gone.len());
        while !open.is_empty() {
            let kept = without(&gone[..length]);
            match self.rate(&model_of(&kept))? {
                rating if ratings.contains(&rating) => return Ok(kept),
                rating if rating < *ratings.start() => open.start = length + 1,
                _ => open.end = length,
            }
            length = open.start.midpoint(open.end);
        }
        Err(SetterError::Rating)
    }

    /// The rating of `model`. It stops early once that is sure to be too high.
    pub(crate) fn rate(&self, model: &Model) -> Result<f64, Limit> {
        let (mut explanation, mut costs) = (model.explain(), Vec::new());
        explanation.within(&self.budget);
        for step in explanation {
            let cost = step?.cost;
            costs.push(cost);
            if self
                .ratings
                .as_ref()
                .is_some_and(|ratings| f64::from(cost) > 1.25 * ratings.end() + 1.0)
            {
                return Ok(f64::INFINITY);
            }
        }
        Ok(rating(costs))
    }
}
