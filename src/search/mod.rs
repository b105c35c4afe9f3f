//! Depth-first search: the loop, what steers it, what stops it, and what watches it.

mod brancher;
mod branching;
mod broken;
mod busiest_pair;
mod common;
mod conflict;
mod general;
mod limits;
mod observer;
mod optimise;
mod parts;
mod plan;
mod questions;
mod restarts;
mod sharing;
mod smallest;
mod stats;
mod store;
mod team;
mod tree;
mod walk;
mod weights;

pub use brancher::{Brancher, BrancherSetup, Choice, CloneBrancher};
pub use branching::{Branching, Order, ValueOrder};
pub use broken::OutsideDomain;
pub use limits::{CancelToken, Limit};
pub use observer::{Cause, Change, Failure, Node, Observer, Outcome, Pass};
pub use optimise::{Optimisation, Unproved};
pub use plan::{Strategy, UnknownStrategy};
pub use questions::{NotUnique, Solutions, Step};
pub use restarts::Restarts;
pub use stats::Stats;

use std::any::Any;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use self::plan::{Options, Stores};
use self::team::Team;
use self::tree::Job;
use self::walk::Walk;
use crate::domain::Atom;
use crate::model::{Model, Solution};
use crate::packed::Kernel;

/// One search of a [`Model`]. It owns all that changes, and can be stopped, resumed and reset.
///
/// Choose options first, then ask questions. Changing how it searches, what it assumes or who
/// watches it starts it over; changing a limit does not.
///
/// ```
/// use backtrail::{Limit, Model, all_different};
///
/// let mut model = Model::new();
/// let x = model.ints("x", 5, 1..=5);
/// model.require(all_different(&x));
///
/// let mut search = model.search();
/// assert_eq!(search.node_limit(50).count(), Err(Limit::Nodes));
/// assert_eq!(search.node_limit(None).count(), Ok(120));
/// ```
pub struct Search {
    /// The model as it was given, and that with the variables of the latest objective.
    given: Model,
    model: Arc<Model>,
    options: Options,
    /// Built when the search first runs, since the options decide what is needed.
    stores: Option<Stores>,
    walk: Walk,
    /// Settled with the options, so that losing an observer does not change who holds the work.
    uses_threads: bool,
    /// These too are made when they are first needed.
    team: Option<Box<Team>>,
    jobs_of_the_part: Option<Vec<Job>>,
    /// The first two solutions, which answer `first` and `unique` whatever was asked before.
    kept: [Option<Solution>; 2],
    progress: Option<Progress>,
}

/// How far a question has got that takes several searches.
enum Progress {
    Smallest(smallest::Descent),
    Common(common::Shared),
    Conflict(Box<conflict::Suspects>),
}

impl Model {
    /// A new search of this model as it is now.
    pub fn search(&self) -> Search {
        Search {
            given: self.clone(),
            model: Arc::new(self.clone()),
            options: Options::default(),
            stores: None,
            walk: Walk::default(),
            uses_threads: false,
            team: None,
            jobs_of_the_part: None,
            kept: [None, None],
            progress: None,
        }
    }
}

impl Search {
    /// Chooses how much is inferred, and the order of decisions unless that is given too.
    pub fn strategy(&mut self, strategy: Strategy) -> &mut Self {
        self.options.strategy = strategy;
        self.replan()
    }

    /// Branches on variables in this order, trying the smallest value first.
    pub fn order(&mut self, order: Order) -> &mut Self {
        self.options.order = Some(order);
        self.replan()
    }

    /// Adds a brancher, which is asked once those added before it have nothing to decide. What the
    /// last one leaves open follows [`order`](Self::order).
    pub fn branch(&mut self, brancher: impl Brancher) -> &mut Self {
        self.options.branchers.push(Box::new(brancher));
        self.replan()
    }

    /// Restarts on this schedule. It pays with an order that learns, such as conflict weights.
    pub fn restarts(&mut self, restarts: Restarts) -> &mut Self {
        self.options.restarts = Some(restarts);
        self.replan()
    }

    /// Chooses the code that searches a model made only of all-different rules.
    ///
    /// # Panics
    /// If this processor does not [support](Kernel::is_supported) it.
    #[track_caller]
    pub fn kernel(&mut self, kernel: Kernel) -> &mut Self {
        assert!(kernel.is_supported(), "this processor cannot run the kernel {kernel}");
        self.options.kernel = kernel;
        self.replan()
    }

