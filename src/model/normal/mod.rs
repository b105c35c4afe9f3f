//! The normal form: what rules are lowered to, as plain data over variables and atoms.
//!
//! Presolve, the decompositions for learning and each store's propagators are matches over it.

mod propagator;
mod rule_set;

pub(crate) use rule_set::{RuleSet, RuleSets};

use std::sync::Arc;

use super::{Function, Global};
use crate::constraints::all_different::{AllDifferent, Term};
use crate::constraints::element::Index;
use crate::constraints::linear::{Comparison, Linear, Sum};
use crate::domain::{Atom, Domain, Var};

/// A constraint, and the rule that it came from.
#[derive(Clone)]
pub(crate) struct Posted {
    pub rule: u32,
    /// That rule, and any others that presolve used.
    pub rules: RuleSet,
    pub role: Role,
    /// It is a `≠` that an [implied](Role::Implied) all-different also states.
    pub is_in_clique: bool,
    /// It is the whole of its rule, as that was written.
    pub is_as_written: bool,
    /// It need hold only where this does. A clause and a parity have none.
    pub premise: Option<Atom>,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Stated,
    /// It only defines a helper, which other rules may share.
    Definition,
    /// Presolve derived it from others.
    Implied,
}

#[derive(Clone)]
pub(crate) enum Form {
    /// At least one of these distinct atoms is true.
    Clause(Arc<[Atom]>),
    /// An odd number are true.
    Parity(Arc<[Atom]>),
    Linear(Arc<Sum>),
    Member(Var, Arc<Domain>),
    AllDifferent(AllDifferent),
    Function(Arc<Valued>),
    Lookup(Arc<Lookup>),
    Global(Arc<Application>),
    /// An all-different or a global that must not hold.
    Not(Arc<Form>),
}

/// `result = function(args)`, with an index counted from `first`.
pub(crate) struct Valued {
    pub function: Function,
    pub args: Box<[Var]>,
    pub first: i64,
    pub result: Var,
}

/// `result = values[index]`
pub(crate) struct Lookup {
    pub index: Index,
    pub values: Arc<[i64]>,
    pub result: Var,
}

pub(crate) struct Application {
    pub global: Global,
    pub flags: Vec<Atom>,
    pub vars: Vec<Var>,
}

/// What a constraint could take in the place of a variable.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Takes {
    /// `±x + c`, or an atom in the place of a Boolean.
    Anything,
    /// `x + c`
    Offset,
    Variable,
    Nothing,
}

impl Posted {
    pub fn new(rule: u32, rules: RuleSet, form: Form) -> Self {
        Self {
            rule,
            rules,
            role: Role::Stated,
            is_in_clique: false,
            is_as_written: false,
            premise: None,
            form,
        }
    }

    /// Its form, unless that has a premise.
    pub fn required(&self) -> Option<&Form> {
        self.premise.is_none().then_some(&self.form)
    }

    pub fn each_var(&self, mut visit: impl FnMut(Var, Takes)) {
        self.form.each_var(&mut visit);
        self.premise.into_iter().for_each(|premise| visit(premise.var(), Takes::Anything));
    }

    pub fn scope(&self) -> Vec<Var> {
        let mut scope = Vec::new();
        self.each_var(|var, _| scope.push(var));
        scope
    }
}

impl Form {
    pub fn linear(linear: Linear, flags: Vec<(i64, Atom)>) -> Self {
        Self::Linear(Arc::new(Sum { linear, flags: flags.into() }))
    }

    pub fn negated(&self) -> Self {
        match self {
            Self::Linear(sum) => {
                let sign = if sum.linear.comparison == Comparison::AtMost { -1 } else { 1 };
                let flags = sum.flags.iter().map(|&(weight, atom)| (sign * weight, atom));
                Self::linear(sum.linear.negation(), flags.collect())
            }
            Self::Member(var, values) => Self::Member(*var, Arc::new(values.complement())),
            Self::Not(form) => Self::clone(form),
            _ => Self::Not(Arc::new(self.clone())),
        }
    }

