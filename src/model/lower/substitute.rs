//! Lowers a constraint again, with some of its variables replaced by what they stand for.

use super::logic::Test;
use super::sums::Summands;
use super::{Literal, Lowered, Lowering};
use crate::constraints::all_different::Term;
use crate::constraints::linear::Sum;
use crate::domain::{Atom, Domain, Relation, Var};
use crate::model::{Form, Posted, Role};

/// `sign · root + offset`
#[derive(Clone, Copy)]
pub(in crate::model) struct View {
    pub root: Var,
    pub sign: i64,
    pub offset: i64,
}

impl View {
    pub fn of(root: Var) -> Self {
        Self { root, sign: 1, offset: 0 }
    }

    /// The value of the root at which the view has `value`.
    fn inverse(self, value: i64) -> i64 {
        value.saturating_sub(self.offset).saturating_mul(self.sign)
    }

    pub fn preimage(self, values: &Domain) -> Domain {
        Domain::from_ranges(values.ranges().map(|run| {
            let (a, b) = (self.inverse(*run.start()), self.inverse(*run.end()));
            a.min(b)..=a.max(b)
        }))
    }
}

#[derive(Clone, Copy)]
pub(in crate::model) enum Substitute {
    View(View),
    /// For a Boolean: it is 1 just where this is true.
    Truth(Atom),
}

impl Substitute {
    /// What `atom`, which is about the replaced variable, comes to.
    fn translate(self, atom: Atom) -> Atom {
        match self {
            Self::View(view) => {
                let relation = match atom.relation() {
                    Relation::AtMost if view.sign < 0 => Relation::AtLeast,
                    Relation::AtLeast if view.sign < 0 => Relation::AtMost,
                    relation => relation,
                };
                Atom::new(view.root, relation, view.inverse(atom.value()))
            }
            Self::Truth(truth) => {
                let always = Atom::at_most(truth.var(), Domain::LIMIT);
                let same = if atom.accepts(0) == atom.accepts(1) { always } else { truth };
                if atom.accepts(1) { same } else { !same }
            }
        }
    }
}

impl Lowering<'_> {
    /// Adds `posted` in its simplest form, with each variable replaced by something that it [takes](crate::model::normal::Takes).
    pub fn restate(
        &mut self,
        posted: &Posted,
        substitute: &impl Fn(Var) -> Substitute,
    ) -> Lowered<()> {
        let atom = |atom: Atom| substitute(atom.var()).translate(atom);
        let literals = |own: &Self, atoms: &[Atom]| {
            Vec::from_iter(atoms.iter().map(|&old| own.simplified(atom(old))))
        };
        let premise = match posted.premise.map(|premise| self.simplified(atom(premise))) {
            Some(Literal::Constant(false)) => return Ok(()),
            Some(Literal::Atom(premise)) => Some(premise),
            _ => None,
        };
        let start = self.parts.constraints.len();
        match &posted.form {
            Form::Clause(atoms) => self.clause(literals(self, atoms)),
            Form::Parity(atoms) => self.odd(&literals(self, atoms)),
            Form::Linear(sum) => {
                let test = self.restated_sum(sum, substitute)?;
                self.enforce(test, premise);
            }
            Form::Member(var, values) => {
                let Substitute::View(view) = substitute(*var) else {
                    unreachable!("of a Boolean, that is an atom")
                };
                self.enforce(self.membership(view.root, &view.preimage(values)), premise);
            }
            form => {
                let term = |var| match substitute(var) {
                    Substitute::View(View { root, sign: 1, offset }) => Term { var: root, offset },
                    _ => unreachable!("it takes no more than an offset"),
                };
                self.add_under(premise, form.replacing(&term, &atom));
            }
        }
        let added = self.parts.constraints[start..].iter_mut();
        added.filter(|own| own.role == Role::Stated).for_each(|own| own.role = posted.role);
        Ok(())
    }

    /// Requires `var` to be among `values`.
    pub fn confine(&mut self, var: Var, values: &Domain) {
        self.enforce(self.membership(var, values), None);
    }

    fn restated_sum(
        &mut self,
        sum: &Sum,
        substitute: &impl Fn(Var) -> Substitute,
    ) -> Lowered<Test> {
        let mut summands = Summands { constant: -sum.linear.constant, ..Summands::default() };
        for &(weight, var) in &sum.linear.terms {
            match substitute(var) {
                Substitute::View(View { root, sign, offset }) => {
                    summands.terms.push((i128::from(weight) * i128::from(sign), root));
                    summands.constant += i128::from(weight) * i128::from(offset);
                }
                Substitute::Truth(atom) => {
                    self.add_flag(&mut summands, weight, Literal::Atom(atom))
                }
            }
        }
        for &(weight, atom) in &sum.flags {
            let literal = self.simplified(substitute(atom.var()).translate(atom));
            self.add_flag(&mut summands, weight, literal);
        }
        let merged = self.merge(summands)?;
        Ok(self.comparison(merged, sum.linear.comparison))
    }
}