    /// The kernel that the search starts on: [`Kernel::Off`] if the model, the options or an
    /// observer call for the general store.
    pub fn kernel_in_use(&mut self) -> Kernel {
        if self.parts().1.is_packed() { self.options.kernel } else { Kernel::Off }
    }

    /// Shows every node to `observer`, in place of any before it. The tree stays the same.
    pub fn observe(&mut self, observer: impl Observer) -> &mut Self {
        self.walk.observer = Some(Box::new(observer));
        self.replan()
    }

    /// Gives back the observer, if there is one of this type, and carries on unobserved.
    pub fn take_observer<O: Observer>(&mut self) -> Option<O> {
        let observer =
            self.walk.observer.take_if(|observer| (&**observer as &dyn Any).is::<O>())?;
        (observer as Box<dyn Any>).downcast().ok().map(|observer| *observer)
    }

    /// Looks only for solutions of which `atoms`, and those assumed before, are true.
    ///
    /// # Panics
    /// If an atom's variable is of another model.
    #[track_caller]
    pub fn assume(&mut self, atoms: impl IntoIterator<Item = Atom>) -> &mut Self {
        for atom in atoms {
            assert!(
                self.model.owns(atom.var()),
                "an assumption is about a variable of another model"
            );
            self.walk.assumptions.push(atom);
        }
        self.start_over()
    }

    /// Starts over without assumptions, keeping options, limits and memory. The limits apply anew.
    pub fn reset(&mut self) -> &mut Self {
        self.walk.assumptions.clear();
        self.start_over()
    }

    /// Stops once this much time has passed, counted from the next step.
    pub fn time_limit(&mut self, time: impl Into<Option<Duration>>) -> &mut Self {
        self.walk.limits.set_time(time.into());
        self
    }

    /// Stops once [`Stats::nodes`] reaches this.
    pub fn node_limit(&mut self, nodes: impl Into<Option<u64>>) -> &mut Self {
        self.walk.limits.nodes = nodes.into().unwrap_or(u64::MAX);
        self
    }

    /// Stops, rather than look for more, once [`Stats::solutions`] reaches this.
    pub fn solution_limit(&mut self, solutions: impl Into<Option<u64>>) -> &mut Self {
        self.walk.limits.solutions = solutions.into().unwrap_or(u64::MAX);
        self
    }

    /// Stops when `token` is cancelled, from any thread. Give it another, or `None`, to go on.
    pub fn cancel_on(&mut self, token: impl Into<Option<CancelToken>>) -> &mut Self {
        self.walk.limits.token = token.into();
        self
    }

    /// What it has done since it started, or last started over.
    pub fn stats(&self) -> Stats {
        self.walk.stats
    }

    /// The model that it searches.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Lists only one of the solutions that agree on `vars`, provided that every brancher that it is
    /// given decides only those.
    #[cfg(feature = "cli")]
    pub(crate) fn distinct_on(&mut self, vars: Vec<crate::Var>) -> &mut Self {
        self.options.key = Some(vars.into());
        self.replan()
    }

    /// The decisions that lead to the current node.
    pub(crate) fn path(&self) -> Vec<Atom> {
        self.walk.path()
    }

    /// The engine of a search that was given a brancher, and so stays on one general store.
    pub(crate) fn engine(&mut self) -> &crate::propagation::Engine {
        &self.parts().1.general().expect("a search with a brancher is not packed").engine
    }

    #[cfg(feature = "json")]
    pub(crate) fn option_names(&self) -> Vec<(&'static str, String)> {
        self.options.names()
    }

    fn replan(&mut self) -> &mut Self {
        (self.stores, self.team) = (None, None);
        self.uses_threads = self.options.threads > 1 && self.walk.observer.is_none();
        self.start_over()
    }

    fn start_over(&mut self) -> &mut Self {
        self.walk.start_over();
        self.walk.key.clone_from(&self.options.key);
        self.jobs_of_the_part = None;
        if let Some(stores) = &mut self.stores {
            stores.start_over(&mut self.walk);
        }
        self.kept = [None, None];
        self.progress = None;
        self
    }

    fn parts(&mut self) -> (&mut Walk, &mut Stores) {
        let stores = (self.stores)
            .get_or_insert_with(|| Stores::new(&self.model, &self.options, &mut self.walk));
        (&mut self.walk, stores)
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Search"))
            .field("model", &self.model)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
