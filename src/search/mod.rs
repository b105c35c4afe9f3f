//! Depth-first search: the loop, what steers it, what stops it, and what watches it.

mod branching;
mod budgets;
mod learning;
mod limits;
mod observer;
mod options;
mod parallel;
mod queries;
mod stats;
mod strategy;
#[cfg(test)]
pub(crate) mod tests;
mod walk;

pub use branching::{Brancher, BrancherSetup, Branching, Choice, Order, ValueOrder};
pub use limits::{CancelToken, Limit};
pub use observer::{Cause, Change, Failure, Learnt, Node, Observer, Outcome, Pass};
pub use options::{Learning, Strategy};
pub use queries::{
    Contradiction, NotUnique, Optimisation, OutsideDomain, Solutions, Step, Unproved,
};
pub use stats::Stats;
pub use strategy::{Restarts, Tactic};

pub(crate) use budgets::Budgets;

use std::any::Any;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use self::options::Options;
use self::parallel::Team;
use self::queries::Progress;
use self::strategy::Driver;
use self::walk::{Job, Walk};
use crate::domain::{Atom, Var};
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
    /// The model as it was given, and that presolved, with the variables of the latest objective.
    given: Model,
    model: Arc<Model>,
    options: Options,
    /// Built when the search first runs, since the options decide what is needed.
    driver: Option<Driver>,
    walk: Walk,
    /// Settled with the options, so that losing an observer does not change who holds the work.
    uses_threads: bool,
    /// These too are made when they are first needed.
    team: Option<Box<Team>>,
    jobs_of_the_part: Option<Vec<Job>>,
    /// The first two solutions of the latest listing, which answer `first` and `unique`.
    kept: [Option<Solution>; 2],
    progress: Option<Progress>,
}

impl Model {
    /// A new search of this model as it is now.
    pub fn search(&self) -> Search {
        let model = Arc::new(self.presolved());
        let mut search = Search {
            given: self.clone(),
            options: Options { key: model.key(), ..Options::default() },
            model,
            driver: None,
            walk: Walk::default(),
            uses_threads: false,
            team: None,
            jobs_of_the_part: None,
            kept: [None, None],
            progress: None,
        };
        search.start_over();
        search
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

    /// Adds a brancher that the default strategy takes turns with, in place of following it always.
    pub fn suggest(&mut self, brancher: impl Brancher) -> &mut Self {
        self.options.suggestions.push(Box::new(brancher));
        self.replan()
    }

    /// Names the variables that determine a solution. To improve on one, the default strategy keeps
    /// most of these and searches the rest. Without this it takes all that are not [defined](Model::define).
    ///
    /// # Panics
    /// If a variable is of another model.
    #[track_caller]
    pub fn neighbourhoods_of<T>(
        &mut self,
        vars: impl IntoIterator<Item: Into<Var<T>>>,
    ) -> &mut Self {
        let vars: Arc<[Var]> = vars.into_iter().map(|var| var.into().as_int()).collect();
        assert!(
            vars.iter().all(|&var| self.model.owns(var)),
            "a neighbourhood has a variable of another model"
        );
        self.options.decisions = Some(vars);
        self.replan()
    }

    /// Seeds the random choices of the default strategy: its neighbourhoods, and its ties once it learns. A seed gives the
    /// same search on every machine; the default is 0.
    pub fn seed(&mut self, seed: u64) -> &mut Self {
        self.options.seed = seed;
        self.replan()
    }

    /// Has the default strategy optimise without these `tactics`, to show what they are worth. It keeps
    /// [`Tactic::Guided`] if it would have no other that searches everything.
    pub fn without(&mut self, tactics: impl IntoIterator<Item = Tactic>) -> &mut Self {
        self.options.without = tactics.into_iter().collect();
        self.replan()
    }

    /// Chooses whether to learn from conflicts. The answers are the same either way.
    ///
    /// ```
    /// use backtrail::{Learning, Model};
    ///
    /// let mut model = Model::new();
    /// let x = model.ints("x", 3, 1..=2);
    /// for (at, a) in x.iter().enumerate() {
    ///     x[..at].iter().for_each(|b| model.require(a.ne(b)));
    /// }
    /// let mut search = model.search();
    /// assert_eq!(search.learning(Learning::On).first(), Ok(None));
    /// assert!(search.stats().learnt > 0);
    /// ```
    pub fn learning(&mut self, learning: Learning) -> &mut Self {
        self.options.learning = learning;
        self.replan()
    }

    /// Keeps what it has learnt when it is [reset](Self::reset) or given more assumptions, which pays
    /// over many related questions. Its trees then depend on the questions before.
    pub fn keep_learnt(&mut self, keep: bool) -> &mut Self {
        self.options.keeps_learnt = keep;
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
        if self.parts().1.can_pack() { self.options.kernel } else { Kernel::Off }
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
            self.walk.assumptions().push(atom);
        }
        self.start_over()
    }

    /// Starts over without assumptions, keeping options, limits and memory. The limits apply anew.
    pub fn reset(&mut self) -> &mut Self {
        self.walk.assumptions().clear();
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

    /// Stops an optimisation once its best objective and its [bound](crate::Optimisation::bound) differ by at most this
    /// `share` of the larger, as with 0.01 for 1%.
    pub fn gap_limit(&mut self, share: impl Into<Option<f64>>) -> &mut Self {
        self.walk.limits.gap = share.into();
        self
    }

    /// Stops when `token` is cancelled, from any thread. Give it another, or `None`, to go on.
    pub fn cancel_on(&mut self, token: impl Into<Option<CancelToken>>) -> &mut Self {
        self.walk.limits.token = token.into();
        self
    }

    /// What it has done since it started, or last started over.
    pub fn stats(&self) -> Stats {
        self.walk.stats()
    }

    /// The model that it searches.
    pub fn model(&self) -> &Model {
        &self.given
    }

    /// The decisions that lead to the current node.
    pub(crate) fn path(&self) -> Vec<Atom> {
        self.walk.tree().path()
    }

    /// The engine of a search that was given a brancher and told whether to learn, and so stays on one store.
    pub(crate) fn engine(&mut self) -> &crate::propagation::Engine {
        let learns = self.options.learning == Learning::On;
        self.parts().1.engine(learns)
    }

    pub(crate) fn budgets(&mut self, budgets: Budgets) -> &mut Self {
        self.options.budgets = budgets;
        self.replan()
    }

    #[cfg(feature = "json")]
    pub(crate) fn option_names(&self) -> Vec<(&'static str, String)> {
        self.options.names()
    }

    fn replan(&mut self) -> &mut Self {
        (self.driver, self.team) = (None, None);
        self.uses_threads = !cfg!(target_family = "wasm")
            && self.options.threads > 1
            && self.walk.observer.is_none();
        self.start_over()
    }

    fn start_over(&mut self) -> &mut Self {
        self.walk.start_over(self.options.key.clone());
        self.jobs_of_the_part = None;
        self.driver.iter_mut().for_each(Driver::start_over);
        self.kept = [None, None];
        self.progress = None;
        self
    }

    #[inline]
    fn parts(&mut self) -> (&mut Walk, &mut Driver) {
        let Self { driver, model, options, walk, .. } = self;
        let driver = driver.get_or_insert_with(|| Driver::new(model, options, walk));
        (walk, driver)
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
