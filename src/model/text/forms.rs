//! Constraints of the normal form, read back as rules and expressions.

use crate::constraints::linear::Sum;
use crate::domain::Var;
use crate::model::expr::{Operand, exprs};
use crate::model::normal::{Application, Lookup, Valued};
use crate::model::rule::Applied;
use crate::model::{Expr, Form, Function, Global, Rule, any, element, xor};

impl Form {
    pub(in crate::model) fn rule(&self) -> Rule {
        match self {
            Self::Clause(atoms) => any(atoms.iter().copied()),
            Self::Parity(atoms) => xor(atoms.iter().copied()),
            Self::Linear(sum) => Rule::comparing(difference(sum, None), sum.linear.comparison),
            Self::Member(var, values) => var.is_in(&**values),
            Self::AllDifferent(own) => {
                let args = own.terms.iter().map(|term| term.var + term.offset);
                Rule::global(Global::AllDifferent(own.strength), args.collect())
            }
            Self::Function(valued) => self.value(valued.result).eq(valued.result),
            Self::Lookup(lookup) => self.value(lookup.result).eq(lookup.result),
            Self::Global(application) => {
                let Application { global, flags, vars } = &**application;
                let flags = flags.iter().copied().map(Rule::from).collect();
                Rule::applying(Applied { flags, ..Applied::new(global.clone(), exprs(vars)) })
            }
            Self::Not(form) => !form.rule(),
        }
    }

    /// What it makes `result` equal, if it is an equation or a function.
    pub(super) fn value(&self, result: Var) -> Expr {
        match self {
            Self::Linear(sum) => {
                let own = sum.linear.terms.iter().find(|term| term.1.index() == result.index());
                difference(sum, Some(result)) * own.map_or(1, |term| -term.0)
            }
            Self::Function(valued) => {
                let Valued { function, ref args, first, .. } = **valued;
                let mut args = exprs(args);
                if function == Function::Element {
                    args[0] = &args[0] - first;
                }
                Expr::call(function, args)
            }
            Self::Lookup(lookup) => {
                let Lookup { index, values, .. } = &**lookup;
                element(&**values, index.var - index.first)
            }
            _ => unreachable!("no other form has a result"),
        }
    }
}

/// Its left side less its right, `without` the term of a variable.
fn difference(Sum { linear, flags }: &Sum, without: Option<Var>) -> Expr {
    let terms = linear.terms.iter().filter(|term| without.map(Var::index) != Some(term.1.index()));
    let terms = terms.map(|&(factor, var)| (factor, Operand::Var(var))).collect();
    let flags = flags.iter().map(|&(weight, atom)| Expr::from(Rule::from(atom)) * weight);
    flags.fold(Expr { terms, constant: -linear.constant }, Expr::plus)
}
