//! What stops a search before it is finished.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Stats;
use crate::clock;

/// Why a search stopped without an answer. Lift the limit and ask again, and it goes on from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// See [`Search::time_limit`](crate::Search::time_limit).
    #[error("the time limit was reached")]
    Time,
    /// See [`Search::node_limit`](crate::Search::node_limit).
    #[error("the node limit was reached")]
    Nodes,
    /// See [`Search::solution_limit`](crate::Search::solution_limit).
    #[error("the solution limit was reached")]
    Solutions,
    /// See [`Search::gap_limit`](crate::Search::gap_limit).
    #[error("the gap limit was reached")]
    Gap,
    /// See [`Search::cancel_on`](crate::Search::cancel_on).
    #[error("the search was cancelled")]
    Cancelled,
}

/// A switch that stops searches from another thread. Its clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that was given this token.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Clone)]
pub(super) struct Limits {
    pub nodes: u64,
    pub solutions: u64,
    pub gap: Option<f64>,
    pub token: Option<CancelToken>,
    time: Option<Duration>,
    started: Option<Duration>,
    /// Reading the clock costs a tenth of a quick node, so this many checks do without it.
    checks_to_skip: u32,
}

impl Default for Limits {
    fn default() -> Self {
        let (nodes, solutions) = (u64::MAX, u64::MAX);
        Self {
            nodes,
            solutions,
            gap: None,
            token: None,
            time: None,
            started: None,
            checks_to_skip: 0,
        }
    }
}

impl Limits {
    pub fn set_time(&mut self, time: Option<Duration>) {
        self.time = time;
        self.restart_clock();
    }

    /// The same token and the same deadline, which starts to run.
    pub fn of_time_only(&mut self) -> Self {
        self.started = self.started.or_else(|| self.time.map(|_| clock::now()));
        Self { nodes: u64::MAX, solutions: u64::MAX, ..self.clone() }
    }

    pub fn restart_clock(&mut self) {
        (self.started, self.checks_to_skip) = (None, 0);
    }

    pub fn read_clock_next(&mut self) {
        self.checks_to_skip = 0;
    }

    /// Looks at the clock once in `clock_interval` calls.
    #[inline]
    pub fn check(&mut self, stats: &Stats, clock_interval: u32) -> Result<(), Limit> {
        if stats.solutions >= self.solutions {
            return Err(Limit::Solutions);
        }
        if stats.nodes >= self.nodes {
            return Err(Limit::Nodes);
        }
        if self.token.as_ref().is_some_and(CancelToken::is_cancelled) {
            return Err(Limit::Cancelled);
        }
        let Some(time) = self.time else { return Ok(()) };
        if self.checks_to_skip == 0 {
            let now = clock::now();
            if now.saturating_sub(*self.started.get_or_insert(now)) >= time {
                return Err(Limit::Time);
            }
            self.checks_to_skip = clock_interval;
        }
        self.checks_to_skip -= 1;
        Ok(())
    }
}
