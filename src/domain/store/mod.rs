//! The current domain of every variable, with the trail that can restore the earlier ones.
//!
//! A domain is never empty: a change that would empty one is refused, and recorded as the failure.

mod history;
mod hole_places;
mod narrow;
mod read;

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;

use self::hole_places::HolePlaces;
use super::holes::{BITSET_SPAN, Holes};
use super::reversible::Cells;
use super::trail::{Entry, Extent};
use super::{Atom, Domain, Edit, Failure, Mark, Reversible, Source, Storable, Var, ones};

/// The sign that the current domains hold no solution. Pass it on with `?`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Conflict;

#[derive(Clone)]
pub(super) struct Slot {
    pub now: Extent,
    /// The value that bit 0 of a one-word domain stands for.
    pub origin: i64,
    /// The place on the trail just after this variable's latest entry; 0 if it has none.
    pub latest: u32,
    /// How many entries it has.
    pub changes: u32,
    /// Where a wide domain's holes are kept.
    pub holes: u32,
    /// How many of them were not declared.
    pub punched: u32,
}

/// Until a wide domain has a hole, it shares the empty set of its kind, at one of these places.
const NO_BITS: u32 = 0;
const NO_GAPS: u32 = 1;

impl Slot {
    #[inline]
    fn is_solid(&self) -> bool {
        self.holes <= NO_GAPS
    }
}

/// Where a word for the values `min..=max` begins. Small domains all begin at 0, so that their words
/// can be combined without shifting.
pub(crate) fn word_origin(min: i64, max: i64) -> i64 {
    if min >= 0 && max < 64 { 0 } else { min }
}

/// What a constraint has said of itself while it ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Claim {
    Nothing,
    AtFixpoint,
    Entailed,
}

/// The values that each variable can still take, as a [`Constraint`](crate::Constraint) reads and
/// narrows them. Every change is logged with its cause and undone by the engine.
#[derive(Clone)]
pub struct Domains {
    pub(super) slots: Vec<Slot>,
    pub(super) holes: Vec<Holes>,
    pub(super) trail: Vec<Entry>,
    hole_places: HolePlaces,
    /// By variable, the links to its [milestones](history).
    milestones: Vec<Vec<u32>>,
    /// A place on the trail that is often looked back at, and the extents there.
    pub(super) kept: Option<(usize, Vec<Extent>)>,
    vars: Vec<Var>,
    cells: Cells,
    source: Source,
    hint: u32,
    claim: Claim,
    failure: Option<Failure>,
    /// Each entry states one atom, as conflict analysis needs.
    pub(crate) logs_each_removal: bool,
}

