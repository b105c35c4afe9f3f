//! Numbers for the atoms that clauses and tallies wait for, so that testing one takes a single load.
//!
//! The invariant: a literal is marked true, with the place of the entry that made it so, just if that
//! entry is among those that have been read. Only atoms in use have a number, so a huge domain costs
//! nothing, and one may be added at any time.

mod table;

use std::collections::BinaryHeap;
use std::ops::Not;

use fixedbitset::FixedBitSet;

use self::table::Table;
use crate::domain::{Atom, Domains, Var};

/// A numbered atom. Its negation differs in the lowest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lit(pub(super) u32);

impl Lit {
    /// Stands for every atom that is true of the declared domain.
    pub const TRUE: Self = Self(0);

    /// The first of the pair with this number.
    #[inline]
    pub fn of_number(number: usize) -> Self {
        Self(2 * number as u32)
    }

    /// What it shares with its negation.
    #[inline]
    pub fn number(self) -> usize {
        self.index() / 2
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn negated_if(self, is_negated: bool) -> Self {
        Self(self.0 ^ u32::from(is_negated))
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.negated_if(true)
    }
}

pub(crate) struct Literals {
    /// By variable, up to the last that has a literal.
    tables: Vec<Table>,
    /// By literal.
    atoms: Vec<Atom>,
    is_true: Vec<bool>,
    /// By number.
    places: Vec<u32>,
    /// The true ones, in the order of their places.
    trail: Vec<Lit>,
    /// Those that were true already when they got their numbers.
    latecomers: BinaryHeap<(u32, Lit)>,
    free_numbers: Vec<usize>,
    /// How much of the domains' trail has been read, and how much of its own has been handed out.
    read: usize,
    handed_out: usize,
}

impl Literals {
    pub fn new() -> Self {
        let always = Atom::at_most(Var::stamped(0, 0), i64::MAX - 1);
        Self {
            tables: Vec::new(),
            atoms: vec![always, !always],
            is_true: vec![true, false],
            places: vec![0],
            trail: Vec::new(),
            latecomers: BinaryHeap::new(),
            free_numbers: Vec::new(),
            read: 0,
            handed_out: 0,
        }
    }

    /// How many are true.
    pub fn decided(&self) -> usize {
        self.trail.len() + self.latecomers.len()
    }

    /// No literal's number is as high as this.
    pub fn numbers(&self) -> usize {
        self.places.len()
    }

    #[inline]
    pub fn atom(&self, lit: Lit) -> Atom {
        self.atoms[lit.index()]
    }

    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.is_true[lit.index()]
    }

    /// Whether it is neither true nor false.
    #[inline]
    pub fn is_open(&self, lit: Lit) -> bool {
        !self.is_true(lit) && !self.is_true(!lit)
    }

    /// The place of the entry that made it true or false.
    #[inline]
    pub fn place(&self, lit: Lit) -> usize {
        self.places[lit.number()] as usize
    }

    /// The literal, if it has one, of an atom that the declared domain does not settle.
    #[inline]
    pub fn find(&self, atom: Atom) -> Option<Lit> {
        self.tables.get(atom.var().index())?.find(atom)
    }

    /// The literal of an atom that is not false, and that the declared domain does not settle. The
    /// trail must have been read to its end.
    pub fn number(&mut self, atom: Atom, domains: &Domains) -> Lit {
        if let Some(lit) = self.find(atom) {
            return lit;
        }
        let lit = Lit::of_number(self.free_numbers.pop().unwrap_or(self.numbers()));
        if lit.number() == self.numbers() {
            self.atoms.extend([atom; 2]);
            self.is_true.extend([false; 2]);
            self.places.push(0);
        }
        self.tables.resize_with(self.tables.len().max(atom.var().index() + 1), Table::default);
        let atoms = self.tables[atom.var().index()].insert(atom, lit, domains);
        self.atoms[lit.index()..][..2].copy_from_slice(&atoms);
        if domains.is_true(atom) {
            let place = domains.made_true(atom, 0).expect("it was not declared so") as u32;
            (self.is_true[lit.index()], self.places[lit.number()]) = (true, place);
            self.latecomers.push((place, lit));
        }
        lit
    }

    /// The literal of any atom, before the search.
    pub fn declare(&mut self, atom: Atom, declared: &Domains) -> Lit {
        match (declared.is_true(atom), declared.is_false(atom)) {
            (false, false) => self.number(atom, declared),
            (is_true, _) => Lit::TRUE.negated_if(!is_true),
        }
    }

    /// Marks the literals that the latest changes have made true.
    #[inline(always)]
    pub fn catch_up(&mut self, domains: &Domains) {
        let Self { tables, is_true, places, trail, read, .. } = self;
        while let Some(entry) = domains.trail().get(*read) {
            if let Some(table) = tables.get(entry.var as usize) {
                table.fired(*read, entry, domains, |lit| {
                    (is_true[lit.index()], places[lit.number()]) = (true, *read as u32);
                    trail.push(lit);
                });
            }
            *read += 1;
        }
    }

    /// The next true literal that has not been handed out.
    #[inline(always)]
    pub fn next_true(&mut self) -> Option<Lit> {
        let lit = *self.trail.get(self.handed_out)?;
        self.handed_out += 1;
        Some(lit)
    }

    /// Follows the domains back to the fixpoint at `place`, and shows each literal that it reopens.
    #[inline]
    pub fn undo_to(&mut self, place: usize, mut reopened: impl FnMut(Lit)) {
        let Self { is_true, places, trail, latecomers, .. } = self;
        while let Some(lit) = trail.pop_if(|lit| places[lit.number()] as usize >= place) {
            is_true[lit.index()] = false;
            reopened(lit);
        }
        while let Some(&(_, lit)) = latecomers.peek().filter(|last| last.0 as usize >= place) {
            latecomers.pop();
            is_true[lit.index()] = false;
            reopened(lit);
        }
        (self.read, self.handed_out) = (place, self.trail.len());
    }

    /// Follows the domains, whose trail has been shortened from `start` on.
    pub fn shorten(&mut self, start: usize, domains: &Domains) {
        for lit in self.trail.iter().rev() {
            match &mut self.places[lit.number()] {
                place if *place as usize > start => *place = start as u32,
                _ => break,
            }
        }
        self.read = domains.trail().len();
    }

    /// Frees the numbers that are not `in_use`. Every true literal must have been handed out.
    pub fn keep_only(&mut self, in_use: &FixedBitSet) {
        self.trail.retain(|lit| in_use[lit.number()]);
        self.latecomers.retain(|(_, lit)| in_use[lit.number()]);
        self.handed_out = self.trail.len();
        let was_free: FixedBitSet = self.free_numbers.iter().copied().collect();
        for number in (1..self.numbers()).filter(|&number| !in_use[number] && !was_free[number]) {
            let lit = Lit::of_number(number);
            let atom = self.atom(lit);
            self.tables[atom.var().index()].remove(atom);
            self.is_true[lit.index()..][..2].fill(false);
            self.free_numbers.push(number);
        }
    }
}
