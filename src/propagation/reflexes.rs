//! The work that is too small to queue a constraint for: clauses, `x ≠ y`, and running totals.
//!
//! The engine does it straight from the trail, and always before it runs a constraint. Each reflex
//! answers one atom becoming true, which happens once on a branch, so a pass is at most linear in the
//! size of the model.

use super::clauses::Clauses;
use super::lists::Lists;
use super::queue::Queue;
use super::triggers::Triggers;
use crate::domain::{Atom, Conflict, Domains, Literal, Reversible, Source, Var};

/// An atom that follows from another by a clause of two.
#[derive(Clone, Copy)]
struct Consequence {
    literal: Literal,
    constraint: u32,
}

/// Takes `amount` from a cell, and wakes the constraint if less than `alarm` is left.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub cell: Reversible<i64>,
    pub constraint: u32,
    pub amount: i64,
    pub alarm: i64,
}

/// Once a variable has the value `v`, `other` cannot have `sign · v + offset`.
#[derive(Clone, Copy)]
pub(super) struct Exclusion {
    pub other: Var,
    pub sign: i64,
    pub offset: i64,
    pub constraint: u32,
    pub hint: u32,
}

/// The reflexes as they are asked for.
#[derive(Default)]
pub(super) struct Requests {
    /// The atoms of all clauses, and for each clause its constraint and how many are its own.
    pub clause_atoms: Vec<Atom>,
    pub clauses: Vec<(u32, usize)>,
    pub tallies: Vec<(Atom, Tally)>,
    /// By the index of the variable that is fixed.
    pub exclusions: Vec<(usize, Exclusion)>,
}

pub(super) struct Reflexes {
    triggers: Triggers,
    consequences: Lists<Consequence>,
    tallies: Lists<Tally>,
    clauses: Clauses,
    exclusions: Lists<Exclusion>,
    fired: Vec<u32>,
    /// The trail entries before this place have been looked at.
    pub seen: usize,
}

impl Reflexes {
    /// `None` if there are none, which spares the engine a look at each change.
    pub fn new(requests: &Requests, declared: &Domains) -> Option<Self> {
        let Requests { clause_atoms, tallies, exclusions, .. } = requests;
        if clause_atoms.is_empty() && tallies.is_empty() && exclusions.is_empty() {
            return None;
        }
        let awaited = clause_atoms.iter().map(|&atom| !atom).chain(tallies.iter().map(|t| t.0));
        let triggers = Triggers::new(awaited, declared);
        let number = |atom: Atom| triggers.number(atom, declared);
        let (mut clauses, mut consequences) = (Clauses::new(&triggers), Vec::new());
        let mut rest = &clause_atoms[..];
        for &(constraint, length) in &requests.clauses {
            let follows = |atom| Consequence { literal: Literal::new(atom, declared), constraint };
            match *rest.split_off(..length).expect("each clause has its atoms") {
                [a, b] => consequences.extend([(number(!a), follows(b)), (number(!b), follows(a))]),
                ref atoms => clauses.add(constraint, atoms, &triggers, declared),
            }
        }
        let tallies: Vec<_> = tallies.iter().map(|&(atom, tally)| (number(atom), tally)).collect();
        Some(Self {
            consequences: Lists::new(triggers.len(), &consequences),
            tallies: Lists::new(triggers.len(), &tallies),
            exclusions: Lists::new(declared.vars().len(), exclusions),
            triggers,
            clauses,
            fired: Vec::new(),
            seen: 0,
        })
    }

    /// Answers every change that is new, its own included.
    pub fn run(&mut self, domains: &mut Domains, queue: &mut Queue) -> Result<(), Conflict> {
        while let Some(entry) = domains.trail().get(self.seen) {
            if entry.events.fixed {
                self.exclude(Var::stamped(entry.var, 0), domains)?;
            }
            self.fired.clear();
            self.triggers.collect(self.seen, domains, &mut self.fired);
            self.seen += 1;
            for &trigger in &self.fired {
                for Consequence { literal, constraint } in self.consequences.get(trigger as usize) {
                    if !literal.is_true(domains) {
                        domains.act_as(Source::Constraint(*constraint)).impose(literal.atom)?;
                    }
                }
                for tally in self.tallies.get(trigger as usize) {
                    let left = domains.get(tally.cell) - tally.amount;
                    domains.set(tally.cell, left);
                    if left < tally.alarm {
                        queue.wake(&[tally.constraint]);
                    }
                }
                self.clauses.visit(trigger, domains)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn exclude(&self, fixed: Var, domains: &mut Domains) -> Result<(), Conflict> {
        let value = domains.min(fixed);
        for exclusion in self.exclusions.get(fixed.index()) {
            let excluded = exclusion.sign * value + exclusion.offset;
            if domains.contains(exclusion.other, excluded) {
                let domains = domains.act_as(Source::Constraint(exclusion.constraint));
                domains.reserved_hint(exclusion.hint).remove(exclusion.other, excluded)?;
            }
        }
        Ok(())
    }
}
