//! One helper for each part, however many rules have it.
//!
//! Only a part that always has a value is shared. Its constraints rule nothing out, so they stay when
//! the rule that first needed them is left out.

use std::mem::Discriminant;

use super::Lowering;
use super::logic::Test;
use crate::constraints::linear::{Comparison, Linear};
use crate::domain::{Atom, Var};
use crate::model::function::Function;

/// What a helper stands for, in the indices of variables and the keys of atoms.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::model) enum Meaning {
    All(Box<[i128]>),
    Odd(Box<[i128]>),
    /// A sum and a constant: compared so, or else added.
    Sum(Option<Comparison>, Box<[i128]>),
    Call(Discriminant<Function>, Box<[i128]>),
}

impl Meaning {
    pub fn keys(atoms: &[Atom]) -> Box<[i128]> {
        let mut keys: Box<[i128]> = atoms.iter().map(|atom| atom.key()).collect();
        keys.sort_unstable();
        keys
    }

    pub fn of_sum(
        comparison: Option<Comparison>,
        terms: &[(i64, Var)],
        flags: &[(i64, Atom)],
        constant: i128,
    ) -> Self {
        let head = [constant, terms.len() as i128];
        let terms = terms.iter().flat_map(|&(factor, var)| [factor.into(), var.index() as i128]);
        let flags = flags.iter().flat_map(|&(weight, atom)| [weight.into(), atom.key()]);
        Self::Sum(comparison, head.into_iter().chain(terms).chain(flags).collect())
    }

    /// `first` is the index of an array's first entry.
    pub fn of_call(function: &Function, args: &[Var], first: i64) -> Self {
        let args = args.iter().map(|arg| arg.index() as i128);
        Self::Call(std::mem::discriminant(function), args.chain([first.into()]).collect())
    }

    pub(super) fn of_test(test: &Test) -> Option<Self> {
        match test {
            Test::Linear(Linear { terms, comparison, constant }, flags) => {
                Some(Self::of_sum(Some(*comparison), terms, flags, *constant))
            }
            Test::Link(link, equal) => {
                let comparison = if *equal { Comparison::Equal } else { Comparison::NotEqual };
                let terms = [(1, link.vars[0]), (if link.mirrored { 1 } else { -1 }, link.vars[1])];
                Some(Self::of_sum(Some(comparison), &terms, &[], link.offset.into()))
            }
            _ => None,
        }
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
        self.parts.constraints[start..].iter_mut().for_each(|posted| posted.is_definition = true);
        self.parts.shared.insert(meaning, helper);
        helper
    }

    /// The atom that stands for `test`, if there is one already.
    pub(super) fn known(&self, test: &Test) -> Option<Atom> {
        let find =
            |test: &Test| Some(Atom::equal(*self.parts.shared.get(&Meaning::of_test(test)?)?, 1));
        if self.parts.shared.is_empty() || !matches!(test, Test::Linear(..) | Test::Link(..)) {
            return None;
        }
        find(test).or_else(|| Some(!find(&test.clone().negated())?))
    }
}
