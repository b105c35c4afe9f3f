//! Questions about a recorded search.

mod answer;
mod branch;
mod diff;
mod dot;
mod error;
mod names;
mod pairing;
mod show;
mod stats;
mod why;
mod why_not;

pub use error::QueryError;
pub use show::Show;
pub use why::Explanation;
pub use why_not::WhyNot;

/// `count` and its noun, as in `1 node` and `2 nodes`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
