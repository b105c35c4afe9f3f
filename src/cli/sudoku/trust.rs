//! Whether a link's encoded rules may be taken for its puzzle.

use std::time::Duration;

use crate::CancelToken;
use crate::sudoku::{Doubt, Entry};
use clap::Args;

#[derive(Args, Clone, Copy)]
pub struct Trust {
    /// Take only the rules that a link encodes, whatever its text and cosmetic marks say
    #[arg(long)]
    as_encoded: bool,
}

impl Trust {
    /// Whether the puzzle must be vouched for before anything is said of it.
    pub fn doubts(self, entry: &Entry) -> bool {
        !self.as_encoded && entry.unread().is_some_and(|parts| !parts.is_empty())
    }

    /// Vouches for the puzzle if need be, by a search of its own.
    pub fn check(
        self,
        entry: &Entry,
        time_limit: Option<Duration>,
        cancel: &CancelToken,
    ) -> Result<(), Doubt> {
        if self.doubts(entry) {
            entry
                .vouch(entry.sudoku().search().time_limit(time_limit).cancel_on(cancel.clone()))?;
        }
        Ok(())
    }
}
