//! The log of changes to domains: what each one was, why it happened, and how to undo it.

use super::{Atom, Relation};

/// A domain without its holes: all that one change overwrites, and so all that undo needs.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub min: i64,
    pub max: i64,
    /// A bit for each value from the variable's origin on, or 0 if its span exceeds a word.
    pub bits: u64,
}

impl Extent {
    #[inline]
    pub fn of_word(origin: i64, bits: u64) -> Self {
        let (lowest, highest) = (bits.trailing_zeros(), 63 - bits.leading_zeros());
        Self { min: origin + i64::from(lowest), max: origin + i64::from(highest), bits }
    }

    #[inline]
    pub fn is_word(&self) -> bool {
        self.bits != 0
    }

    /// How many values it has, with any holes of a wide domain.
    fn size(&self) -> f64 {
        if self.is_word() {
            self.bits.count_ones().into()
        } else {
            (self.max - self.min + 1) as f64
        }
    }

    /// Roughly, the share of its values that stand in `relation` to `value`, which is within its bounds.
    pub fn share(&self, relation: Relation, value: i64) -> f64 {
        let span = (self.max - self.min + 1) as f64;
        match relation {
            Relation::Equal => 1.0 / self.size(),
            Relation::NotEqual => 1.0 - 1.0 / self.size(),
            Relation::AtMost => (value - self.min + 1) as f64 / span,
            Relation::AtLeast => (self.max - value + 1) as f64 / span,
        }
    }

    /// Whether `atom` is true of all its values. A wide domain may know more, from its holes.
    #[inline]
    pub fn implies(&self, atom: Atom, origin: i64) -> bool {
        let value = atom.value();
        match atom.relation() {
            Relation::Equal => self.min == value && self.max == value,
            Relation::AtMost => self.max <= value,
            Relation::AtLeast => self.min >= value,
            Relation::NotEqual => {
                value < self.min
                    || value > self.max
                    || self.is_word() && self.bits >> (value - origin) & 1 == 0
            }
        }
    }
}

/// Who changed a domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Decision,
    Refutation,
    Assumption,
    Objective,
    Constraint(u32),
    /// A clause, the model's or a learnt one, by where it is stored.
    Clause(u32),
}

/// What was asked of a domain. Its bounds may have moved further, past holes.
#[derive(Clone, Copy)]
pub(crate) enum Edit {
    Atom(Relation, i64),
    /// These bits of a one-word domain were removed.
    Bits(u64),
}

/// What a change did, as far as waking constraints goes.
#[derive(Clone, Copy)]
pub(crate) struct Events {
    pub min_rose: bool,
    pub max_fell: bool,
    pub fixed: bool,
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub var: u32,
    /// The place on the trail just after this variable's previous entry; 0 if it has none.
    pub previous: u32,
    pub source: Source,
    pub hint: u32,
    pub events: Events,
    pub edit: Edit,
    pub before: Extent,
}

impl Entry {
    /// Roughly, the share of its variable's values that this change kept.
    pub fn kept(&self) -> f64 {
        match self.edit {
            Edit::Atom(relation, value) => self.before.share(relation, value),
            Edit::Bits(bits) => 1.0 - f64::from(bits.count_ones()) / self.before.size(),
        }
    }

    /// The value that this change took from strictly inside a wide domain.
    #[inline]
    pub fn hole(&self) -> Option<i64> {
        let inside = !(self.before.is_word() || self.events.min_rose || self.events.max_fell);
        match self.edit {
            Edit::Atom(_, value) if inside => Some(value),
            _ => None,
        }
    }
}

/// The last conflict. It is not on the trail, because it changed nothing.
#[derive(Clone, Copy)]
pub(crate) struct Failure {
    pub source: Source,
    pub hint: u32,
    /// The atom that would have left a domain empty, unless a constraint failed outright.
    pub refused: Option<Atom>,
}

/// A moment that the domains and the reversible cells can return to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    pub entries: u32,
    pub(super) writes: u32,
}
