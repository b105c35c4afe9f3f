//! Runs the search of a problem, and tells what it finds.

use std::time::{Duration, Instant};

use super::Problem;
use super::beyond::FAR;
use super::program::Goal;
use crate::{CancelToken, Limit, Optimisation, Search, Solution, Solutions};

/// What a search has to tell while it runs.
#[derive(Clone, Copy)]
pub enum News<'a> {
    /// It has found this.
    Solution(&'a Solution),
    /// No solution has a better objective than this.
    Bound(i64),
}

/// Takes the place of a search's time limit and its token.
#[derive(Clone, Debug)]
pub struct Clock {
    /// How often an optimisation gives its bound.
    pub interval: Duration,
    /// When the search stops.
    pub deadline: Option<Instant>,
    /// It stops the search sooner.
    pub token: CancelToken,
}

impl Clock {
    fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }
}

/// What to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Up to this many solutions; with an objective, each is better than the last.
    List(u64),
    /// How many solutions there are, whatever the objective.
    Count,
}

/// How to search.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// What to find.
    pub task: Task,
    /// Whether the search annotation is only a suggestion.
    pub is_free: bool,
    /// For the default strategy, and the random orders.
    pub seed: u64,
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    /// How many it listed or counted.
    pub solutions: u64,
    /// Whether there is no other solution, or no better one.
    pub is_complete: bool,
    /// Whether it stopped for lack of time, or was cancelled.
    pub is_cut_short: bool,
    /// Whether the objective went on improving to the end of the values that can be held.
    pub has_no_optimum: bool,
    /// No solution has a better objective than this.
    pub bound: Option<i64>,
    /// A variable without bounds in the model, for whose sake a search that ran to its end is not complete.
    pub unbounded: Option<String>,
}

impl Problem {
    /// Whether a larger objective is better, if there is one.
    pub fn maximises(&self) -> Option<bool> {
        self.goal.objective().map(|_| matches!(self.goal, Goal::Maximise(_)))
    }

    /// The value of the objective, if there is one.
    pub fn objective(&self, solution: &Solution) -> Option<i64> {
        self.objective_var().map(|objective| solution.get(objective))
    }

    /// Gives each solution to `found`, unless they are to be counted.
    pub fn run(
        &self,
        search: &mut Search,
        settings: Settings,
        mut found: impl FnMut(&Solution),
    ) -> Ending {
        self.run_with_news(search, settings, None, |news| {
            if let News::Solution(solution) = news {
                found(solution);
            }
        })
    }

    /// As [`run`](Self::run), and gives the bound too.
    pub fn run_with_news(
        &self,
        search: &mut Search,
        settings: Settings,
        clock: Option<Clock>,
        mut hear: impl FnMut(News<'_>),
    ) -> Ending {
        let (mut solutions, mut best, mut bound) = (0, None, None);
        let take = |news: News<'_>| {
            match news {
                News::Solution(solution) => {
                    (solutions, best) = (solutions + 1, self.objective(solution))
                }
                // It may rest on our bounds.
                News::Bound(_) if self.unbounded.is_some() => return true,
                News::Bound(proved) => bound = Some(proved),
            }
            if settings.task != Task::Count {
                hear(news);
            }
            settings.task != Task::List(solutions)
        };
        let clock = clock.as_ref();
        let limit = |search: &mut Search| {
            if let Some(clock) = clock {
                search.time_limit(clock.time_left()).cancel_on(clock.token.clone());
            }
        };
        limit(search);
        let is_complete = match (self.goal, settings.task) {
            (Goal::Minimise(cost), Task::List(_)) => {
                optimise(search.minimise(self.var(cost)), clock, take)
            }
            (Goal::Maximise(gain), Task::List(_)) => {
                optimise(search.maximise(self.var(gain)), clock, take)
            }
            (_, Task::List(_)) => drain(search.solutions(), take),
            (_, Task::Count) => {
                let counted = search.count();
                solutions = search.stats().solutions;
                counted.map(|_| true)
            }
        };
        let best = best.filter(|_| settings.task != Task::Count);
        let unbounded = (is_complete == Ok(true)).then(|| self.doubt(best, limit)).flatten();
        let is_proved = is_complete == Ok(true) && unbounded.is_none();
        Ending {
            solutions,
            is_complete: is_proved,
            is_cut_short: is_complete.is_err(),
            has_no_optimum: unbounded.is_some() && best.is_some_and(|best| best.abs() >= FAR),
            bound: if is_proved { best } else { bound },
            unbounded,
        }
    }
}

/// Gives solutions to `take` until it returns false. Tells whether they ran out.
fn drain(solutions: Solutions<'_>, mut take: impl FnMut(News<'_>) -> bool) -> Result<bool, Limit> {
    for solution in solutions {
        if !take(News::Solution(&solution?)) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// As [`drain`], and pauses to give the bound. Pausing changes nothing in the search.
fn optimise(
    mut optimisation: Optimisation<'_>,
    clock: Option<&Clock>,
    mut take: impl FnMut(News<'_>) -> bool,
) -> Result<bool, Limit> {
    loop {
        if let Some(clock) = clock {
            optimisation.time_limit(clock.interval.min(clock.time_left().unwrap_or(Duration::MAX)));
        }
        let ending = drain(optimisation.improvements(), &mut take);
        take(News::Bound(optimisation.bound()));
        if ending != Err(Limit::Time)
            || clock.is_none_or(|clock| clock.time_left() == Some(Duration::ZERO))
        {
            return ending;
        }
    }
}
