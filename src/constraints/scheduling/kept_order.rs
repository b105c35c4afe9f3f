//! Precedences that a search imposes for one detour, to keep the order of tasks while it frees their times.
//!
//! They hold only while a *counter* is at most the number of their detour. No rule mentions the counter, and it only
//! rises at the root. So this constraint always holds, and a clause that rests on a past detour is soon satisfied.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::domain::{Atom, Changes, Conflict, Domains, Relation, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};
use crate::ranking::SortByRank;

/// A start, a duration, and the start of what comes after them.
pub(crate) type Precedence = [Var; 3];

/// The way in to a [`KeptOrder`]. Its clones are the same one.
#[derive(Clone)]
pub(crate) struct Orders {
    counter: Var,
    news: Arc<Mutex<News>>,
}

#[derive(Default)]
struct News {
    detour: i64,
    is_in_force: bool,
    unread: Option<Vec<Precedence>>,
}

impl Orders {
    pub fn new(counter: Var) -> Self {
        Self { counter, news: Arc::default() }
    }

    fn open(&self) -> MutexGuard<'_, News> {
        self.news.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Puts `precedences` in the place of those before, once the propagator is woken at the root. Gives the atom
    /// under which they hold, if there are any.
    pub fn replace(&self, precedences: Vec<Precedence>) -> Option<Atom> {
        let mut news = self.open();
        let were_in_force = std::mem::replace(&mut news.is_in_force, !precedences.is_empty());
        if were_in_force || news.is_in_force {
            (news.detour, news.unread) = (news.detour + 1, Some(precedences));
        }
        news.is_in_force.then(|| Atom::at_most(self.counter, news.detour))
    }
}

/// The hint of an inference about a start is the place of its precedence.
const COUNTED: u32 = u32::MAX / 2;

#[derive(Clone)]
pub(crate) struct KeptOrder {
    orders: Orders,
    detour: i64,
    /// Each is before all that follow it in time.
    precedences: Vec<Precedence>,
    /// All that they may be over, by ascending index, and the precedences that each is in.
    times: Vec<Var>,
    precedences_of: Vec<Vec<u32>>,
    changes: Changes,
    /// Scratch: the precedences that are to be looked at.
    due: Vec<u32>,
}

impl KeptOrder {
    pub fn new(mut times: Vec<Var>, orders: Orders) -> Self {
        times.push(orders.counter);
        times.sort_by_rank(|var| var.index() as u64);
        times.dedup_by_key(|var| var.index());
        let (detour, precedences, changes, due) = Default::default();
        let precedences_of = vec![Vec::new(); times.len()];
        Self { orders, detour, precedences, times, precedences_of, changes, due }
    }

    fn read_news(&mut self) {
        let mut news = self.orders.open();
        let Some(precedences) = news.unread.take() else { return };
        self.precedences_of.iter_mut().for_each(Vec::clear);
        for (place, precedence) in (0..).zip(&precedences) {
            for var in precedence.iter().chain([&self.orders.counter]) {
                let position = self.times.partition_point(|own| own.index() < var.index());
                self.precedences_of[position].push(place);
            }
        }
        (self.detour, self.precedences) = (news.detour, precedences);
    }
}

impl Constraint for KeptOrder {
    fn scope(&self) -> Vec<Var> {
        self.times.clone()
    }

    fn holds(&self, _: &[i64]) -> bool {
        true
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.changes = setup.track(&self.times, Wake::Bounds);
        setup.checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.read_news();
        domains.hint(COUNTED).set_min(self.orders.counter, self.detour)?;
        let is_in_force = domains.max(self.orders.counter) == self.detour;
        self.due.clear();
        while let Some(position) = domains.next_change(self.changes) {
            self.due.extend(self.precedences_of[position].iter().filter(|_| is_in_force));
        }
        self.due.sort_unstable();
        self.due.dedup();
        for &place in &self.due {
            let [start, duration, next] = self.precedences[place as usize];
            let end = domains.min(start) + domains.min(duration);
            domains.hint(place).set_min(next, end)?;
        }
        for &place in self.due.iter().rev() {
            let [start, duration, next] = self.precedences[place as usize];
            let latest = domains.max(next) - domains.min(duration);
            domains.hint(place).set_max(start, latest)?;
        }
        Ok(())
    }

    fn argument(&self, inference: &Inference<'_>) -> Option<&'static str> {
        (inference.hint() != COUNTED).then_some("this neighbourhood keeps the order of these tasks")
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let Some(&[start, duration, next]) = self.precedences.get(inference.hint() as usize) else {
            return Reason::default();
        };
        let bound = inference.needed().expect("it fails only by narrowing");
        let least = inference.past().min(duration);
        let other = match bound.relation() {
            Relation::AtLeast => Atom::at_least(start, bound.value() - least),
            _ => Atom::at_most(next, bound.value() + least),
        };
        [other, Atom::at_least(duration, least), Atom::at_most(self.orders.counter, self.detour)]
            .into()
    }
}
