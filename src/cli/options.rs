//! The options that every searching command takes.

use std::num::NonZero;
use std::thread;
use std::time::Duration;

use crate::{Learning, Strategy};
use clap::Args;

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Search")]
pub struct SearchOptions {
    /// How to search: naive (textbook backtracking), forward (forward checking) or default
    #[arg(long, default_value_t = Strategy::Default)]
    pub strategy: Strategy,

    /// Learn from conflicts: auto (when it pays), on or off
    #[arg(long, value_name = "WHEN", default_value_t = Learning::Auto)]
    pub learn: Learning,

    /// Give up on a puzzle after this time, as in 50ms. A bare number is seconds, though it is milliseconds
    /// under `backtrail solve`
    #[arg(long, value_name = "SECONDS", value_parser = crate::cli::duration::parse)]
    pub time_limit: Option<Duration>,

    #[command(flatten)]
    threads: Threads,

    /// Write every step of the search to standard error; uses one thread
    #[arg(long)]
    pub trace: bool,

    /// With --trace, show the engine's own steps, with its auxiliary variables
    #[arg(long, requires = "trace")]
    pub raw: bool,
}

impl SearchOptions {
    pub fn threads(&self) -> usize {
        if self.trace { 1 } else { self.threads.count() }
    }
}

#[derive(Args, Clone, Copy)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(short = 'p', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(self) -> usize {
        threads(self.threads.unwrap_or(0))
    }
}

/// 0 asks for one for each core.
pub fn threads(count: u16) -> usize {
    match count {
        0 => thread::available_parallelism().map_or(1, NonZero::get),
        _ => count.into(),
    }
}
