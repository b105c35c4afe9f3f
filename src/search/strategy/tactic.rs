//! The ways in which the default strategy looks for a better solution.

use std::fmt;

/// A way to look for a better solution, or for proof that there is none. An optimisation under the
/// default strategy takes turns among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tactic {
    /// Search everything, as the [suggested](crate::Search::suggest) branchers say.
    Suggested,
    /// Search everything, deciding the atoms of recent conflicts first.
    Activity,
    /// As `Activity`, but agreeing with the best solution where it can.
    Guided,
    /// As `Guided`, but by the variables' conflict weights.
    Weighted,
    /// Ask for a solution that is much better than the best.
    Probe,
    /// Ask for a solution near the proved bound, or else raise that.
    Bound,
    /// Keep the best solution but for some random variables.
    RandomNeighbourhood,
    /// Keep it but for variables that are close in the constraint graph.
    GraphNeighbourhood,
    /// Keep it but for a few runs of consecutive variables, or lines of the model's grid.
    LineNeighbourhood,
    /// Keep it but for variables with nearby values, such as the starts in a window of time.
    WindowNeighbourhood,
    /// Keep it but for the variables with a few values, such as the items in some bins.
    ValueNeighbourhood,
    /// Ask that each term of a sum be at its best, and learn from which of them cannot all be.
    Cores,
    /// Move from solution to solution by neighbourhoods, also to ones that are no better.
    Roaming,
    /// Search everything, with the linear relaxation for a bound and a guide.
    Relaxation,
    /// As `Bound`, with the relaxation.
    RelaxedBound,
    /// Round the relaxed solution, one variable at a time.
    Dive,
    /// Keep what the best solution and the relaxed one agree on.
    RelaxedNeighbourhood,
    /// Look for a first solution near what a local search on the relaxation's rows has found.
    Jump,
}

impl Tactic {
    const NAMES: [(Self, &'static str); 18] = [
        (Self::Suggested, "suggested"),
        (Self::Activity, "activity"),
        (Self::Guided, "guided"),
        (Self::Weighted, "weighted"),
        (Self::Probe, "probe"),
        (Self::Bound, "bound"),
        (Self::RandomNeighbourhood, "random neighbourhood"),
        (Self::GraphNeighbourhood, "graph neighbourhood"),
        (Self::LineNeighbourhood, "line neighbourhood"),
        (Self::WindowNeighbourhood, "window neighbourhood"),
        (Self::ValueNeighbourhood, "value neighbourhood"),
        (Self::Cores, "cores"),
        (Self::Roaming, "roaming"),
        (Self::Relaxation, "relaxation"),
        (Self::RelaxedBound, "relaxed bound"),
        (Self::Dive, "dive"),
        (Self::RelaxedNeighbourhood, "relaxed neighbourhood"),
        (Self::Jump, "jump"),
    ];

    pub(super) fn is_relaxed(self) -> bool {
        matches!(
            self,
            Self::Relaxation
                | Self::RelaxedBound
                | Self::Dive
                | Self::RelaxedNeighbourhood
                | Self::Jump
        )
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    #[cfg(feature = "json")]
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::NAMES.into_iter().find(|&(_, known)| known == name).map(|(tactic, _)| tactic)
    }
}

impl fmt::Display for Tactic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
