//! From a constraint of the normal form to a propagator that enforces it alone.

use std::sync::Arc;

use super::{Application, Form, Lookup, Posted, Valued};
use crate::constraints::all_different::{AllDifferent, ExceptZero, Term};
use crate::constraints::arithmetic::{Abs, Maximum, Minimum, Power, Product, Quotient, Remainder};
use crate::constraints::cardinality::Cardinality;
use crate::constraints::clause::Clause;
use crate::constraints::count::Count;
use crate::constraints::distinct_sum::DistinctSum;
use crate::constraints::element::{ConstantElement, Element, Index};
use crate::constraints::equality::{Equal, Link, NotEqual};
use crate::constraints::graph::{
    Chains, Connected, Cycles, Regions, Selection, SizedRegion, Stages, Subcircuit,
};
use crate::constraints::implication::{Implication, Opaque, Refutable};
use crate::constraints::inverse::Inverse;
use crate::constraints::lex::Lex;
use crate::constraints::linear::{
    Comparison, Linear, LongSum, ShortSum, Sum, Supports, fits_in_64_bits,
};
use crate::constraints::membership::Membership;
use crate::constraints::parity::Parity;
use crate::constraints::scheduling::{Apart, Cumulative, Disjunctive};
use crate::constraints::table::{Predicate, Table};
use crate::constraints::value_sets::ValueSets;
use crate::domain::{Atom, Domains, Var};
use crate::model::global::EdgeShape;
use crate::model::{Function, Global};
use crate::propagation::Constraint;

impl Posted {
    pub fn propagator(&self, declared: &Domains) -> Box<dyn Constraint> {
        self.form.propagator(self.premise, declared)
    }
}

impl Form {
    pub fn propagator(&self, premise: Option<Atom>, declared: &Domains) -> Box<dyn Constraint> {
        let whole: Box<dyn Constraint> = match self {
            Self::Linear(sum) => return of_sum(sum, premise, declared),
            Self::Member(var, values) => return under(premise, Membership::new(*var, values)),
            Self::Not(form) => {
                return under(premise, Opaque::new(form.propagator(None, declared), true));
            }
            Self::Clause(atoms) => Box::new(Clause(Arc::clone(atoms))),
            Self::Parity(atoms) => Box::new(Parity::new(atoms.to_vec())),
            Self::AllDifferent(rule) => rule.clone().forward(),
            Self::Function(valued) => valued.propagator(),
            Self::Lookup(lookup) => {
                let Lookup { index, values, result } = &**lookup;
                Box::new(ConstantElement::new(*index, Arc::clone(values), *result))
            }
            Self::Global(application) => {
                let Application { global, flags, vars } = &**application;
                global.propagator(flags, vars)
            }
        };
        if premise.is_some() { under(premise, Opaque::new(whole, false)) } else { whole }
    }
}

fn under(premise: Option<Atom>, conclusion: impl Refutable) -> Box<dyn Constraint> {
    match premise {
        Some(premise) => Box::new(Implication::new(premise, conclusion)),
        None => Box::new(conclusion),
    }
}

/// The fastest propagator that can take the sum.
fn of_sum(
    Sum { linear, flags }: &Sum,
    premise: Option<Atom>,
    declared: &Domains,
) -> Box<dyn Constraint> {
    let bounds = |var| (declared.min(var), declared.max(var));
    match (Link::of(linear), linear.terms.len(), linear.comparison) {
        _ if !flags.is_empty() => {
            under(premise, LongSum::new(linear.clone(), flags.iter().copied()))
        }
        (Some(link), _, Comparison::Equal) => under(premise, Equal::new(link)),
        (Some(link), ..) => under(premise, NotEqual(link)),
        _ if !fits_in_64_bits(&linear.terms, &[], linear.constant, bounds) => {
            under(premise, linear.clone())
        }
        (_, 2, Comparison::AtMost) => under(premise, ShortSum::<2, false>::new(linear)),
        (_, 3, Comparison::AtMost) => under(premise, ShortSum::<3, false>::new(linear)),
        (_, 2, Comparison::Equal) => under(premise, ShortSum::<2, true>::new(linear)),
        (_, 3, Comparison::Equal) => under(premise, ShortSum::<3, true>::new(linear)),
        (_, ..=3, _) => under(premise, linear.clone()),
        _ => under(premise, LongSum::new(linear.clone(), [])),
    }
}

