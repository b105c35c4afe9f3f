//! One helper for each part, however many rules have it.
//!
//! Only a part that always has a value is shared. Its constraints rule nothing out, so they stay when
//! the rule that first needed them is left out.

use smallvec::SmallVec;

use super::Lowering;
use crate::constraints::linear::{Comparison, Sum};
use crate::domain::{Atom, Var};
use crate::model::{Form, Function, Posted, Role, RuleSet};
use crate::ranking::SortByRank;

/// What a helper stands for or a constraint says, as a list of numbers. Each takes as few bytes as it can, since a large
/// model has millions of these.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(in crate::model) struct Meaning(SmallVec<[u8; 16]>);

/// The first number.
const ALL: i128 = 0;
const ODD: i128 = 1;
const SUM: i128 = 2;
const CALL: i128 = 3;
const ANY: i128 = 4;
const DIFFERENT: i128 = 5;

impl Meaning {
    fn with(mut self, numbers: impl IntoIterator<Item = i128>) -> Self {
        for number in numbers {
            let mut bits = (number << 1 ^ number >> 127) as u128;
            while bits >= 0x80 {
                self.0.push(bits as u8 | 0x80);
                bits >>= 7;
            }
            self.0.push(bits as u8);
        }
        self
    }

    fn with_atom(self, atom: Atom) -> Self {
        self.with([atom.var().index() as i128 * 4 + atom.relation() as i128, atom.value().into()])
    }

    fn of_atoms(kind: i128, atoms: &[Atom]) -> Self {
        let mut atoms = SmallVec::<[Atom; 4]>::from_slice(atoms);
        atoms.sort_by_rank(|atom| atom.key());
        atoms.into_iter().fold(Self::default().with([kind]), Self::with_atom)
    }

    pub fn of_all(atoms: &[Atom]) -> Self {
        Self::of_atoms(ALL, atoms)
    }

    pub fn of_odd(atoms: &[Atom]) -> Self {
        Self::of_atoms(ODD, atoms)
    }

    /// A sum and a constant: compared so, or else added.
    pub fn of_sum(
        comparison: Option<Comparison>,
        terms: &[(i64, Var)],
        flags: &[(i64, Atom)],
        constant: i128,
    ) -> Self {
        let head = [SUM, comparison.map_or(-1, |own| own as i128), constant, terms.len() as i128];
        let terms = terms.iter().flat_map(|&(factor, var)| [factor.into(), var.index() as i128]);
        let flagged = |meaning: Self, &(weight, atom): &(i64, Atom)| {
            meaning.with([weight.into()]).with_atom(atom)
        };
        flags.iter().fold(Self::default().with(head).with(terms), flagged)
    }

    /// `first` is the index of an array's first entry.
    pub fn of_call(function: Function, args: &[Var], first: i64) -> Self {
        let head = Self::default().with([CALL, function as i128, first.into()]);
        head.with(args.iter().map(|arg| arg.index() as i128))
    }

    /// `None` for a kind that is seldom repeated.
    pub fn of_constraint(posted: &Posted) -> Option<Self> {
        let meaning = match &posted.form {
            Form::Clause(atoms) => Self::of_atoms(ANY, atoms),
            Form::AllDifferent(rule) => {
                let terms =
                    rule.terms.iter().map(|term| [term.var.index() as i128, term.offset.into()]);
                Self::default().with([DIFFERENT]).with(terms.flatten())
            }
            form => Self::of_form(form)?,
        };
        let premises = [posted.premise.is_some().into()];
        Some(posted.premise.into_iter().fold(meaning, Self::with_atom).with(premises))
    }

    pub fn of_form(form: &Form) -> Option<Self> {
        let Form::Linear(sum) = form else { return None };
        let Sum { linear, flags } = &**sum;
        Some(Self::of_sum(Some(linear.comparison), &linear.terms, flags, linear.constant))
    }
}

impl Lowering<'_> {
    /// The helper for `meaning`. If there is none yet, `define` makes it and adds its constraints.
    pub(super) fn shared(
        &mut self,
        meaning: Meaning,
        define: impl FnOnce(&mut Self) -> Var,
    ) -> Var {
        if let Some(&known) = self.parts.shared.get(&meaning) {
            return known;
        } else if !self.shares {
            return define(self);
        }
        let start = self.parts.constraints.len();
        let helper = define(self);
        for posted in &mut self.parts.constraints[start..] {
            (posted.role, posted.rules) = (Role::Definition, RuleSet::Defining(self.rule));
        }
        self.parts.shared.insert(meaning, helper);
        helper
    }

    /// The atom that stands for `form`, if there is one already.
    pub(super) fn known(&self, form: &Form) -> Option<Atom> {
        let find =
            |form: &Form| Some(Atom::equal(*self.parts.shared.get(&Meaning::of_form(form)?)?, 1));
        if self.parts.shared.is_empty() || !matches!(form, Form::Linear(_)) {
            return None;
        }
        find(form).or_else(|| Some(!find(&form.negated())?))
    }
}
