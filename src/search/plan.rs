//! From a model and options to the stores that search it, and what happens when one gets stuck.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::busiest_pair::BusiestPair;
use super::general::General;
use super::parts::Part;
use super::store::{PackedStore, Store};
use super::tree::Job;
use super::walk::{Halt, Until, Walk};
use super::{Brancher, Branching, Limit, Order, Pass, Restarts};
use crate::constraints::all_different::{AllDifferent, Strength};
use crate::domain::Var;
use crate::model::{Form, Model};
use crate::packed::{Kernel, Network, PackedOrder};

/// After this many failures in a row, the default strategy takes the problem to be hard.
const FAILURES_BEFORE_ESCALATING: u64 = 1000;

/// The restarts of the default strategy from then on.
fn escalated_restarts() -> Restarts {
    Restarts::geometric(100, 1.5)
}

/// The smallest packed network visits nodes dozens of times as fast as matching does. So every so many
/// restarts it has another turn, with the budget multiplied.
const RESTARTS_BETWEEN_TURNS: u64 = 4;
const TURN_FACTOR: u64 = 400;

/// How much a search infers, and how it chooses its decisions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// The textbook backtracker: variables in input order, values upward, and every all-different
    /// rule only [checked](Strength::Check).
    Naive,
    /// As `Naive`, but a placed value is [removed from its peers](Strength::Forward).
    Forward,
    /// The best that we know. All-different rules find [singles](Strength::Singles). Unless an order,
    /// a brancher or restarts are given, a search that fails many times in a row restarts with
    /// [full](Strength::Full) filtering and conflict weights.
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

#[derive(Clone)]
pub(super) struct Options {
    pub strategy: Strategy,
    pub order: Option<Order>,
    pub branchers: Vec<Box<dyn Brancher>>,
    pub restarts: Option<Restarts>,
    pub kernel: Kernel,
    pub threads: usize,
    pub part: Option<Part>,
    /// The variables that tell two solutions apart, if not all do.
    pub key: Option<Arc<[Var]>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            strategy: Strategy::default(),
            order: None,
            branchers: Vec::new(),
            restarts: None,
            kernel: Kernel::usual(),
            threads: 1,
            part: None,
            key: None,
        }
    }
}

impl Options {
    /// The order that was asked for, directly or through the strategy.
    fn order(&self) -> Option<Order> {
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
        names.extend(self.part.map(|part| ("part", format!("{}/{}", part.index + 1, part.count))));
        names
    }

    /// The options that cut the search into parts: no restarts, and an order that learns nothing.
    pub fn for_cutting(&self) -> Self {
        let order = self.order().filter(|&order| order != Order::ConflictWeighted);
        let mut options = self.clone();
        (options.order, options.restarts) = (order.or(Some(Order::FewestValues)), None);
        options.kernel = Kernel::Off;
        // A decision outside the key would put one solution in two parts.
        options.branchers.retain(|_| self.key.is_none());
        options
    }

    /// Whether solutions are found smallest first.
    pub fn is_lexicographic(&self) -> bool {
        let is_whole = self.threads == 1 && self.part.is_none();
        self.order() == Some(Order::Input) && self.branchers.is_empty() && is_whole
    }

    pub fn escalates(&self) -> bool {
        self.order().is_none() && self.branchers.is_empty() && self.restarts.is_none()
    }

    fn strength(&self, rule: &AllDifferent) -> Strength {
        match self.strategy {
            Strategy::Naive => Strength::Check,
            Strategy::Forward => Strength::Forward,
            Strategy::Default => rule.strength.unwrap_or(Strength::Singles),
        }
    }

    /// The model as a network of singles, if it is one and nothing asks for more.
    fn network(&self, model: &Model) -> Option<Network> {
        let (mut rules, mut facts) = (Vec::new(), Vec::new());
        for posted in model.constraints() {
            match &posted.form {
                Form::AllDifferent(rule) if self.strength(rule) == Strength::Singles => {
                    rules.push(rule)
                }
                Form::Atom(atom) => facts.push(*atom),
                _ => return None,
            }
        }
        // A helper that stands for a number is fixed, so it makes no difference to any order.
        (self.branchers.is_empty() && self.key.is_none())
            .then(|| Network::new(&model.declared_domains(), &rules, &facts))?
    }

    fn packed_order(&self) -> Option<PackedOrder> {
        match self.order() {
            None if self.restarts.is_none() => Some(PackedOrder::BusiestPair),
            Some(Order::Input) => Some(PackedOrder::Input),
            Some(Order::FewestValues) => Some(PackedOrder::FewestValues),
            _ => None,
        }
    }
}

/// Branches on all of a model's variables, those of the `key` first. Helpers take part only in the
/// order that can tell whether they matter; otherwise they are left to propagation.
fn everything(model: &Model, key: Option<&[Var]>, order: Order) -> Vec<Box<dyn Brancher>> {
    let is_free = order == Order::ConflictWeighted;
    let all = Branching::on(model.vars().chain(model.helpers().filter(|_| is_free)));
    let boxed = |branching: Branching| -> Box<dyn Brancher> {
        Box::new(branching.order(order).toward_zero(is_free))
    };
    key.map(Branching::on).into_iter().chain([all]).map(boxed).collect()
}