impl Valued {
    fn propagator(&self) -> Box<dyn Constraint> {
        let Self { function, ref args, first, result } = *self;
        match function {
            Function::Product => Box::new(Product::new(args[0], args[1], result)),
            Function::Quotient => Box::new(Quotient::new(args[0], args[1], result)),
            Function::Remainder => Box::new(Remainder::new(args[0], args[1], result)),
            Function::Power => Box::new(Power::new(args[0], args[1], result)),
            Function::Abs => Box::new(Abs::new(args[0], result)),
            Function::Minimum => Box::new(Minimum::new(args.to_vec(), result)),
            Function::Maximum => Box::new(Maximum::new(args.to_vec(), result)),
            Function::Element => {
                Box::new(Element::new(Index { var: args[0], first }, args[1..].to_vec(), result))
            }
            Function::Count => Box::new(Count::new(args[1..].to_vec(), args[0], result)),
        }
    }
}

impl Global {
    /// Its scope is the variables of `flags`, and then `vars`.
    pub fn propagator(&self, flags: &[Atom], vars: &[Var]) -> Box<dyn Constraint> {
        let chosen = |graph| Selection::new(Arc::clone(graph), flags);
        match self {
            Self::AllDifferent(_) => {
                let terms = vars.iter().map(|&var| Term { var, offset: 0 }).collect();
                AllDifferent { terms, strength: None }.forward()
            }
            Self::AllDifferentExceptZero => Box::new(ExceptZero::new(vars)),
            Self::DistinctSum => {
                Box::new(DistinctSum::new(&vars[..vars.len() - 1], vars[vars.len() - 1]))
            }
            Self::PermutationOf { origin, sets } => {
                Box::new(ValueSets::new(vars, *origin, Arc::clone(sets)))
            }
            Self::Cardinality(values) => {
                let (xs, counts) = vars.split_at(vars.len() - values.len());
                Box::new(Cardinality::new(xs.to_vec(), Arc::clone(values), counts.to_vec()))
            }
            Self::BinPacking(_) => Box::new(Predicate::new(vars, Arc::new(|_| true))),
            Self::Equation { coefficients, total } => {
                let terms = coefficients.iter().copied().zip(vars.iter().copied()).collect();
                Box::new(Supports::new(Linear {
                    terms,
                    comparison: Comparison::Equal,
                    constant: (*total).into(),
                }))
            }
            Self::Inverse { firsts } => Box::new(Inverse::new(vars, *firsts)),
            &Self::Lex { length, is_strict } => {
                Box::new(Lex::new(vars[..length].into(), vars[length..].into(), is_strict))
            }
            Self::Table(rows) => Box::new(Table::new(vars, Arc::clone(rows))),
            Self::Disjunctive => Box::new(Disjunctive::new(flags, vars)),
            Self::Cumulative => Box::new(Cumulative::new(flags, vars)),
            Self::NoOverlap => Box::new(Apart::new(vars)),
            Self::Shadow { axis } => Box::new(Cumulative::shadow(vars, *axis)),
            Self::Circuit { first } => Box::new(Chains::new(vars, *first)),
            Self::Routes { .. } => Box::new(Chains::to_a_depot(flags, vars)),
            Self::Subcircuit { first } => Box::new(Subcircuit::new(vars, *first)),
            Self::Stages { first } => Box::new(Stages::new(vars, *first)),
            Self::Connected { graph, is_doubly } => {
                Box::new(Connected::new(chosen(graph), *is_doubly))
            }
            Self::Region(graph) => Box::new(SizedRegion::new(chosen(graph), vars[0])),
            Self::Regions(graph) => Box::new(Regions::new(Arc::clone(graph), flags, vars)),
            Self::Edges { graph, shape } => {
                Box::new(Cycles::new(Arc::clone(graph), flags, *shape == EdgeShape::Loop))
            }
            Self::Automaton(machine) => Arc::clone(machine).propagator(vars),
            Self::Predicate(test) => Box::new(Predicate::new(vars, Arc::clone(test))),
            Self::Custom(constraint) => constraint.clone_boxed(),
        }
    }
}
