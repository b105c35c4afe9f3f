//! The ways in which the default strategy looks for a better solution.

use std::fmt;
use std::str::FromStr;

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
    /// Ask for a solution that is much better than the best. Only the traces of earlier releases have it.
    Probe,
    /// Ask for a solution near the proved bound, or else raise that.
    Bound,
    /// Keep the best solution but for some random variables. Only the traces of earlier releases have it.
    RandomNeighbourhood,
    /// Keep the best solution but for variables that are close in the constraint graph.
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
    /// Round the relaxed solution, one variable at a time.
    Dive,
    /// Search everything, taking first what is cheapest or can start soonest.
    Greedy,
    /// Keep the order of tasks but for those in a window of time.
    PeriodNeighbourhood,
    /// Keep it but for the tasks of a few machines.
    MachineNeighbourhood,
    /// Keep the routes but for stretches around stops that are near each other.
    NearbyNeighbourhood,
    /// Try the best routes that a local search on their lengths, loads and times has found.
    Rerouting,
    /// Keep each quantity near its value in the best solution, and let them all move at once.
    BoxNeighbourhood,
    /// As `Suggested`, but without learning, and without a restart while the end of the tree is in sight.
    Plain,
}

impl Tactic {
    const NAMES: [(Self, &'static str); 22] = [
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
        (Self::Dive, "dive"),
        (Self::Greedy, "greedy"),
        (Self::PeriodNeighbourhood, "period neighbourhood"),
        (Self::MachineNeighbourhood, "machine neighbourhood"),
        (Self::NearbyNeighbourhood, "nearby neighbourhood"),
        (Self::Rerouting, "rerouting"),
        (Self::BoxNeighbourhood, "box neighbourhood"),
        (Self::Plain, "plain"),
    ];

    pub(super) const COUNT: usize = Self::NAMES.len();

    /// Whether it searches everything, and needs nothing to do so.
    pub(super) fn is_complete(self) -> bool {
        matches!(
            self,
            Self::Suggested | Self::Activity | Self::Guided | Self::Weighted | Self::Greedy
        )
    }

    /// Whether it is among the best at proving that there is no better solution.
    pub(super) fn is_for_proofs(self) -> bool {
        matches!(self, Self::Activity | Self::Guided | Self::Weighted | Self::Cores | Self::Plain)
    }

    pub(super) fn needs_learning(self) -> bool {
        self == Self::Roaming || self.is_relaxed()
    }

    pub(super) fn is_relaxed(self) -> bool {
        matches!(self, Self::Relaxation | Self::Dive)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }
}

/// A name that no [`Tactic`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown tactic {0:?}: it may be {all}", all = Tactics::from_iter(Tactic::NAMES.map(|own| own.0)))]
pub struct UnknownTactic(String);

impl FromStr for Tactic {
    type Err = UnknownTactic;

    fn from_str(name: &str) -> Result<Self, UnknownTactic> {
        let found = Self::NAMES.into_iter().find(|&(_, known)| known == name);
        found.map(|(tactic, _)| tactic).ok_or_else(|| UnknownTactic(name.to_owned()))
    }
}

impl fmt::Display for Tactic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of tactics.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::search) struct Tactics(u32);

impl Tactics {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, tactic: Tactic) -> bool {
        self.0 >> tactic as u32 & 1 == 1
    }
}

impl FromIterator<Tactic> for Tactics {
    fn from_iter<I: IntoIterator<Item = Tactic>>(tactics: I) -> Self {
        Self(tactics.into_iter().fold(0, |set, tactic| set | 1 << tactic as u32))
    }
}

impl fmt::Display for Tactics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let members = Tactic::NAMES.into_iter().filter(|&(tactic, _)| self.contains(tactic));
        f.pad(&Vec::from_iter(members.map(|(_, name)| name)).join(", "))
    }
}