enum First {
    Packed(PackedStore),
    General(Box<General>),
}

/// The store that a search starts on, and the one that it may escalate to.
pub(super) struct Stores {
    model: Arc<Model>,
    first: First,
    escalated: Option<Box<General>>,
    escalates: bool,
    /// Whether the first store has more turns after the search has escalated.
    takes_turns: bool,
    restarts: Option<Restarts>,
    /// How far along its schedule of restarts the search is.
    restarts_made: u64,
}

impl Stores {
    pub fn new(model: &Arc<Model>, options: &Options, walk: &mut Walk) -> Self {
        if let Some(observer) = &mut walk.observer {
            observer.options(&options.names());
        }
        let network =
            options.packed_order().and_then(|order| Some((options.network(model)?, order)));
        let is_small = network.as_ref().is_some_and(|(network, _)| network.is_small());
        let packed =
            network.as_ref().filter(|_| walk.observer.is_none()).and_then(|(network, order)| {
                Some(PackedStore { state: options.kernel.pack(network)?, order: *order })
            });
        let first = packed.map(First::Packed).unwrap_or_else(|| {
            let mut branchers = options.branchers.clone();
            let order = options.order().unwrap_or(Order::ConflictWeighted);
            match network {
                Some((network, PackedOrder::BusiestPair)) => {
                    branchers.push(Box::new(BusiestPair::new(network)))
                }
                _ => branchers.extend(everything(model, options.key.as_deref(), order)),
            }
            First::General(Box::new(General::new(model, |rule| options.strength(rule), branchers)))
        });
        let mut stores = Self {
            model: Arc::clone(model),
            first,
            escalated: None,
            escalates: options.escalates(),
            takes_turns: options.escalates() && is_small,
            restarts: options.restarts,
            restarts_made: 0,
        };
        stores.start_over(walk);
        stores
    }

    pub fn is_packed(&self) -> bool {
        matches!(self.first, First::Packed(_))
    }

    /// The store that the search starts on, unless that is packed.
    pub fn general(&self) -> Option<&General> {
        if let First::General(general) = &self.first { Some(general) } else { None }
    }

    /// Returns to the first store, and forgets what was learnt.
    pub fn start_over(&mut self, walk: &mut Walk) {
        (self.escalated, self.restarts_made) = (None, 0);
        if let First::General(general) = &mut self.first {
            general.start_over();
        }
        walk.budget = match self.restarts {
            Some(restarts) => Some(restarts.budget(0)),
            None => self.escalates.then_some(FAILURES_BEFORE_ESCALATING),
        };
    }

    /// Runs the loop on the current store, returning when it is stuck.
    pub fn run_once(&mut self, walk: &mut Walk, until: Until) -> Result<Halt, Limit> {
        let halt = match (&mut self.escalated, &mut self.first) {
            (Some(general), _) | (None, First::General(general)) => walk.run(&mut **general, until),
            (None, First::Packed(packed)) => return walk.run(packed, until),
        };
        if let (Some(observer), Ok(Halt::Finished) | Err(_)) = (&mut walk.observer, halt) {
            observer.halt(halt.err());
        }
        halt
    }

    /// Runs the loop, restarting whenever it is stuck.
    pub fn run(&mut self, walk: &mut Walk, until: Until) -> Result<Halt, Limit> {
        loop {
            match self.run_once(walk, until)? {
                Halt::Stuck => self.restart(walk),
                halt => return Ok(halt),
            }
        }
    }

    /// The saved domains below which all solutions have one key, so that a second job could repeat it.
    fn undivided(&self, walk: &Walk) -> Option<usize> {
        let key = walk.key.as_ref().filter(|_| walk.pass == Pass::Solutions)?;
        self.escalated.as_deref().or(self.general())?.fixed_since(key)
    }

    pub fn give_away(&self, walk: &mut Walk) -> Option<Job> {
        walk.give_away(self.undivided(walk))
    }

    fn restart(&mut self, walk: &mut Walk) {
        let (undivided, mut factor) = (self.undivided(walk), 1);
        if self.escalates && self.escalated.is_none() {
            let strength = |rule: &AllDifferent| rule.strength.unwrap_or(Strength::Full);
            let key = walk.key.as_deref().filter(|_| walk.pass == Pass::Solutions);
            let branchers = everything(&self.model, key, Order::ConflictWeighted);
            self.escalated = Some(Box::new(General::new(&self.model, strength, branchers)));
        } else {
            self.restarts_made += 1;
            if self.takes_turns && self.restarts_made.is_multiple_of(RESTARTS_BETWEEN_TURNS) {
                (self.escalated, factor) = (None, TURN_FACTOR);
            }
        }
        let budget = self.restarts.unwrap_or_else(escalated_restarts).budget(self.restarts_made);
        walk.budget = Some(budget.saturating_mul(factor));
        walk.restart(undivided);
    }

    /// The values of the solution that the loop has just returned at.
    pub fn values(&self) -> Box<[i64]> {
        match (&self.escalated, &self.first) {
            (Some(general), _) | (None, First::General(general)) => general.values(),
            (None, First::Packed(packed)) => packed.values(),
        }
    }
}
