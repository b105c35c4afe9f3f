//! How a search ended, in words that claim no more than it proved.

use crate::search::{Limit, Pass};
use crate::trace::{End, Ending, Header};

/// `pass` is its last, `solutions` how many different ones it found, and `best` its last objective, if known.
pub(super) fn words(
    header: &Header,
    end: End,
    pass: Pass,
    solutions: u64,
    best: Option<i64>,
) -> String {
    let objective = |words: &str| best.map(|best| format!("{words}{best}")).unwrap_or_default();
    let stop = match end.ending {
        // These passes search parts of the problem, so the end of the last part proves nothing.
        Ending::Exhausted | Ending::Answered if pass == Pass::Conflict => "answered",
        Ending::Exhausted if solutions > 0 && matches!(pass, Pass::Smallest | Pass::Common) => {
            "answered"
        }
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
        Ending::Answered if solutions == 0 || header.goal.is_some() => "left unfinished",
        Ending::Answered => "answered",
        Ending::Stopped(Limit::Time) => "stopped by the time limit",
        Ending::Stopped(Limit::Nodes) => "stopped by the node limit",
        Ending::Stopped(Limit::Solutions) => "stopped by the solution limit",
        Ending::Stopped(Limit::Gap) => "stopped by the gap limit",
        Ending::Stopped(Limit::Cancelled) => "cancelled",
    };
    format!("{stop}{}", objective(", not proved optimal: "))
}
