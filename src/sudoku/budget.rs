//! Limits that many searches share.

use std::time::{Duration, Instant};

use crate::{CancelToken, Limit, Search};

#[derive(Clone, Debug, Default)]
pub(super) struct Budget {
    deadline: Option<Instant>,
    pub token: Option<CancelToken>,
}

impl Budget {
    /// Ends it once `time` has passed from now.
    pub fn allow(&mut self, time: Option<Duration>) {
        self.deadline = time.and_then(|time| Instant::now().checked_add(time));
    }

    /// Gives `search` what is left.
    pub fn limit<'a>(&self, search: &'a mut Search) -> &'a mut Search {
        let left = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        search.time_limit(left).cancel_on(self.token.clone())
    }

    /// For the work between searches.
    pub fn check(&self) -> Result<(), Limit> {
        if self.token.as_ref().is_some_and(CancelToken::is_cancelled) {
            Err(Limit::Cancelled)
        } else if self.deadline.is_some_and(|end| Instant::now() >= end) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }
}
