//! Replaces a hidden Boolean by the atom that it stands for.
//!
//! `b ↔ atom` defines one outright. So does a clause `ℓ ∨ m`, if nothing else wants the literal `ℓ` to
//! be true: `ℓ` may as well be `¬m`. That covers `b → atom`, and the two halves of a disjunction.

use super::Aliases;
use crate::constraints::linear::Comparison;
use crate::flatzinc::program::{Condition, Control, Program, Statement, Variable, var_at};
use crate::{Atom, Var};

pub struct Truths {
    /// For each Boolean that is gone, the atom that is true when it is 1.
    atoms: Vec<Option<Atom>>,
}

struct Finder<'p, 'a> {
    truths: Truths,
    /// For each Boolean, how many statements could be satisfied by its being 0, and 1.
    wants: Vec<[u32; 2]>,
    variables: &'p [Variable<'a>],
    aliases: &'p Aliases,
}

impl Truths {
    /// Also drops the statements that it makes true.
    pub fn find(program: &mut Program<'_>, aliases: &Aliases) -> Self {
        let (variables, count) = (&program.variables, program.variables.len());
        let mut finder = Finder {
            truths: Self { atoms: vec![None; count] },
            wants: vec![[0; 2]; count],
            variables,
            aliases,
        };
        program.statements.iter().for_each(|statement| finder.count(statement));
        program.statements.retain(|statement| !finder.absorb(statement));
        finder.truths
    }

    pub fn is_gone(&self, var: Var) -> bool {
        self.atoms[var.index()].is_some()
    }

    /// The same statement, about a variable that stays. Each step keeps a shorter way.
    #[inline]
    pub fn resolve(&mut self, mut atom: Atom) -> Atom {
        while let Some(mut truth) = self.atoms[atom.var().index()] {
            if let Some(further) = self.atoms[truth.var().index()] {
                truth = substituted(truth, further);
                self.atoms[atom.var().index()] = Some(truth);
            }
            atom = substituted(atom, truth);
        }
        atom
    }
}

/// `atom`, about a Boolean that is 1 just when `truth` holds.
fn substituted(atom: Atom, truth: Atom) -> Atom {
    let always = Atom::at_most(truth.var(), crate::Domain::LIMIT);
    match (atom.accepts(0), atom.accepts(1)) {
        (false, true) => truth,
        (true, false) => !truth,
        (true, true) => always,
        (false, false) => !always,
    }
}

impl Finder<'_, '_> {
    fn want(&mut self, atom: Atom) {
        for value in [0, 1] {
            self.wants[atom.var().index()][value] += u32::from(atom.accepts(value as i64));
        }
    }

    fn want_either(&mut self, var: Var) {
        self.want(Atom::at_least(var, 0));
    }

    fn count(&mut self, statement: &Statement) {
        let is_two_way = matches!(statement.control, Control::Iff(_));
        match statement.control {
            Control::Always => {}
            Control::If(premise) => self.want(!premise),
            Control::Iff(atom) => self.want_either(atom.var()),
        }
        match &statement.condition {
            Condition::Any(atoms) | Condition::All(atoms) if !is_two_way => {
                atoms.iter().for_each(|&atom| self.want(atom))
            }
            Condition::Any(atoms) | Condition::All(atoms) | Condition::Odd(atoms) => {
                atoms.iter().for_each(|atom| self.want_either(atom.var()));
            }
            Condition::Sum(sum) if sum.comparison == Comparison::AtMost && !is_two_way => {
                sum.terms.iter().for_each(|&(coefficient, var)| {
                    self.want(Atom::equal(var, (coefficient < 0).into()))
                });
            }
            Condition::Sum(sum) => sum.terms.iter().for_each(|&(_, var)| self.want_either(var)),
            Condition::Member(var, _) => self.want_either(*var),
            Condition::Global(global) => {
                global.args.iter().for_each(|&var| self.want_either(self.aliases.root(var)))
            }
        }
    }

    /// Makes `statement` a definition if it can, and tells whether it did.
    fn absorb(&mut self, statement: &Statement) -> bool {
        let Condition::Any(atoms) = &statement.condition else { return false };
        let (a, b, is_clause) = match (statement.control, &**atoms) {
            (Control::Iff(a), &[b]) => (a, !b, false),
            (Control::If(a), &[b]) => (!a, b, true),
            (Control::Always, &[a, b]) => (a, b, true),
            _ => return false,
        };
        let (a, b) = (self.truths.resolve(a), self.truths.resolve(b));
        a.var().index() != b.var().index()
            && (self.oppose(a, b, is_clause) || self.oppose(b, a, is_clause))
    }

    /// Makes `literal` the negation of `other`, if its variable can go.
    fn oppose(&mut self, literal: Atom, other: Atom, is_clause: bool) -> bool {
        let (index, value) = (literal.var().index(), usize::from(literal.accepts(1)));
        let (for_it, against_it) = (self.wants[index][value], self.wants[index][1 - value]);
        if self.aliases.is_pinned(var_at(index))
            || self.variables[index].bounds() != (0, 1)
            || literal.accepts(0) == literal.accepts(1)
            || is_clause && for_it > 1
        {
            return false;
        }
        self.truths.atoms[index] = Some(if value == 1 { !other } else { other });
        // Those who wanted something of the literal now want it of the other, but for this statement.
        for (value, wants) in (0..).zip(&mut self.wants[other.var().index()]) {
            let inherited = if other.accepts(value) { against_it } else { for_it };
            *wants = (*wants + inherited)
                .saturating_sub(u32::from(other.accepts(0) != other.accepts(1)));
        }
        true
    }
}
