//! The options that shape a search.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::parallel::Part;
use super::strategy::Tactics;
use super::{Brancher, Budgets, Order, Restarts};
use crate::domain::Var;
use crate::packed::Kernel;

/// How much a search infers, and how it chooses its decisions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// The textbook backtracker: variables in input order, values upward, and every all-different
    /// rule only [checked](crate::Strength::Check).
    Naive,
    /// As `Naive`, but a placed value is [removed from its peers](crate::Strength::Forward).
    Forward,
    /// The best that we know. All-different rules find [singles](crate::Strength::Singles), and the search
    /// turns to [learning](Learning) when that pays. Unless an order, a brancher or restarts are
    /// given, it also chooses its own decisions and restarts.
    #[default]
    Default,
}

impl Strategy {
    const NAMES: [(Self, &'static str); 3] =
        [(Self::Naive, "naive"), (Self::Forward, "forward"), (Self::Default, "default")];
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].1)
    }
}

/// A name that no [`Strategy`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown strategy {0:?}: it may be naive, forward or default")]
pub struct UnknownStrategy(String);

impl FromStr for Strategy {
    type Err = UnknownStrategy;

    fn from_str(name: &str) -> Result<Self, UnknownStrategy> {
        let found = Self::NAMES.into_iter().find(|&(_, known)| known == name);
        found.map(|(strategy, _)| strategy).ok_or_else(|| UnknownStrategy(name.to_owned()))
    }
}

/// Whether a search learns a clause from each conflict, and jumps back to where that clause applies.
///
/// [`Strategy::Naive`] and [`Strategy::Forward`] never learn, and neither does a search with a
/// brancher that does not [allow](Brancher::allows_learning) it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Learning {
    /// When it pays, as judged by counts of the search's own work.
    #[default]
    Auto,
    /// From the first conflict on.
    On,
    /// Never.
    Off,
}

impl Learning {
    const NAMES: [(Self, &'static str); 3] =
        [(Self::Auto, "auto"), (Self::On, "on"), (Self::Off, "off")];
}

impl fmt::Display for Learning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].1)
    }
}

/// A name that no choice of [`Learning`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown choice of learning {0:?}: it may be auto, on or off")]
pub struct UnknownLearning(String);

impl FromStr for Learning {
    type Err = UnknownLearning;

    fn from_str(name: &str) -> Result<Self, UnknownLearning> {
        let found = Self::NAMES.into_iter().find(|&(_, known)| known == name);
        found.map(|(learning, _)| learning).ok_or_else(|| UnknownLearning(name.to_owned()))
    }
}

#[derive(Clone)]
pub(super) struct Options {
    pub strategy: Strategy,
    pub order: Option<Order>,
    pub branchers: Vec<Box<dyn Brancher>>,
    pub suggestions: Vec<Box<dyn Brancher>>,
    /// The variables that neighbourhoods keep or free.
    pub decisions: Option<Arc<[Var]>>,
    pub restarts: Option<Restarts>,
    pub learning: Learning,
    /// Learnt clauses outlive a change of assumptions.
    pub keeps_learnt: bool,
    pub budgets: Budgets,
    pub seed: u64,
    /// The tactics that an optimisation does not use.
    pub without: Tactics,
    pub kernel: Kernel,
    pub threads: usize,
    pub part: Option<Part>,
    /// The variables that tell two solutions apart, by ascending index, if not all do.
    pub key: Option<Arc<[Var]>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            strategy: Strategy::default(),
            order: None,
            branchers: Vec::new(),
            suggestions: Vec::new(),
            decisions: None,
            restarts: None,
            learning: Learning::default(),
            keeps_learnt: false,
            budgets: Budgets::default(),
            seed: 0,
            without: Tactics::default(),
            kernel: Kernel::usual(),
            threads: 1,
            part: None,
            key: None,
        }
    }
}

impl Options {
    /// The order that was asked for, directly or through the strategy.
    pub fn order(&self) -> Option<Order> {
        self.order.or((self.strategy != Strategy::Default).then_some(Order::Input))
    }

    /// Those that shape the tree, by name.
    pub fn names(&self) -> Vec<(&'static str, String)> {
        let mut names = vec![("strategy", self.strategy.to_string())];
        names.extend(self.order.map(|order| ("order", format!("{order:?}"))));
        names.extend(self.restarts.map(|restarts| ("restarts", restarts.to_string())));
        names.extend(
            (!self.branchers.is_empty()).then(|| ("branchers", self.branchers.len().to_string())),
        );
        names.extend(
            (self.learning != Learning::Auto).then(|| ("learning", self.learning.to_string())),
        );
        names.extend((self.seed != 0).then(|| ("seed", self.seed.to_string())));
        names.extend((!self.without.is_empty()).then(|| ("without", self.without.to_string())));
        names.extend(self.part.map(|part| ("part", format!("{}/{}", part.index + 1, part.count))));
        names
    }

    /// The options that cut the search into parts: no restarts, and an order that learns nothing.
    pub fn for_cutting(&self) -> Self {
        let order = self.order().filter(|&order| order != Order::ConflictWeighted);
        let mut options = self.clone();
        (options.order, options.restarts) = (order.or(Some(Order::FewestValues)), None);
        (options.kernel, options.learning) = (Kernel::Off, Learning::Off);
        options.suggestions.clear();
        // A decision outside the key would put one solution in two parts.
        options.branchers.retain(|_| self.key.is_none());
        options
    }

    /// Whether solutions are found smallest first.
    pub fn is_lexicographic(&self) -> bool {
        let is_whole = self.threads == 1 && self.part.is_none();
        self.order() == Some(Order::Input)
            && self.branchers.is_empty()
            && self.key.is_none()
            && is_whole
    }

    /// Whether the decisions and the restarts are left to the strategy.
    pub fn is_free(&self) -> bool {
        self.order().is_none() && self.branchers.is_empty() && self.restarts.is_none()
    }

    /// What was asked for, as far as the strategy and the branchers allow it.
    pub fn learning(&self) -> Learning {
        let mut branchers = self.branchers.iter().chain(&self.suggestions);
        let is_allowed = branchers.all(|brancher| brancher.allows_learning());
        if is_allowed && self.strategy == Strategy::Default { self.learning } else { Learning::Off }
    }
}
