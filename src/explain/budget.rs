//! Limits that many searches share.

use std::time::Duration;

use crate::{CancelToken, Limit, Search, clock};

#[derive(Clone, Debug, Default)]
pub(crate) struct Budget {
    deadline: Option<Duration>,
    pub token: Option<CancelToken>,
}

impl Budget {
    /// Ends it once `time` has passed from now.
    pub fn allow(&mut self, time: Option<Duration>) {
        self.deadline = time.and_then(|time| clock::now().checked_add(time));
    }

    /// Gives `search` what is left.
    pub fn limit<'a>(&self, search: &'a mut Search) -> &'a mut Search {
        let left = self.deadline.map(|end| end.saturating_sub(clock::now()));
        search.time_limit(left).cancel_on(self.token.clone())
    }

    /// For the work between searches.
    pub fn check(&self) -> Result<(), Limit> {
        if self.token.as_ref().is_some_and(CancelToken::is_cancelled) {
            Err(Limit::Cancelled)
        } else if self.deadline.is_some_and(|end| clock::now() >= end) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }
}
