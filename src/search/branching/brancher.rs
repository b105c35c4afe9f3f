//! The trait that chooses a search's decisions.

use std::ops::Deref;

use super::weights::Weights;
use crate::domain::{Atom, Domains, Reversible, Storable, Var};
use crate::model::Model;
use crate::random::Random;

/// Chooses decisions. The search tries each, and then its negation.
///
/// Implement it for a type that is `Clone`. State that must backtrack goes in [`Reversible`] cells.
///
/// ```
/// use backtrail::{Atom, Brancher, Choice, Model, Var};
///
/// #[derive(Clone)]
/// struct LargestFirst(Vec<Var>);
///
/// impl Brancher for LargestFirst {
///     fn decide(&mut self, choice: &mut Choice) -> Option<Atom> {
///         let &var = self.0.iter().find(|&&var| !choice.is_fixed(var))?;
///         Some(Atom::equal(var, choice.max(var)))
///     }
/// }
///
/// let mut model = Model::new();
/// let x = model.int("x", 1..=9);
/// let first = model.search().branch(LargestFirst(vec![x])).first()?;
/// assert_eq!(first.map(|solution| solution.get(x)), Some(9));
/// # Ok::<(), backtrail::Limit>(())
/// ```
pub trait Brancher: CloneBrancher + Send + 'static {
    /// Called once, before a search starts, to make cells.
    fn setup(&mut self, setup: &mut BrancherSetup<'_>) {
        let _ = setup;
    }

    /// The next decision, or `None` to leave the rest to the next brancher. The search panics if the
    /// atom is true or false already, since it could then go on for ever.
    fn decide(&mut self, choice: &mut Choice<'_>) -> Option<Atom>;

    /// Whether a search may [learn](crate::Search::learning) under it. A decision may then be undone
    /// without its negation being tried, and be made again. By default it may not.
    fn allows_learning(&self) -> bool {
        false
    }
}

/// Lets a boxed [`Brancher`] be cloned. Every brancher that is `Clone` has it.
pub trait CloneBrancher {
    /// A boxed clone.
    fn clone_boxed(&self) -> Box<dyn Brancher>;
}

impl<B: Brancher + Clone> CloneBrancher for B {
    fn clone_boxed(&self) -> Box<dyn Brancher> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Brancher> {
    fn clone(&self) -> Self {
        (**self).clone_boxed()
    }
}

/// What is open to [`Brancher::setup`].
pub struct BrancherSetup<'a> {
    pub(super) model: &'a Model,
    pub(super) domains: &'a mut Domains,
    pub(super) reads_weights: bool,
}

impl BrancherSetup<'_> {
    /// The model that will be searched.
    pub fn model(&self) -> &Model {
        self.model
    }

    /// A new cell, which the engine restores when the search backtracks.
    pub fn reversible<T: Storable>(&mut self, initial: T) -> Reversible<T> {
        self.domains.add_cell(initial)
    }
}

/// What a [`Brancher`] decides from. It derefs to the [`Domains`], which it can read but not narrow.
pub struct Choice<'a> {
    pub(super) domains: &'a mut Domains,
    pub(super) weights: Option<&'a Weights>,
    pub(super) draws: &'a mut u64,
}

impl Choice<'_> {
    /// Changes a reversible cell, for this node and those below it.
    pub fn set<T: Storable>(&mut self, cell: Reversible<T>, value: T) {
        self.domains.set(cell, value);
    }

    pub(super) fn random_below(&mut self, bound: u64, seed: u64) -> u64 {
        *self.draws += 1;
        Random::new(Random::new(seed).next().wrapping_add(*self.draws)).below(bound)
    }

    #[inline]
    pub(super) fn degree(&self, var: Var) -> u32 {
        self.weights.map_or(0, |weights| weights.degree(var))
    }

    #[inline]
    pub(super) fn weight(&self, var: Var) -> f64 {
        self.weights.map_or(1.0, |weights| weights.of(var))
    }
}

impl Deref for Choice<'_> {
    type Target = Domains;

    #[inline]
    fn deref(&self) -> &Domains {
        self.domains
    }
}
