//! The work that is too small to queue a constraint for: clauses, `x ≠ y`, and running totals.
//!
//! The engine does it straight from the trail, and always before it runs a constraint. Each reflex
//! answers one atom becoming true, which happens once on a branch, so a pass is at most linear in the
//! size of the model.

use super::clauses::Clauses;
use super::lists::Lists;
use super::literals::{Lit, Literals};
use super::queue::Queue;
use crate::domain::{Atom, Conflict, Domains, Reversible, Source, Var};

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
    pub other: u32,
    pub sign: i32,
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

pub(crate) struct Reflexes {
    pub literals: Literals,
    pub clauses: Clauses,
    /// The clauses from this place on were learnt. One before it is owned by its constraint.
    pub first_learnt: u32,
    /// The literals with lower numbers than this are the model's.
    pub model_numbers: usize,
    /// By literal.
    tallies: Option<Lists<Tally>>,
    /// By variable.
    exclusions: Option<Lists<Exclusion>>,
    /// The trail entries before this place have been answered.
    pub(super) seen: usize,
}

impl Reflexes {
    pub(super) fn new(requests: &Requests, declared: &Domains) -> Self {
        let Requests { clause_atoms, tallies, exclusions, .. } = requests;
        let variables = declared.vars().len();
        let (mut literals, mut clauses) = (Literals::new(), Clauses::default());
        let lits: Vec<Lit> = clause_atoms.iter().map(|&a| literals.declare(a, declared)).collect();
        let mut rest = &lits[..];
        for &(constraint, length) in &requests.clauses {
            clauses.add(rest.split_off(..length).expect("each clause has its atoms"), constraint);
        }
        let by_literal = |&(atom, tally)| (literals.declare(atom, declared).index(), tally);
        let tallies: Vec<_> = tallies.iter().map(by_literal).collect();
        Self {
            tallies: (!tallies.is_empty()).then(|| Lists::new(2 * literals.numbers(), &tallies)),
            exclusions: (!exclusions.is_empty()).then(|| Lists::new(variables, exclusions)),
            first_learnt: clauses.end(),
            model_numbers: literals.numbers(),
            literals,
            clauses,
            seen: 0,
        }
    }

    /// Whether there are none, which spares the engine a look at each change.
    #[inline(always)]
    pub(super) fn are_idle(&self) -> bool {
        self.literals.numbers() == 1 && self.exclusions.is_none()
    }

    /// Answers every change that is new, its own included.
    pub(super) fn run(&mut self, domains: &mut Domains, queue: &mut Queue) -> Result<(), Conflict> {
        loop {
            self.literals.catch_up(domains);
            while let Some(lit) = self.literals.next_true() {
                self.count(lit, domains, queue);
                self.clauses.visit(!lit, &mut self.literals, domains)?;
            }
            let end = domains.trail().len();
            if let Some(exclusions) = &self.exclusions {
                for place in self.seen..end {
                    let entry = &domains.trail()[place];
                    if entry.events.fixed {
                        let fixed = Var::stamped(entry.var, 0);
                        exclude(fixed, exclusions.get(fixed.index()), domains)?;
                    }
                }
            }
            self.seen = end;
            if domains.trail().len() == end {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn count(&self, lit: Lit, domains: &mut Domains, queue: &mut Queue) {
        let Some(tallies) = self.tallies.as_ref().filter(|_| lit.number() < self.model_numbers)
        else {
            return;
        };
        for tally in tallies.get(lit.index()) {
            let left = domains.get(tally.cell) - tally.amount;
            domains.set(tally.cell, left);
            if left < tally.alarm {
                queue.wake(&[tally.constraint]);
            }
        }
    }
}

#[inline(always)]
fn exclude(fixed: Var, exclusions: &[Exclusion], domains: &mut Domains) -> Result<(), Conflict> {
    let value = domains.min(fixed);
    for exclusion in exclusions {
        let excluded = i64::from(exclusion.sign) * value + exclusion.offset;
        let other = Var::stamped(exclusion.other, 0);
        if domains.contains(other, excluded) {
            let domains = domains.act_as(Source::Constraint(exclusion.constraint));
            domains.reserved_hint(exclusion.hint).remove(other, excluded)?;
        }
    }
    Ok(())
}
