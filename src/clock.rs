//! The time, for limits. No choice of a search depends on it.

use std::sync::OnceLock;
use std::time::Duration;

static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

/// Makes time limits go by `now`, which gives the time since any fixed moment.
///
/// It is for `wasm32-unknown-unknown`, where only the host has a clock. Without one, time there is
/// estimated from the work done, so a limit is kept only roughly.
///
/// It has no effect once a clock has been set or a time limit used, and tells whether it had one.
pub fn set_clock(now: fn() -> Duration) -> bool {
    CLOCK.set(now).is_ok()
}

pub(crate) fn now() -> Duration {
    CLOCK.get_or_init(|| default_clock)()
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn default_clock() -> Duration {
    static START: OnceLock<std::time::Instant> = OnceLock::new();
    START.get_or_init(std::time::Instant::now).elapsed()
}

/// A search reads the clock every few nodes, which take about this long.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn default_clock() -> Duration {
    use std::sync::atomic::{AtomicU64, Ordering};

    static MICROSECONDS: AtomicU64 = AtomicU64::new(0);
    Duration::from_micros(MICROSECONDS.fetch_add(10, Ordering::Relaxed))
}