impl Domains {
    /// # Panics
    /// If a domain is empty; a model refuses those.
    pub(crate) fn new<'a>(declared: impl IntoIterator<Item = (Var, &'a Domain)>) -> Self {
        let (mut slots, mut vars) = (Vec::new(), Vec::new());
        let bits = Holes::Bits { origin: 0, missing: FixedBitSet::new() };
        let mut holes = vec![bits, Holes::Gaps(BTreeMap::new())];
        for (var, domain) in declared {
            let (min, max) = domain.bounds().expect("no declared domain is empty");
            let mut now = Extent { min, max, bits: 0 };
            let mut place = if max.abs_diff(min) < BITSET_SPAN { NO_BITS } else { NO_GAPS };
            let origin = word_origin(min, max);
            if max - origin < 64 {
                now.bits = domain.values().fold(0, |bits, value| bits | 1 << (value - origin));
            } else if domain.gaps().next().is_some() {
                place = holes.len() as u32;
                holes.push(Holes::of(domain, min, max));
            }
            slots.push(Slot { now, origin, latest: 0, changes: 0, holes: place, punched: 0 });
            vars.push(var);
        }
        Self {
            slots,
            holes,
            trail: Vec::new(),
            hole_places: HolePlaces::new(),
            milestones: Vec::new(),
            kept: None,
            vars,
            cells: Cells::default(),
            source: Source::Assumption,
            hint: 0,
            claim: Claim::Nothing,
            failure: None,
            logs_each_removal: false,
        }
    }

    /// The current content of a reversible cell.
    #[inline]
    pub fn get<T: Storable>(&self, cell: Reversible<T>) -> T {
        self.cells.get(cell)
    }

    /// Changes a reversible cell until the search backtracks past this moment.
    #[inline]
    pub fn set<T: Storable>(&mut self, cell: Reversible<T>, value: T) {
        self.cells.set(cell, value);
    }

    /// Leaves a note with the changes and the failure that follow in this run of `propagate`, for
    /// [`explain`](crate::Constraint::explain) to read. Each run starts with 0.
    ///
    /// # Panics
    /// If `hint` is one of the last 256 values of `u32`, which the engine keeps for itself.
    #[inline]
    #[track_caller]
    pub fn hint(&mut self, hint: u32) -> &mut Self {
        assert!(hint <= u32::MAX - 256, "the last 256 hints are the engine's own");
        self.reserved_hint(hint)
    }

    #[inline]
    pub(crate) fn reserved_hint(&mut self, hint: u32) -> &mut Self {
        self.hint = hint;
        self
    }

    /// Says that running this constraint again at once would change nothing, which saves that run.
    /// The engine ignores it when a variable occurs twice in the scope.
    #[inline]
    pub fn at_fixpoint(&mut self) {
        self.claim = self.claim.max(Claim::AtFixpoint);
    }

    /// Says that every remaining assignment satisfies this constraint, so that it can sleep until
    /// the search backtracks.
    #[inline]
    pub fn entailed(&mut self) {
        self.claim = Claim::Entailed;
    }

    /// Reports that this constraint cannot hold, as in `return domains.fail()`.
    ///
    /// # Errors
    /// Always.
    #[inline]
    pub fn fail<T>(&mut self) -> Result<T, Conflict> {
        self.record_failure(None)
    }

    #[inline]
    fn record_failure<T>(&mut self, refused: Option<Atom>) -> Result<T, Conflict> {
        self.failure = Some(Failure { source: self.source, hint: self.hint, refused });
        Err(Conflict)
    }

    /// Makes `source` the cause of the changes that follow.
    #[inline]
    pub(crate) fn act_as(&mut self, source: Source) -> &mut Self {
        (self.source, self.hint, self.claim) = (source, 0, Claim::Nothing);
        self
    }

    #[inline]
    pub(crate) fn claim(&self) -> Claim {
        self.claim
    }

    pub(crate) fn failure(&self) -> Option<Failure> {
        self.failure
    }

    pub(crate) fn vars(&self) -> &[Var] {
        &self.vars
    }

    pub(crate) fn add_cell<T: Storable>(&mut self, initial: T) -> Reversible<T> {
        self.cells.add(initial)
    }

    #[inline]
    pub(crate) fn trail(&self) -> &[Entry] {
        &self.trail
    }

    /// Rewrites the cause of every change, after clauses have moved.
    pub(crate) fn rename_sources(&mut self, rename: impl Fn(Source) -> Source) {
        self.trail.iter_mut().for_each(|entry| entry.source = rename(entry.source));
    }

    /// What the entry at `place` asserted: one atom, or one for each value that it removed.
    pub(crate) fn atoms_at(&self, place: usize) -> impl Iterator<Item = Atom> + Clone + use<> {
        let entry = &self.trail[place];
        let var = self.vars[entry.var as usize];
        let origin = self.slots[var.index()].origin;
        let (atom, removed) = match entry.edit {
            Edit::Atom(relation, value) => (Some(Atom::new(var, relation, value)), 0),
            Edit::Bits(removed) => (None, removed),
        };
        let removals = ones(removed).map(move |bit| Atom::not_equal(var, origin + bit as i64));
        atom.into_iter().chain(removals)
    }

    #[inline]
    pub(crate) fn mark(&self) -> Mark {
        Mark { entries: self.trail.len() as u32, writes: self.cells.writes() as u32 }
    }

    /// Drops the entries from `start` on that undo can do without: all but each variable's first, and
    /// its holes. What is left no longer explains anything. No later moment than `saved` can be returned to.
    pub(crate) fn shorten_trail(&mut self, start: usize, saved: Mark) {
        self.cells.shorten(saved.writes as usize);
        self.kept.take_if(|kept| kept.0 > start);
        let mut entries = self.trail.split_off(start);
        entries.iter().for_each(|entry| self.slots[entry.var as usize].changes -= 1);
        entries.retain(|entry| entry.previous as usize <= start || entry.hole().is_some());
        for mut entry in entries {
            if entry.previous as usize > start {
                entry.previous = self.slots[entry.var as usize].latest;
            }
            self.append(entry);
        }
        for index in Vec::from_iter(self.hole_places.keys().copied()) {
            self.index_holes(self.vars[index]);
        }
    }

    pub(crate) fn undo_to(&mut self, mark: Mark) {
        for entry in self.trail[mark.entries as usize..].iter().rev() {
            let slot = &mut self.slots[entry.var as usize];
            (slot.now, slot.latest, slot.changes) =
                (entry.before, entry.previous, slot.changes - 1);
            if let Some(value) = entry.hole() {
                self.holes[slot.holes as usize].fill(value);
                slot.punched -= 1;
            }
        }
        self.trail.truncate(mark.entries as usize);
        self.kept.take_if(|kept| kept.0 > self.trail.len());
        self.cells.undo_to(mark.writes as usize);
    }
}
