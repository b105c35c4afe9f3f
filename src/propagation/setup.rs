//! What a constraint tells the engine about itself before a search starts.

use std::sync::Arc;

use crate::domain::{Atom, Domains, Relation, Reversible, Storable, Var};

/// A kind of change to a variable that wakes a constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wake {
    /// It has one value left.
    Fixed,
    /// Its smallest value rose.
    Min,
    /// Its largest value fell.
    Max,
    /// Either bound moved.
    Bounds,
    /// It lost any value.
    Any,
}

/// When a woken constraint runs: the cheaper ones reach their fixpoint first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Priority {
    /// A run takes constant time.
    High,
    /// A run takes time linear in the scope.
    #[default]
    Normal,
    /// A run takes longer.
    Low,
}

impl Priority {
    pub(super) const COUNT: usize = 3;
}

/// The choices open to [`Constraint::setup`](crate::Constraint::setup).
pub struct Setup<'a> {
    domains: &'a mut Domains,
    pub(super) wakes: Vec<(Var, Wake)>,
    pub(super) priority: Priority,
    pub(super) checks_itself: bool,
    pub(super) clause: Option<Arc<[Atom]>>,
}

impl<'a> Setup<'a> {
    pub(super) fn new(domains: &'a mut Domains) -> Self {
        Self {
            domains,
            wakes: Vec::new(),
            priority: Priority::default(),
            checks_itself: false,
            clause: None,
        }
    }

    /// The declared domains.
    pub fn domains(&self) -> &Domains {
        self.domains
    }

    /// Wakes the constraint on this kind of change to any of `vars`, in place of the default,
    /// which is any change to its scope. Calls add up.
    pub fn wake(&mut self, vars: impl IntoIterator<Item: Into<Var>>, wake: Wake) -> &mut Self {
        self.wakes.extend(vars.into_iter().map(|var| (var.into(), wake)));
        self
    }

    pub(crate) fn wake_when_true(&mut self, atom: Atom) -> &mut Self {
        let wake = match atom.relation() {
            Relation::Equal => Wake::Fixed,
            Relation::NotEqual => Wake::Any,
            Relation::AtMost => Wake::Max,
            Relation::AtLeast => Wake::Min,
        };
        self.wake([atom.var()], wake)
    }

    /// In place of wake-ups, has the engine keep one of `atoms`, which are distinct, true.
    pub(crate) fn watch_as_clause(&mut self, atoms: &Arc<[Atom]>) -> &mut Self {
        self.clause = Some(Arc::clone(atoms));
        self
    }

    /// Sets when the constraint runs.
    pub fn priority(&mut self, priority: Priority) -> &mut Self {
        self.priority = priority;
        self
    }

    /// Promises that propagation, woken as asked, fails on every full assignment that breaks
    /// `holds`. The engine then saves itself the call to `holds`.
    pub fn checks_itself(&mut self) -> &mut Self {
        self.checks_itself = true;
        self
    }

    /// A new cell, which the engine restores when the search backtracks.
    pub fn reversible<T: Storable>(&mut self, initial: T) -> Reversible<T> {
        self.domains.add_cell(initial)
    }
}
