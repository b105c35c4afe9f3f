//! The options that every searching command takes.

use std::num::NonZero;
use std::thread;
use std::time::Duration;

use backtrail::{Learning, Strategy};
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

    /// Give up on a puzzle after this long: seconds, as in 2.5, or with a unit, as in 50ms
    #[arg(long, value_name = "SECONDS", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,

    #[command(flatten)]
    threads: Threads,

    /// Write every step of the search to standard error; uses one thread
    #[arg(long)]
    pub trace: bool,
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
        match self.threads {
            Some(threads) => threads.into(),
            None => thread::available_parallelism().map_or(1, NonZero::get),
        }
    }
}

pub fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    const UNITS: [(&str, f64); 4] = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0)];
    let (number, seconds) = UNITS
        .into_iter()
        .find_map(|(unit, seconds)| Some((text.strip_suffix(unit)?, seconds)))
        .unwrap_or((text, 1.0));
    number
        .parse::<f64>()
        .ok()
        .filter(|&number| number > 0.0)
        .and_then(|number| Duration::try_from_secs_f64(number * seconds).ok())
        .ok_or("expected a time above zero, such as 2.5 (seconds), 50ms, 10m or 1h")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_is_seconds_unless_it_has_a_unit() {
        for (text, millis) in [("2.5", 2500), ("50ms", 50), ("3s", 3000), ("2m", 120_000)] {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(millis)));
        }
        for text in ["", "0", "-1", "nan", "inf", "1e99", "s", "5 days"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }
}
