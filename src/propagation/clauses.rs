//! Clauses on two watched literals (Moskewicz and others, "Chaff", 2001).
//!
//! The invariant: the first two atoms of a clause are watched, and at a fixpoint a watched atom is
//! false only if the clause has an atom that was true no later. Backtracking cannot break that, so
//! it costs nothing here.

use crate::domain::{Atom, Conflict, Domains, Source};

struct Watch {
    /// The clause needs a look when this atom is false.
    atom: Atom,
    clause: u32,
}

struct Span {
    constraint: u32,
    start: usize,
    end: usize,
}

#[derive(Default)]
pub(super) struct Clauses {
    atoms: Vec<Atom>,
    spans: Vec<Span>,
    /// By variable; it stays empty in a model without clauses.
    watches: Vec<Vec<Watch>>,
    /// The trail entries before this place have been looked at.
    pub seen: usize,
}

impl Clauses {
    /// Watches the atoms of `constraint`, unless fewer than two can be true, which its own first run
    /// settles for good.
    pub fn add(&mut self, constraint: u32, atoms: &[Atom], declared: &Domains) {
        let start = self.atoms.len();
        self.atoms.extend(atoms.iter().filter(|&&atom| !declared.is_false(atom)));
        if self.atoms.len() < start + 2 {
            return self.atoms.truncate(start);
        }
        self.watches.resize_with(declared.vars().len(), Vec::new);
        for &atom in &self.atoms[start..start + 2] {
            self.watches[atom.var().index()].push(Watch { atom, clause: self.spans.len() as u32 });
        }
        self.spans.push(Span { constraint, start, end: self.atoms.len() });
    }

    #[inline]
    pub fn has_news(&self, domains: &Domains) -> bool {
        !self.spans.is_empty() && self.seen < domains.trail().len()
    }

    /// Runs all clauses to their fixpoint.
    pub fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        while let Some(entry) = domains.trail().get(self.seen) {
            let (var, mut place) = (entry.var as usize, 0);
            self.seen += 1;
            while let Some(&Watch { atom, clause }) = self.watches[var].get(place) {
                match if domains.is_false(atom) {
                    self.replace(clause, atom, domains)?
                } else {
                    None
                } {
                    Some(atom) => {
                        self.watches[var].swap_remove(place);
                        self.watches[atom.var().index()].push(Watch { atom, clause });
                    }
                    None => place += 1,
                }
            }
        }
        Ok(())
    }

    /// Finds an atom to watch in place of the false one, or else makes the other watched atom true.
    #[inline]
    fn replace(
        &mut self,
        clause: u32,
        falsified: Atom,
        domains: &mut Domains,
    ) -> Result<Option<Atom>, Conflict> {
        let Span { constraint, start, end } = self.spans[clause as usize];
        let atoms = &mut self.atoms[start..end];
        if atoms[0] == falsified {
            atoms.swap(0, 1);
        }
        if domains.is_true(atoms[0]) {
            return Ok(None);
        }
        match (2..atoms.len()).find(|&place| !domains.is_false(atoms[place])) {
            Some(place) => {
                atoms.swap(1, place);
                Ok(Some(atoms[1]))
            }
            None => domains.act_as(Source::Constraint(constraint)).impose(atoms[0]).map(|()| None),
        }
    }
}