    pub fn each_var(&self, visit: &mut impl FnMut(Var, Takes)) {
        match self {
            Self::Clause(atoms) | Self::Parity(atoms) => {
                atoms.iter().for_each(|atom| visit(atom.var(), Takes::Anything))
            }
            Self::Linear(sum) => {
                let takes = if sum.has_room() { Takes::Anything } else { Takes::Nothing };
                sum.vars().for_each(|var| visit(var, takes))
            }
            Self::Member(var, _) => visit(*var, Takes::Anything),
            Self::AllDifferent(rule) => {
                rule.terms.iter().for_each(|term| visit(term.var, Takes::Offset))
            }
            Self::Function(valued) => {
                let (index, others) =
                    valued.args.split_at(usize::from(valued.function == Function::Element));
                index.iter().for_each(|&var| visit(var, Takes::Offset));
                others.iter().chain([&valued.result]).for_each(|&var| visit(var, Takes::Variable));
            }
            Self::Lookup(lookup) => {
                visit(lookup.index.var, Takes::Offset);
                visit(lookup.result, Takes::Variable);
            }
            Self::Global(application) => {
                application.flags.iter().for_each(|flag| visit(flag.var(), Takes::Anything));
                application.vars.iter().for_each(|&var| visit(var, Takes::Variable));
            }
            Self::Not(form) => form.each_var(visit),
        }
    }

    pub fn renumbered(&self, var: impl Fn(Var) -> Var) -> Self {
        self.replacing(&|own| Term { var: var(own), offset: 0 }, &|atom| {
            atom.about(var(atom.var()))
        })
    }

    /// The same with its variables and atoms replaced, and nothing simplified. A term has an offset only
    /// where a constraint [takes](Takes::Offset) one and no more.
    pub fn replacing(&self, term: &impl Fn(Var) -> Term, atom: &impl Fn(Atom) -> Atom) -> Self {
        let var = |var: &Var| term(*var).var;
        match self {
            Self::Clause(atoms) => Self::Clause(atoms.iter().copied().map(atom).collect()),
            Self::Parity(atoms) => Self::Parity(atoms.iter().copied().map(atom).collect()),
            Self::Linear(sum) => {
                let terms =
                    sum.linear.terms.iter().map(|(factor, own)| (*factor, var(own))).collect();
                let flags = sum.flags.iter().map(|&(weight, own)| (weight, atom(own))).collect();
                Self::linear(Linear { terms, ..sum.linear }, flags)
            }
            Self::Member(own, values) => Self::Member(var(own), Arc::clone(values)),
            Self::AllDifferent(AllDifferent { terms, strength }) => {
                let shifted = |own: &Term| Term {
                    offset: term(own.var).offset + own.offset,
                    ..term(own.var)
                };
                Self::AllDifferent(AllDifferent {
                    terms: terms.iter().map(shifted).collect(),
                    strength: *strength,
                })
            }
            Self::Function(valued) => Self::Function(Arc::new(Valued {
                function: valued.function,
                args: valued.args.iter().map(var).collect(),
                first: valued.first - term(valued.args[0]).offset,
                result: var(&valued.result),
            })),
            Self::Lookup(lookup) => {
                let Term { var: index, offset } = term(lookup.index.var);
                let index = Index { var: index, first: lookup.index.first - offset };
                Self::Lookup(Arc::new(Lookup {
                    index,
                    values: Arc::clone(&lookup.values),
                    result: var(&lookup.result),
                }))
            }
            Self::Global(application) => Self::Global(Arc::new(Application {
                global: application.global.clone(),
                flags: application.flags.iter().copied().map(atom).collect(),
                vars: application.vars.iter().map(var).collect(),
            })),
            Self::Not(form) => Self::Not(Arc::new(form.replacing(term, atom))),
        }
    }
}
