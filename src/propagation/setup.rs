//! What a constraint tells the engine about itself before a search starts.

use super::reflexes::{Exclusion, Requests, Tally};
use super::watchers::{Notice, Subscriptions};
use crate::domain::{Atom, Changes, Domains, Reversible, Storable, Var};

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
    subscriptions: &'a mut Subscriptions,
    reflexes: &'a mut Requests,
    constraint: u32,
    /// It has said what it must hear of, so the default does not apply.
    pub(super) has_chosen_wakes: bool,
    /// Reflexes do all its work, so it need not even run at the start.
    pub(super) never_runs: bool,
    pub(super) priority: Priority,
    pub(super) checks_itself: bool,
    pub(super) explains_itself: bool,
    pub(super) reason_cost: usize,
    pub(super) run_cost: usize,
}

impl<'a> Setup<'a> {
    pub(super) fn new(
        constraint: u32,
        domains: &'a mut Domains,
        subscriptions: &'a mut Subscriptions,
        reflexes: &'a mut Requests,
    ) -> Self {
        Self {
            domains,
            subscriptions,
            reflexes,
            constraint,
            has_chosen_wakes: false,
            never_runs: false,
            priority: Priority::default(),
            checks_itself: false,
            explains_itself: false,
            reason_cost: 0,
            run_cost: 1,
        }
    }

    /// The declared domains.
    pub fn domains(&self) -> &Domains {
        self.domains
    }

    /// Wakes the constraint on this kind of change to any of `vars`, in place of the default,
    /// which is any change to its scope. Calls add up.
    pub fn wake(&mut self, vars: impl IntoIterator<Item: Into<Var>>, wake: Wake) -> &mut Self {
        for var in vars {
            self.subscriptions.add(var.into(), wake, self.constraint);
            self.has_chosen_wakes = true;
        }
        self
    }

    /// As [`wake`](Self::wake), and keeps a list of which of `vars` changed so, for
    /// [`Domains::next_change`]. It pays where a run would otherwise go through a long scope.
    pub fn track(&mut self, vars: impl IntoIterator<Item: Into<Var>>, wake: Wake) -> Changes {
        let vars: Vec<Var> = vars.into_iter().map(Into::into).collect();
        let (constraint, changes) = (self.constraint, self.domains.add_changes(vars.len() as u32));
        let notice = |(position, var)| (var, wake, Notice { constraint, changes, position });
        self.subscriptions.notices.extend((0..).zip(vars).map(notice));
        self.has_chosen_wakes = true;
        changes
    }

    /// Wakes the constraint when `atom` becomes true, in place of the default. Calls add up.
    pub fn wake_when_true(&mut self, atom: Atom) -> &mut Self {
        let (min, max) = (self.domains.min(atom.var()), self.domains.max(atom.var()));
        if max - min <= 1 {
            return self.wake([atom.var()], if atom.accepts(min) { Wake::Max } else { Wake::Min });
        }
        let unused = self.reversible(0);
        self.tally(atom, unused, 0, i64::MAX)
    }

    /// When `atom` becomes true, has the engine take `amount` from `cell`, and wake the constraint if
    /// that leaves less than `alarm`. The cell is up to date whenever the constraint starts a run.
    pub(crate) fn tally(
        &mut self,
        atom: Atom,
        cell: Reversible<i64>,
        amount: i64,
        alarm: i64,
    ) -> &mut Self {
        self.reflexes
            .tallies
            .push((atom, Tally { cell, constraint: self.constraint, amount, alarm }));
        self.has_chosen_wakes = true;
        self
    }

    /// When `var` is fixed to `v`, has the engine remove `sign · v + offset` from `other`.
    pub(crate) fn exclude(&mut self, var: Var, other: Var, (sign, offset): (i64, i64), hint: u32) {
        let (other, sign) = (other.index() as u32, sign as i32);
        let exclusion = Exclusion { other, sign, offset, constraint: self.constraint, hint };
        self.reflexes.exclusions.push((var.index(), exclusion));
        self.has_chosen_wakes = true;
    }

    /// In place of wake-ups, has the engine keep one of `atoms`, which are distinct, true.
    pub(crate) fn watch_as_clause(&mut self, atoms: &[Atom]) -> &mut Self {
        let Requests { clause_atoms, clauses, .. } = self.reflexes;
        let start = clause_atoms.len();
        clause_atoms.extend(atoms.iter().filter(|&&atom| !self.domains.is_false(atom)));
        match clause_atoms.len() - start {
            // Its first run settles it for good.
            0 | 1 => clause_atoms.truncate(start),
            length => {
                clauses.push((self.constraint, length));
                self.never_runs = true;
            }
        }
        self.has_chosen_wakes = true;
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

    /// Promises that [`explain`](crate::Constraint::explain) is right, so that a search may learn from
    /// its reasons. Otherwise learning names the whole scope, which is safe but makes long clauses.
    /// A wrong reason then loses solutions, so [test it](crate::testing::check_constraint).
    pub fn explains_itself(&mut self) -> &mut Self {
        self.explains_itself = true;
        self
    }

    /// Says that a reason takes this many steps, beyond one for each variable of the scope.
    pub(crate) fn reasons_cost(&mut self, steps: usize) {
        self.reason_cost = steps;
    }

    /// Says that a run takes as long as this many of the cheapest do.
    pub(crate) fn runs_cost(&mut self, steps: usize) -> &mut Self {
        self.run_cost = 1 + steps;
        self
    }

    /// A new cell, which the engine restores when the search backtracks.
    pub fn reversible<T: Storable>(&mut self, initial: T) -> Reversible<T> {
        self.domains.add_cell(initial)
    }
}
