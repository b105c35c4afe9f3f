//! Whole searches against brute force, under budgets that only the crate can set.

mod combinations;
mod explaining;
mod export;
mod faults;
#[cfg(feature = "json")]
mod folding;
mod learning;
mod models;
mod presolve;
mod rules;
mod session;

pub use models::Sample;

/// The first `usual` seeds, unless others are chosen as in `BACKTRAIL_SEEDS=1000..900000`.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    let Ok(seeds) = std::env::var("BACKTRAIL_SEEDS") else { return 0..usual };
    let (first, end) = seeds.split_once("..").expect("the seeds are written FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}
