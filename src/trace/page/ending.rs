//! How a search ended, in words that claim no more than it proved.

use crate::search::Limit;
use crate::trace::{End, Ending, Header};

/// `solutions` is how many different ones it found, and `best` its last objective, as far as those are known.
pub(super) fn words(header: &Header, end: End, solutions: u64, best: Option<i64>) -> String {
    let objective = |words: &str| best.map(|best| format!("{words}{best}")).unwrap_or_default();
    let stop = match end.ending {
        Ending::Exhausted => {
            let proof = match (solutions, header.goal) {
                (0, _) => "no solution".to_owned(),
                (_, Some(_)) => format!("proved optimal{}", objective(": ")),
                (1, None) => "proved unique".to_owned(),
                (_, None) => "searched to the end".to_owned(),
            };
            return match header.options.get("part") {
                Some(part) => format!("within part {part}, {proof}"),
                None => proof,
            };
        }
        Ending::Answered if solutions == 0 => "stopped before its end",
        Ending::Answered => "stopped at its answer",
        Ending::Stopped(Limit::Time) => "stopped by the time limit",
        Ending::Stopped(Limit::Nodes) => "stopped by the node limit",
        Ending::Stopped(Limit::Solutions) => "stopped by the solution limit",
        Ending::Stopped(Limit::Cancelled) => "cancelled",
    };
    format!("{stop}{}", objective(", not proved optimal: "))
}
